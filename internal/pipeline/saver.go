package pipeline

import (
	"time"

	"paygraph/internal/feed"
	"paygraph/internal/panics"
	"paygraph/internal/state"
)

// A saver is the observer that saves a loop's sections. The loop waits while they take their copies.
// It does not wait for the encoding or the disk, except at the first save and the last.
type saver struct {
	Base
	loop *Loop

	// A run whose input has not appeared saves nothing, so that a mistyped name
	// leaves no state that would refuse the right one.
	awaited bool

	busy     chan error // not nil while a save is being prepared, or its state written
	prepared bool       // the work that the next save can do beforehand has been started
	due      time.Time
	size     int  // of the last state that was written
	sealed   bool // the last save is done; what is applied after it, the next run applies again
}

func (s *saver) Start(at feed.Cursor) error {
	s.awaited = at.InputMissing()
	return s.saveNow()
}

func (s *saver) Begin(b *feed.Block) error {
	if b.Last || b.Provisional { // its line has no newline and may yet grow, so the state must be from before it
		return s.seal()
	}
	return nil
}

func (s *saver) End(b *feed.Block) error {
	s.awaited = b.After.InputMissing()
	s.loop.unsaved = true
	if len(b.Events) > 0 || b.NewFile {
		s.due = time.Time{} // the saved cursor is in the old file, which may not stay
	}
	return nil
}

func (s *saver) Tick() (time.Duration, error) {
	if s.loop.urgent {
		s.loop.urgent = false
		return Forever, s.saveNow()
	}
	if len(s.busy) > 0 {
		if err := s.wait(); err != nil {
			return 0, err
		}
	}
	switch {
	case s.busy != nil:
		return Soon, nil
	case s.sealed || s.awaited || !s.loop.unsaved:
		return Forever, nil
	case time.Now().Before(s.due):
		return Soon, nil
	case !s.prepared && s.startPreparing():
		return Soon, nil
	}
	return Soon, s.startSave()
}

func (s *saver) Finish(ending Ending) error {
	if ending == Failed {
		return s.wait()
	}
	return s.seal()
}

// seal saves for the last time.
func (s *saver) seal() error {
	if s.sealed {
		return nil
	}
	for _, part := range s.loop.Sections {
		if drainer, ok := part.(Drainer); ok {
			drainer.Drain()
		}
	}
	err := s.saveNow()
	s.sealed = true
	return err
}

// saveNow returns when the state is on the disk.
func (s *saver) saveNow() error {
	if s.sealed || s.awaited {
		return nil
	}
	if err := s.wait(); err != nil {
		return err
	}
	if err := s.startSave(); err != nil {
		return err
	}
	return s.wait()
}

// startPreparing reports whether any part has work to do before the next save.
func (s *saver) startPreparing() bool {
	var all []func()
	for _, part := range s.loop.Sections {
		if preparer, ok := part.(Preparer); ok {
			if work := preparer.Prepare(); work != nil {
				all = append(all, work)
			}
		}
	}
	s.prepared = len(all) > 0
	if s.prepared {
		s.inBackground(func() error {
			for _, work := range all {
				work()
			}
			return nil
		})
	}
	return s.prepared
}

func (s *saver) startSave() error {
	began := time.Now()
	draft, err := state.Save(s.loop.Sections...)
	if err != nil {
		return err
	}
	s.prepared = false
	s.loop.unsaved = false
	s.due = time.Now().Add(pause(time.Since(began), s.size))
	s.inBackground(func() error { return s.write(draft) })
	return nil
}

func (s *saver) inBackground(work func() error) {
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() { done <- err }()
		defer panics.Recover(&err)
		err = work()
	}()
	s.busy = done
}

// pause returns how long to wait after a save, so that saving takes no more than a
// twentieth of the time, and little of the disk.
func pause(stall time.Duration, size int) time.Duration {
	const least, most, bytesPerSecond = 200 * time.Millisecond, 30 * time.Second, 512 << 10
	return min(most, max(least, 20*stall, time.Duration(size)*time.Second/bytesPerSecond))
}

// write syncs the outputs first, so that a state never counts on bytes that a power cut could lose.
func (s *saver) write(draft state.Draft) error {
	for _, part := range s.loop.Sections {
		if syncer, ok := part.(Syncer); ok {
			if err := syncer.Sync(); err != nil {
				return err
			}
		}
	}
	encoded := draft.Encode()
	s.size = encoded.Size()
	return s.loop.Store.Store(encoded)
}

// wait returns when nothing is being prepared or written.
func (s *saver) wait() (err error) {
	if s.busy != nil {
		err = <-s.busy
		s.busy = nil
	}
	return err
}

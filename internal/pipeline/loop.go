package pipeline

import (
	"context"
	"errors"
	"slices"
	"time"

	"paygraph/internal/batch"
	"paygraph/internal/feed"
	"paygraph/internal/monitor"
	"paygraph/internal/panics"
	"paygraph/internal/state"
)

// A Loop applies the lines of a source to a monitor.
type Loop struct {
	Source    Source
	Monitor   *monitor.Monitor
	Observers []Observer
	Sections  []state.Section // if there are any, they are saved in Store
	Store     Store
	Inbox

	all   observers   // with the one that saves the sections
	block *feed.Block // one whose lines are not all applied
	left  batch.Rows  // of that block
	ended bool
}

// Run reads until the input ends, ctx does, or an observer returns an error.
func (l *Loop) Run(ctx context.Context) error {
	l.all = l.Observers
	if len(l.Sections) > 0 {
		l.all = append(slices.Clip(l.all), &saver{loop: l})
	}
	l.Monitor.OnSecond(l.all.second)
	reading, stop := context.WithCancel(ctx)
	defer stop()

	err := l.read(ctx, l.Source.Start(reading))
	if errors.Is(err, Done) {
		err = nil
	}
	if l.ended {
		return l.all.finish(Complete, err)
	}
	return l.all.finish(Stopped, err)
}

func (l *Loop) read(ctx context.Context, blocks <-chan *feed.Block) (err error) {
	defer panics.Recover(&err)
	l.runPosted() // so that the first state has the events of the resume
	start := l.Source.Cursor()
	if err := l.all.each(func(o Observer) error { return o.Start(start) }); err != nil {
		return err
	}
	timer := time.NewTimer(Soon)
	defer timer.Stop()
	for !l.ended {
		b, next := l.block, blocks
		if b != nil {
			next = nil // the next block waits for the one that is held back
		}
		select {
		case b = <-next:
		case <-timer.C:
		case <-l.woken():
		case <-ctx.Done():
			return l.drain(blocks)
		}
		if b != nil {
			if err := l.apply(b); err != nil {
				return err
			}
		}
		if err := l.tick(timer); err != nil {
			return err
		}
	}
	return nil
}

// apply is the way of every line. It applies a block, or as much of it as the observers allow.
func (l *Loop) apply(b *feed.Block) error {
	if l.block != b {
		if err := b.Wait(); err != nil {
			return err
		}
		l.block = b
		l.left = b.All()
		if err := l.all.each(func(o Observer) error { return o.Begin(b) }); err != nil {
			return err
		}
	}
	for l.left.Len() > 0 {
		step := l.left.Head(l.all.limit(l.left))
		if step.Len() == 0 {
			return nil
		}
		l.left = l.left.After(step)
		l.Monitor.Apply(step)
		if err := l.all.each(func(o Observer) error { return o.Applied(step) }); err != nil {
			return err
		}
	}
	l.block = nil
	l.ended = b.Last
	defer l.Source.Release(b)
	return l.all.each(func(o Observer) error { return o.End(b) })
}

// drain applies what was read before the run was stopped, since a pipe will not give it again.
func (l *Loop) drain(blocks <-chan *feed.Block) error {
	for n := len(blocks); n > 0 && l.block == nil && !l.ended; n-- {
		if err := l.apply(<-blocks); err != nil {
			return err
		}
	}
	if l.block != nil || l.ended || len(l.Sections) > 0 {
		return nil
	}
	// What the source has held back counts too, since no later run will resume and read it.
	for _, b := range l.Source.Unfinished() {
		if err := l.apply(b); err != nil || l.block != nil {
			return err
		}
	}
	return nil
}

// tick does what other goroutines have posted and what depends on wall time, and sets the timer for the next.
func (l *Loop) tick(timer *time.Timer) error {
	l.runPosted()
	wait, err := l.all.tick()
	timer.Reset(wait)
	return err
}

// Linger goes on ticking after Run has returned, until ctx ends. So viewers get answers after the input has ended.
func (l *Loop) Linger(ctx context.Context) (err error) {
	defer panics.Recover(&err)
	timer := time.NewTimer(Forever)
	defer timer.Stop()
	for ctx.Err() == nil {
		if err := l.tick(timer); err != nil {
			return err
		}
		select {
		case <-timer.C:
		case <-l.woken():
		case <-ctx.Done():
		}
	}
	return nil
}

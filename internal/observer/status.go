package observer

import (
	"sync/atomic"
	"time"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/feed"
	"paygraph/internal/monitor"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// A Status keeps a run's [query.Status] up to date, and shares copies of it with other goroutines.
type Status struct {
	pipeline.Base
	monitor   *monitor.Monitor
	current   query.Status
	changed   bool // since it was shared
	shared    atomic.Pointer[query.Status]
	listeners []func(query.Event)

	caughtUp  bool  // the input has once been read to its end
	firstSize int64 // its bytes then
}

// NewStatus returns the status of a run that is about to read the input called name.
func NewStatus(m *monitor.Monitor, name string) *Status {
	s := &Status{monitor: m, current: query.Status{Name: name, Started: time.Now(), CatchingUp: true}}
	s.share()
	return s
}

// Status returns the copy that was shared last. Any goroutine may call it.
func (s *Status) Status() *query.Status { return s.shared.Load() }

// Current returns the status as it is now, for the loop's goroutine. Its figures are those of the last tick.
func (s *Status) Current() *query.Status { return &s.current }

// Update lets another observer change its fields of the status.
func (s *Status) Update(change func(*query.Status)) {
	change(&s.current)
	s.share()
}

func (s *Status) share() {
	s.current.Figures = s.monitor.Figures().Clone()
	s.changed = false
	s.shared.Store(new(s.current))
}

// Listen adds a function that is told of each event, on any goroutine. It must be called before the run starts.
func (s *Status) Listen(listener func(query.Event)) { s.listeners = append(s.listeners, listener) }

// Announce tells the listeners of something that happened when the clock showed a time. Any goroutine may call it.
func (s *Status) Announce(kind query.EventKind, clock engine.Time, text string) {
	s.Tell(query.Event{Kind: kind, Clock: clock, Text: text})
}

// Tell is [Status.Announce] for an event with more to it.
func (s *Status) Tell(e query.Event) {
	e.Wall = time.Now()
	for _, listener := range s.listeners {
		listener(e)
	}
}

// backlogSize is more than a live feed writes between two reads.
const backlogSize = 128 << 10

// Begin announces a block's rotations and outages, and counts them.
func (s *Status) Begin(b *feed.Block) error {
	c := &s.current
	clock := s.monitor.Figures().Clock
	for _, event := range b.Events {
		s.Announce(query.Rotation, clock, event)
	}
	if b.Missing && !c.Missing {
		s.Announce(query.Notice, clock, "waiting for "+c.Name)
	}
	if b.Unreachable != "" && c.Unreachable == "" {
		s.Announce(query.Outage, clock, "warning: "+b.Unreachable+"; trying on")
	} else if b.Unreachable == "" && c.Unreachable != "" {
		s.Announce(query.Outage, clock, c.Server+" answers again")
	}
	c.Rotations += int64(b.Rotations)
	c.Losses += int64(b.Losses)
	c.Missing = b.Missing
	c.Unreachable = b.Unreachable
	c.Server = b.Server
	s.changed = true
	// The block that ends a backlog is part of it. A writer that is a line ahead is none.
	c.CatchingUp = c.CatchingUp || b.Behind > 0 && len(b.Text) > backlogSize
	return nil
}

// Applied counts the lines in a row that were invalid, or ignored.
func (s *Status) Applied(step batch.Rows) error {
	c := &s.current
	s.changed = true
	// Only the rows from the last applied payment on can be part of a streak.
	for row := step.To - 1; row > step.From; row-- {
		if step.Outcomes[row].Applied() {
			step.From = row
			break
		}
	}
	for _, outcome := range step.Each {
		switch {
		case outcome.Applied():
			c.InvalidStreak = 0
			c.IgnoredStreak = 0
		case outcome.Ignored():
			c.InvalidStreak = 0
			c.IgnoredStreak++
		case outcome == batch.Invalid:
			c.InvalidStreak++
		}
	}
	return nil
}

// End notes how far the input has been read.
func (s *Status) End(b *feed.Block) error {
	c := &s.current
	if b.Len() > 0 {
		c.LastLine = time.Now()
	}
	advanced := b.Len() > 0 || b.HalfLine || b.Done > c.Done
	c.CatchingUp = c.CatchingUp && b.Behind > 0 && advanced && !b.Waiting
	c.Done = b.Done
	c.Behind = b.Behind
	s.noteGrowth(b)
	c.Ended = b.Last
	c.HalfLine = b.HalfLine
	if b.Inputs != nil {
		c.Inputs = inputsOf(b.Inputs)
	}
	s.changed = true
	return nil
}

// noteGrowth goes by the input's size, since a merge or the guard may hold back lines that were there all along.
func (s *Status) noteGrowth(b *feed.Block) {
	size := b.Done + b.Behind
	switch {
	case s.caughtUp && b.Len() > 0 && size != s.firstSize:
		s.current.HasGrown = true
	case !s.caughtUp && !s.current.CatchingUp:
		s.caughtUp = true
		s.firstSize = size
	}
}

// Tick shares the status, if it has changed.
func (s *Status) Tick() (time.Duration, error) {
	if s.changed {
		s.share()
	}
	return pipeline.Forever, nil
}

// Finish shares the last status.
func (s *Status) Finish(pipeline.Ending) error {
	s.share()
	return nil
}

// Resumed tells the status that the run's sections were restored.
func (s *Status) Resumed() {
	f := s.monitor.Figures()
	s.Update(func(c *query.Status) {
		c.ResumedLine = f.Lines()
		c.ResumedClock = f.Clock
		c.ResumedEffects = f.Effects()
	})
}

// A storedStatus is the counts that go on from run to run.
type storedStatus struct {
	Rotations int64 `json:"rotations"`
	Losses    int64 `json:"losses,omitempty"`
}

// Label implements [state.Section].
func (*Status) Label() state.Label { return state.Label{Name: "status", Version: 1} }

// Save implements [state.Section].
func (s *Status) Save() (state.Encode, error) {
	return state.JSON(storedStatus{Rotations: s.current.Rotations, Losses: s.current.Losses}), nil
}

// Restore implements [state.Section].
func (s *Status) Restore(_ int, saved []byte) error {
	stored, err := state.ParseJSON[storedStatus](saved)
	if err != nil {
		return err
	}
	s.current.Rotations = stored.Rotations
	s.current.Losses = stored.Losses
	return nil
}

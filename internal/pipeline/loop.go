package pipeline

import (
	"context"
	"errors"
	"slices"
	"time"

	"paygraph/internal/feed"
	"paygraph/internal/monitor"
	"paygraph/internal/panics"
)

// A Loop applies the lines of a source to a monitor.
type Loop struct {
	Source    Source
	Monitor   *monitor.Monitor
	Observers []Observer
	Durables  []Durable // if there are any, they are saved in Store
	Store     Store
	Inbox

	all   observers   // with the one that saves the durable parts
	block *feed.Block // one whose lines are not all applied
	step  Step
	ended bool
}

// Run reads until the input ends, ctx does, or an observer returns an error.
func (l *Loop) Run(ctx context.Context) error {
	l.all = l.Observers
	if len(l.Durables) > 0 {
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
		if err := l.all.each(func(o Observer) error { return o.Begin(b) }); err != nil {
			return err
		}
	}
	for step := &l.step; !b.Empty(); {
		limit := l.all.limit(&b.Block)
		if limit == 0 {
			return nil
		}
		step.Block, step.Line, step.Results = &b.Block, b.Line(), nil
		if step.Payments, step.Skip = b.Take(limit, l.Monitor); step.Skip != nil {
			l.Monitor.Skip(&b.Block, step.Skip)
		} else {
			step.Results = l.Monitor.Add(&b.Block, step.Payments)
		}
		if err := l.all.each(func(o Observer) error { return o.Applied(step) }); err != nil {
			return err
		}
	}
	l.block, l.ended = nil, b.Last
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
	if l.block != nil || l.ended || len(l.Durables) > 0 {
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

// Linger goes on ticking after Run has returned, until ctx ends. So viewers still get answers when the input has ended.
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

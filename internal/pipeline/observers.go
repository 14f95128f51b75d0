package pipeline

import (
	"slices"
	"time"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/feed"
)

// Base is an [Observer] that does nothing, for others to embed.
type Base struct{}

// Start does nothing.
func (Base) Start(feed.Cursor) error { return nil }

// Begin does nothing.
func (Base) Begin(*feed.Block) error { return nil }

// Limit sets none.
func (Base) Limit(batch.Rows) int { return NoLimit }

// Applied does nothing.
func (Base) Applied(batch.Rows) error { return nil }

// Second does nothing.
func (Base) Second(engine.Second) {}

// End does nothing.
func (Base) End(*feed.Block) error { return nil }

// Tick asks for no other.
func (Base) Tick() (time.Duration, error) { return Forever, nil }

// Finish does nothing.
func (Base) Finish(Ending) error { return nil }

// observers tells a list of observers the same thing, in their order.
type observers []Observer

// each stops at the first error.
func (all observers) each(tell func(Observer) error) error {
	for _, o := range all {
		if err := tell(o); err != nil {
			return err
		}
	}
	return nil
}

func (all observers) limit(left batch.Rows) int {
	limit := NoLimit
	for _, o := range all {
		limit = min(limit, o.Limit(left))
	}
	return limit
}

func (all observers) second(s engine.Second) {
	for _, o := range all {
		o.Second(s)
	}
}

func (all observers) tick() (wait time.Duration, err error) {
	wait = Forever
	for _, o := range all {
		most, err := o.Tick()
		if err != nil {
			return 0, err
		}
		wait = min(wait, most)
	}
	return wait, nil
}

// finish tells every observer, last first. Once there is an error, the rest are told that the run failed.
func (all observers) finish(ending Ending, err error) error {
	for _, o := range slices.Backward(all) {
		if err != nil {
			ending = Failed
		}
		finishErr := o.Finish(ending)
		if err == nil {
			err = finishErr
		}
	}
	return err
}

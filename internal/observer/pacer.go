package observer

import (
	"time"

	"paygraph/internal/batch"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
)

// The speeds of a replay, as multiples of event time.
const (
	MinSpeed = 0.01
	MaxSpeed = 100_000.0
)

// longestWait keeps a night without payments, or a wrong date, from stalling a replay.
const longestWait = 3 * time.Second

// A Pacer makes a run a replay: it holds back each payment that moves the clock until its time has come.
type Pacer struct {
	pipeline.Base
	status *Status // has the speed, and whether the replay is held
	inbox  *pipeline.Inbox
	steps  int // payments to let through while held

	moved time.Time // when the clock last moved, or should have
	due   time.Time // of the payment that is held back; zero if none is
}

// NewPacer returns a pacer that plays at a multiple of event time.
func NewPacer(speed float64, status *Status, inbox *pipeline.Inbox) *Pacer {
	status.Update(func(s *query.Status) { s.Playback.Speed = speed })
	return &Pacer{status: status, inbox: inbox}
}

// Play carries out a viewer's action. Any goroutine may call it.
func (p *Pacer) Play(action query.Action) {
	p.inbox.Post(func() {
		p.status.Update(func(s *query.Status) { p.play(action, &s.Playback) })
		p.due = time.Now() // so that the loop comes back to the block at once
	})
}

func (p *Pacer) play(action query.Action, playback *query.Playback) {
	switch action {
	case query.Hold, query.Resume:
		playback.Held = action == query.Hold
		p.steps = 0
	case query.Step:
		playback.Held = true
		p.steps++
	case query.Faster:
		playback.Speed = min(MaxSpeed, playback.Speed*2)
	case query.Slower:
		playback.Speed = max(MinSpeed, playback.Speed/2)
	}
}

// Limit lets the next line through, or holds it back.
func (p *Pacer) Limit(left batch.Rows) int {
	isPayment := left.Outcomes[left.From] == batch.Pending
	playback := p.status.Current().Playback
	p.due = time.Time{}
	if playback.Held {
		if p.steps == 0 {
			return 0
		}
		if isPayment {
			p.steps--
		}
		return 1
	}
	gap := left.Times[left.From] - p.status.monitor.Clock()
	if !isPayment || gap <= 0 {
		return 1
	}
	now := time.Now()
	wait := min(float64(gap)/playback.Speed, max(longestWait.Seconds(), 1/playback.Speed))
	due := p.moved.Add(time.Duration(wait * float64(time.Second)))
	if now.Before(due) {
		p.due = due
		return 0
	}
	// A little lateness is made up for. More means that the machine cannot keep the speed.
	p.moved = due
	if now.Sub(due) > pipeline.Soon {
		p.moved = now
	}
	return 1
}

// Tick wakes the loop when the payment that is held back is due.
func (p *Pacer) Tick() (time.Duration, error) {
	if p.due.IsZero() {
		return pipeline.Forever, nil
	}
	wait := time.Until(p.due)
	p.due = time.Time{} // Limit sets it again if a payment is still held back
	return wait, nil
}

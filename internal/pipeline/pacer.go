package pipeline

import (
	"sync"
	"time"

	"paygraph/internal/decode"
	"paygraph/internal/monitor"
)

// Replay speeds, as multiples of event time.
const (
	MinSpeed = 0.01
	MaxSpeed = 100_000.0
)

// longestWait keeps a night without payments, or a wrong date, from stalling a replay.
const longestWait = 3 * time.Second

// A pacer holds back each payment that moves the clock until its time has come.
type pacer struct {
	mu    sync.Mutex
	speed float64
	held  bool
	steps int // payments to let through while held

	moved time.Time // when the clock last moved, as it should have
	due   time.Time // of the payment that is waiting
}

func newPacer(speed float64) *pacer {
	if speed == 0 {
		return nil
	}
	return &pacer{speed: speed}
}

// allows reports whether the next line of b may be applied now.
func (p *pacer) allows(b *decode.Block, m *monitor.Monitor) bool {
	return p == nil || p.decide(b, m)
}

func (p *pacer) decide(b *decode.Block, m *monitor.Monitor) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	next, isPayment := b.Peek()
	p.due = time.Time{}
	if p.held {
		if p.steps == 0 {
			return false
		}
		if isPayment {
			p.steps--
		}
		return true
	}
	f := m.Figures()
	if !isPayment || f.Users > 0 && next.Time <= f.Clock {
		return true
	}
	now := time.Now()
	wait := min(float64(next.Time-f.Clock)/p.speed, max(longestWait.Seconds(), 1/p.speed))
	due := p.moved.Add(time.Duration(wait * float64(time.Second)))
	if now.Before(due) {
		p.due = due
		return false
	}
	// A little lateness is made up for. More means that the machine cannot keep the speed.
	p.moved = due
	if now.Sub(due) > tick {
		p.moved = now
	}
	return true
}

// wait returns how long the loop may sleep.
func (p *pacer) wait() time.Duration {
	if p == nil || p.due.IsZero() {
		return forever
	}
	return time.Until(p.due)
}

func (p *pacer) playback() Playback {
	if p == nil {
		return Playback{}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return Playback{p.speed, p.held}
}

// A Playback is how a replay is going. Its speed is zero if the run is none.
type Playback struct {
	Speed float64
	Held  bool
}

func (p *Pipeline) control(change func(*pacer)) {
	if p.pacer == nil {
		return
	}
	p.pacer.mu.Lock()
	change(p.pacer)
	p.pacer.mu.Unlock()
	p.viewer.touch()
	p.nudge()
}

// ScaleSpeed multiplies the speed of a replay. Like Hold and Step, any goroutine may call it.
func (p *Pipeline) ScaleSpeed(factor float64) {
	p.control(func(c *pacer) { c.speed = min(MaxSpeed, max(MinSpeed, c.speed*factor)) })
}

// Hold stops a replay, or lets it go on.
func (p *Pipeline) Hold(held bool) {
	p.control(func(c *pacer) { c.held, c.steps = held, 0 })
}

// Step holds a replay, and lets one payment through.
func (p *Pipeline) Step() {
	p.control(func(c *pacer) { c.held, c.steps = true, c.steps+1 })
}

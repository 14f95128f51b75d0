package run

import (
	"context"
	"fmt"
	"sync"
	"time"

	"paygraph/internal/output"
	"paygraph/internal/pipeline"
)

// answerWithin is how long the loop of a healthy run may be busy.
const answerWithin = 5 * time.Second

// A health is what it takes to check a run from any goroutine.
type health struct {
	inbox   *pipeline.Inbox
	outputs []string
	state   string

	mu       sync.Mutex
	answered chan struct{} // of the question that the loop has yet to answer, which all who ask share; or nil
}

func newHealth(c *Config, inbox *pipeline.Inbox) *health {
	h := &health{inbox: inbox, state: c.State}
	for _, s := range c.Sinks() {
		h.outputs = append(h.outputs, s.Path)
	}
	return h
}

// Health says why the run cannot do its work, or returns nil. A write that fails ends a run, so this looks ahead:
// it finds a fault while the feed is quiet.
func (r *Run) Health(ctx context.Context) error {
	h := r.health
	select {
	case <-h.ask():
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(answerWithin):
		return fmt.Errorf("the run has not answered for %s; a disk, or the reader of an output, may have stalled",
			answerWithin)
	}
	for _, path := range h.outputs {
		if err := output.CheckRoom(path); err != nil {
			return err
		}
	}
	if h.state == "" {
		return nil
	}
	return output.Replaceable(h.state)
}

// ask returns a channel that is closed when the loop next wakes.
func (h *health) ask() <-chan struct{} {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.answered == nil {
		h.answered = make(chan struct{})
		h.inbox.Post(h.answer)
	}
	return h.answered
}

func (h *health) answer() {
	h.mu.Lock()
	defer h.mu.Unlock()
	close(h.answered)
	h.answered = nil
}

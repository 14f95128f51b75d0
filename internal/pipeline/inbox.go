package pipeline

import "sync"

// An Inbox is how the parts of a run get the loop's attention. The zero value is empty.
type Inbox struct {
	unsaved, urgent bool

	mu     sync.Mutex // guards the rest
	posted []func()
	wake   chan struct{}
}

// Post has the loop call f before its next tick, so that f may touch what the loop's goroutine owns.
// Any goroutine may call Post, and it never waits for the loop.
func (in *Inbox) Post(f func()) {
	in.mu.Lock()
	in.posted = append(in.posted, f)
	in.mu.Unlock()
	select {
	case in.woken() <- struct{}{}:
	default: // the loop will wake anyway
	}
}

// MarkUnsaved says that a section has changed although no block came. Only the loop's goroutine may call it.
func (in *Inbox) MarkUnsaved() { in.unsaved = true }

// SaveNow is MarkUnsaved for a change that must be on the disk before the next line is applied.
func (in *Inbox) SaveNow() { in.urgent = true }

// woken returns the channel that is ready when something was posted.
func (in *Inbox) woken() chan struct{} {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.wake == nil {
		in.wake = make(chan struct{}, 1)
	}
	return in.wake
}

func (in *Inbox) runPosted() {
	in.mu.Lock()
	posted := in.posted
	in.posted = nil
	in.mu.Unlock()
	for _, f := range posted {
		f()
	}
}

package file

import (
	"sync"
)

// So many readers hold their files open. Each further one opens its file for a read at a time, and so many at once.
const (
	heldOpen   = 64
	openAtOnce = 16
)

// descriptors shares out the right to have a file open. The zero value is ready.
type descriptors struct {
	once        sync.Once
	held, turns chan struct{}
}

// take waits for the right to open a file. It reports whether that may stay open, until [descriptors.give] is called.
func (d *descriptors) take() (held bool) {
	d.once.Do(func() {
		d.held = make(chan struct{}, heldOpen)
		d.turns = make(chan struct{}, openAtOnce)
	})
	select {
	case d.held <- struct{}{}:
		return true
	default:
		d.turns <- struct{}{}
		return false
	}
}

// give hands back what take returned.
func (d *descriptors) give(held bool) {
	if held {
		<-d.held
	} else {
		<-d.turns
	}
}

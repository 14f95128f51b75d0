package file

import "sync"

const (
	heldOpen   = 64 // readers that keep their files open; each further one opens its file for one read at a time
	openAtOnce = 16 // of those further ones
)

// descriptors shares out the right to have a file open. The zero value is ready.
type descriptors struct {
	once        sync.Once
	held, turns chan struct{}
}

// take waits for the right to open a file, which lasts until [descriptors.give]. It reports whether the file may be
// held open between reads.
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

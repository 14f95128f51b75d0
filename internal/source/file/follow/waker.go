package follow

import (
	"context"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"
)

// A timer bounds the delay where no event comes. It slows down for a file that is watched and
// has rested for a while, since waking is most of what an idle follower costs.
const (
	pollEvery    = 50 * time.Millisecond
	restedEvery  = 500 * time.Millisecond
	restedAfter  = 5 * time.Second
	filesPerStep = 50 // each further step of so many files adds one more period to the timers
)

// A Watcher hears of changes to any number of files, since a system allows a user few of them. The zero value is ready.
// Events only shorten a wait, so none of them need arrive, and a system that gives none is no error.
type Watcher struct {
	mu     sync.Mutex // guards the rest
	system *fsnotify.Watcher
	wakers map[string]*Waker // by path
}

// A Waker waits until one file may have changed.
type Waker struct {
	watcher *Watcher
	path    string
	events  chan struct{}
	watched atomic.Bool
}

// Waker returns a waker for the file at path, which need not exist.
func (w *Watcher) Waker(path string) *Waker {
	waker := &Waker{watcher: w, path: filepath.Clean(path), events: make(chan struct{}, 1)}
	w.mu.Lock()
	if len(w.wakers) == 0 {
		w.wakers = map[string]*Waker{}
		if system, err := fsnotify.NewWatcher(); err == nil {
			w.system = system
			go w.relay(system)
		}
	}
	w.wakers[waker.path] = waker
	w.mu.Unlock()
	waker.Rewatch()
	return waker
}

// relay passes each event to its file's waker, until the system's watcher is closed.
func (w *Watcher) relay(system *fsnotify.Watcher) {
	for {
		select {
		case event, open := <-system.Events:
			if !open {
				return
			}
			w.mu.Lock()
			waker := w.wakers[event.Name]
			w.mu.Unlock()
			if waker != nil {
				waker.wake(event)
			}
		case <-system.Errors: // events were dropped, which the timers make up for
		}
	}
}

func (w *Waker) wake(event fsnotify.Event) {
	if event.Has(fsnotify.Rename | fsnotify.Remove) {
		w.watched.Store(false)
	}
	select {
	case w.events <- struct{}{}:
	default: // it will look anyway
	}
}

// look returns the system's watcher, which may be nil, and the number of files.
func (w *Watcher) look() (*fsnotify.Watcher, int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.system, len(w.wakers)
}

// Rewatch moves the watch to the file that is at the path now.
func (w *Waker) Rewatch() {
	if system, _ := w.watcher.look(); system != nil {
		_ = system.Remove(w.path)
		w.watched.Store(system.Add(w.path) == nil)
	}
}

// Wait returns when it is time to look again at a file that has been quiet for so long, or with the error of ctx.
func (w *Waker) Wait(ctx context.Context, quiet time.Duration) error {
	_, files := w.watcher.look()
	every, slowest := pollEvery, restedEvery
	if w.watched.Load() && quiet >= restedAfter {
		every, slowest = restedEvery, 4*restedEvery
	}
	select {
	case <-w.events:
	case <-time.After(min(slowest, every*time.Duration(1+files/filesPerStep))):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// Close ends the watch.
func (w *Waker) Close() {
	w.watcher.mu.Lock()
	system := w.watcher.system
	if w.watcher.wakers[w.path] != w { // a later input has the path
		w.watcher.mu.Unlock()
		return
	}
	delete(w.watcher.wakers, w.path)
	last := len(w.watcher.wakers) == 0
	if last {
		w.watcher.system = nil
	}
	w.watcher.mu.Unlock()
	switch {
	case system == nil:
	case last:
		_ = system.Close()
	default:
		_ = system.Remove(w.path) // a deleted file has lost its watch already
	}
}

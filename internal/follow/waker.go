package follow

import (
	"context"
	"time"

	"github.com/fsnotify/fsnotify"
)

// pollEvery bounds the delay where the file system sends no events.
const pollEvery = 50 * time.Millisecond

// A Waker waits until a file may have changed. Events only shorten the wait, so
// none of them need arrive, and a watcher that cannot be had is no error.
type Waker struct {
	path    string
	watcher *fsnotify.Watcher
	events  <-chan fsnotify.Event
	errors  <-chan error
}

// NewWaker returns a waker for the file at path, which need not exist.
func NewWaker(path string) *Waker {
	w := &Waker{path: path}
	if watcher, err := fsnotify.NewBufferedWatcher(1); err == nil {
		w.watcher, w.events, w.errors = watcher, watcher.Events, watcher.Errors
	}
	w.Rewatch()
	return w
}

// Rewatch moves the watch to the file that is at the path now.
func (w *Waker) Rewatch() {
	if w.watcher != nil {
		_ = w.watcher.Remove(w.path)
		_ = w.watcher.Add(w.path)
	}
}

// Wait returns when it is time to look again, or with the error of ctx.
func (w *Waker) Wait(ctx context.Context) error {
	select {
	case <-w.events:
	case <-w.errors:
	case <-time.After(pollEvery):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// Close ends the watch.
func (w *Waker) Close() {
	if w.watcher != nil {
		_ = w.watcher.Close()
	}
}

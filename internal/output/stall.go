package output

import (
	"errors"
	"os"
	"sync"
	"time"
)

// stallLimit is how long a process that was told to stop waits for the reader of a pipe.
const stallLimit = 2 * time.Second

var stopping = make(chan struct{})

// GiveUpOnStalledReaders makes a write to a pipe or a terminal fail once its reader has stalled.
// It is for a process that got a signal.
var GiveUpOnStalledReaders = sync.OnceFunc(func() { close(stopping) })

// A stallable is a file whose reader may stop reading. No signal ends such a write, so it is left to another goroutine.
type stallable struct{ file *os.File }

func (s stallable) Write(p []byte) (int, error) {
	done := make(chan error, 1)
	go func() {
		_, err := s.file.Write(p)
		done <- err
	}()
	select {
	case err := <-done:
		return len(p), err
	case <-stopping:
	}
	select {
	case err := <-done:
		return len(p), err
	case <-time.After(stallLimit):
		return 0, errors.New("its reader has stalled, and the run was told to stop")
	}
}

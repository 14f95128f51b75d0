package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"paygraph/internal/observer/alert"
	"paygraph/internal/output"
)

var errHangUp = errors.New("stopped by SIGHUP")

// shutdownTimeout is more than a run needs to end, with its alerts delivered.
// One that takes longer is stuck, as on a standard error that no one reads.
const shutdownTimeout = 2*alert.Timeout + 5*time.Second

// interruptible returns a context that ends at a signal. From a second after that, another signal kills the process.
// If the process has not ended after shutdownTimeout more, it exits with a failure.
func interruptible() context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, signals...)
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		if <-caught == syscall.SIGHUP {
			cancel(errHangUp)
		} else {
			cancel(nil)
		}
		output.GiveUpOnStalledReaders()
		time.Sleep(time.Second)
		signal.Stop(caught)
		time.Sleep(shutdownTimeout)
		os.Exit(exitFailure)
	}()
	return ctx
}

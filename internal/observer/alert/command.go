package alert

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"paygraph/internal/text"
)

// Timeout is how long a command may take for one alert.
const Timeout = 10 * time.Second

const (
	queueSize = 1024
	keptBytes = 2048 // of a command's output
)

// A Command runs a shell command for each alert, one at a time and in order, without ever making its caller wait.
type Command struct {
	line    string
	timeout time.Duration
	report  func(string)
	ran     func() // called after each alert
	giveUp  context.CancelFunc
	done    chan struct{}

	mu      sync.Mutex // guards the rest
	queue   []Alert    // the first is being run
	changed *sync.Cond
	stuck   bool // a Drain has run out of time
	closed  bool
}

// StartCommand returns a command that reports its failures and its output, and calls ran after each alert.
// It does both from another goroutine.
func StartCommand(line string, timeout time.Duration, report func(string), ran func()) *Command {
	ctx, giveUp := context.WithCancel(context.Background())
	c := &Command{
		line:    line,
		timeout: timeout,
		report:  report,
		ran:     ran,
		giveUp:  giveUp,
		done:    make(chan struct{}),
	}
	c.changed = sync.NewCond(&c.mu)
	go c.work(ctx)
	return c
}

func (c *Command) work(ctx context.Context) {
	defer close(c.done)
	for {
		a, ok := c.awaitAlert()
		if !ok {
			return
		}
		c.run(ctx, a)
		if ctx.Err() != nil { // the alert stays in the queue, for the next run
			return
		}
		c.change(func() { c.queue = c.queue[1:] })
		c.ran()
	}
}

// awaitAlert waits for an alert, and leaves it in the queue. It reports false once the command is closed.
func (c *Command) awaitAlert() (Alert, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.queue) == 0 && !c.closed {
		c.changed.Wait()
	}
	if c.closed {
		return Alert{}, false
	}
	return c.queue[0], true
}

// change calls f under the lock, and wakes whoever waits for the queue.
func (c *Command) change(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f()
	c.changed.Broadcast()
}

// Send queues an alert. If the queue is full, the oldest alert that has not started is dropped,
// since the newest state matters most.
func (c *Command) Send(a Alert) {
	c.change(func() {
		if len(c.queue) > queueSize {
			dropped := c.queue[1]
			c.report(fmt.Sprintf("--on-alert is too slow, and was not run for %s (%s)", dropped.Rule, dropped.State))
			c.queue = slices.Delete(c.queue, 1, 2)
		}
		c.queue = append(c.queue, a)
	})
}

// Queued returns the alerts for which the command has not ended yet.
func (c *Command) Queued() []Alert {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.queue)
}

// Drain waits until the queue is empty, for one timeout at most. If that runs out, later calls do not wait.
func (c *Command) Drain() {
	timer := time.AfterFunc(c.timeout, func() {
		c.change(func() { c.stuck = true })
	})
	defer timer.Stop()
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.queue) > 0 && !c.stuck {
		c.changed.Wait()
	}
}

// Close drains the queue, and ends the command.
func (c *Command) Close() {
	c.Drain()
	c.change(func() { c.closed = true })
	c.giveUp()
	<-c.done
	if left := len(c.Queued()); left > 0 {
		c.report(fmt.Sprintf("--on-alert was not run for the last %s, because the run ended; "+
			"with --state, the next run does that", text.Count(left, "alert")))
	}
}

func (c *Command) run(ctx context.Context, a Alert) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	var out prefixWriter
	cmd := shell(ctx, c.line)
	cmd.Stdin = bytes.NewReader(text.JSON(a, ""))
	cmd.Stdout = &out
	cmd.Stderr = &out
	cmd.WaitDelay = time.Second // for a child that outlives the command and holds its output open
	err := cmd.Run()
	said := strings.Join(strings.Fields(string(out)), " ")
	if said != "" {
		said = ": " + said
	}
	switch {
	case errors.Is(ctx.Err(), context.Canceled): // Close reports it
	case err != nil && ctx.Err() != nil:
		c.report(fmt.Sprintf("--on-alert timed out after %s for %s (%s)%s", c.timeout, a.Rule, a.State, said))
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		c.report(fmt.Sprintf("--on-alert failed for %s (%s): %v%s", a.Rule, a.State, err, said))
	case said != "":
		c.report("--on-alert said" + said)
	}
}

// A prefixWriter keeps the first keptBytes of what is written to it.
type prefixWriter []byte

func (w *prefixWriter) Write(p []byte) (int, error) {
	room := keptBytes - len(*w)
	*w = append(*w, p[:min(len(p), room)]...)
	return len(p), nil
}

package alert

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// Patience is how long a [Command] gives things.
type Patience struct {
	Timeout time.Duration // for one try, and for all that is left when the run ends

	// The pause after a failure doubles from the first to the longest, until a try succeeds.
	FirstPause, LongestPause time.Duration
}

// Timeout is how long the command of a run may take for one try.
const Timeout = 10 * time.Second

var usualPatience = Patience{Timeout: Timeout, FirstPause: time.Second, LongestPause: time.Minute}

const (
	queueSize = 10_000
	keptBytes = 2048 // of a command's output
)

// A Command runs a shell command for each alert, one at a time and in order, without ever making its caller wait.
// It tries an alert again until the command succeeds, and the later ones wait for that.
type Command struct {
	line     string
	patience Patience
	report   func(string)
	tried    func()
	giveUp   context.CancelFunc
	done     chan struct{}

	mu       sync.Mutex // guards the rest
	queue    []Alert    // the first is being tried
	changed  *sync.Cond
	failures int64
	dropped  int64
	failing  bool // the last try failed
	stuck    bool // the end of the run is to wait no longer
	closed   bool
}

// StartCommand returns a command that reports its failures and its output, and calls tried after each try.
// It does both from another goroutine.
func StartCommand(line string, patience Patience, report func(string), tried func()) *Command {
	ctx, giveUp := context.WithCancel(context.Background())
	c := &Command{
		line:     line,
		patience: patience,
		report:   report,
		tried:    tried,
		giveUp:   giveUp,
		done:     make(chan struct{}),
	}
	c.changed = sync.NewCond(&c.mu)
	go c.work(ctx)
	return c
}

func (c *Command) work(ctx context.Context) {
	defer close(c.done)
	for {
		a, ok := c.awaitAlert()
		if !ok || !c.deliver(ctx, a) { // the alert stays in the queue, for the next run
			return
		}
		c.change(func() {
			c.queue = c.queue[1:]
			c.failing = false
		})
		c.tried()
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

// deliver tries an alert until the command succeeds. It reports false if ctx ends first.
func (c *Command) deliver(ctx context.Context, a Alert) bool {
	for pause := c.patience.FirstPause; ; pause = min(2*pause, c.patience.LongestPause) {
		err := c.try(ctx, a)
		if err == nil || ctx.Err() != nil {
			return err == nil
		}
		c.report(fmt.Sprintf("--on-alert %v; trying again in %s", err, pause))
		c.change(func() {
			c.failures++
			c.failing = true
		})
		c.tried()
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return false
		}
	}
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
			lost := c.queue[1]
			c.report(fmt.Sprintf("--on-alert is too far behind, and was not run for %s (%s)", lost.Rule, lost.State))
			c.dropped++
			c.queue[1] = c.queue[0]
			c.queue = c.queue[1:]
		}
		c.queue = append(c.queue, a)
	})
}

// Queued returns the alerts for which the command has not succeeded yet.
func (c *Command) Queued() []Alert {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.queue)
}

// Delivery returns how the command is doing.
func (c *Command) Delivery() query.Delivery {
	c.mu.Lock()
	defer c.mu.Unlock()
	return query.Delivery{
		HasCommand: true,
		Failing:    c.failing,
		Waiting:    len(c.queue),
		Failures:   c.failures,
		Dropped:    c.dropped,
	}
}

// Drain is the last wait for a queue that is about to be saved. It does not wait for a command that is failing,
// since the next run will try again.
func (c *Command) Drain() { c.waitUnless(func() bool { return c.failing }) }

// waitUnless waits until the queue is empty or a condition holds, for one timeout at most.
// If that leaves alerts in the queue, later calls do not wait.
func (c *Command) waitUnless(shouldStop func() bool) {
	timer := time.AfterFunc(c.patience.Timeout, func() {
		c.change(func() { c.stuck = true })
	})
	defer timer.Stop()
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.queue) > 0 && !c.stuck && !shouldStop() {
		c.changed.Wait()
	}
	c.stuck = len(c.queue) > 0
}

// Close gives the queue one timeout, unless [Command.Drain] has given up on it, and ends the command.
func (c *Command) Close() {
	c.waitUnless(func() bool { return false })
	c.change(func() { c.closed = true })
	c.giveUp()
	<-c.done
	if left := len(c.Queued()); left > 0 {
		c.report(fmt.Sprintf("--on-alert has not taken the last %s, because the run ended; "+
			"with --state, the next run tries again", text.Count(left, "alert")))
	}
}

// try runs the command once, and reports what it has said.
func (c *Command) try(ctx context.Context, a Alert) error {
	ctx, cancel := context.WithTimeout(ctx, c.patience.Timeout)
	defer cancel()
	stdin, err := filledPipe(text.JSON(a, ""))
	if err != nil {
		return fmt.Errorf("could not start for %s (%s): %w", a.Rule, a.State, err)
	}
	defer stdin.Close()
	var out prefixWriter
	cmd := shell(ctx, c.line)
	cmd.Stdin = stdin
	cmd.Stdout = &out
	cmd.Stderr = &out
	cmd.WaitDelay = time.Second // for a child that outlives the command and holds its output open
	err = cmd.Run()
	said := strings.Join(strings.Fields(string(out)), " ")
	if said != "" {
		said = ": " + said
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return fmt.Errorf("timed out after %s for %s (%s)%s", c.patience.Timeout, a.Rule, a.State, said)
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return fmt.Errorf("failed for %s (%s): %w%s", a.Rule, a.State, err, said)
	case said != "":
		c.report("--on-alert said" + said)
	}
	return nil
}

// filledPipe returns a pipe that has some data in it already. A command outlives a run that is killed, and would have
// no input if that were written after its start. What does not fit the pipe follows as the command reads.
func filledPipe(data []byte) (*os.File, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	written := make(chan struct{})
	go func() {
		defer close(written)
		defer w.Close()
		_, _ = w.Write(data) // a command need not read its input
	}()
	const untilFull = 100 * time.Millisecond
	select {
	case <-written:
	case <-time.After(untilFull):
	}
	return r, nil
}

// A prefixWriter keeps the first keptBytes of what is written to it.
type prefixWriter []byte

func (w *prefixWriter) Write(p []byte) (int, error) {
	room := keptBytes - len(*w)
	*w = append(*w, p[:min(len(p), room)]...)
	return len(p), nil
}

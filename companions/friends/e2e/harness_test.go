// Package e2e tests and times the built program on real servers. A test is skipped unless its
// servers' addresses are in the environment; "./servers run go test" starts them and sets it.
package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// patience is how long a condition may take to come true, on the busiest of machines.
const patience = 4 * time.Minute

var binaryFolder string

func TestMain(m *testing.M) {
	var err error
	binaryFolder, err = os.MkdirTemp("", "friends-e2e-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(binaryFolder) }()
	m.Run()
}

var build = sync.OnceValue(func() error {
	if output, err := exec.Command("go", "build", "-o", binaryFolder, "..").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
})

func binary(t testing.TB) string {
	must(t, build())
	return filepath.Join(binaryFolder, "friends")
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func setting(t testing.TB, variable string) string {
	t.Helper()
	value := os.Getenv(variable)
	if value == "" {
		t.Skipf("$%s is not set; see e2e/servers", variable)
	}
	return value
}

// run returns a command's standard output, and fails the test if the command fails.
func run(t testing.TB, name string, args ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), name, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		t.Fatalf("%s %s: %v\n%s", name, args[0], err, exit.Stderr)
	}
	must(t, err)
	return string(output)
}

// runToFailure returns all that a command prints, and fails the test unless it exits with 1.
func runToFailure(t testing.TB, name string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), name, args...)
	output, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != 1 {
		t.Fatalf("%s %s: got %v, want exit 1\n%s", name, args[0], err, output)
	}
	return string(output)
}

func eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// A daemon is a program that runs until it is stopped, or the test ends.
type daemon struct {
	t       testing.TB
	cmd     *exec.Cmd
	logFile string
	done    chan struct{}
}

func start(t testing.TB, name string, args ...string) *daemon {
	t.Helper()
	d := &daemon{
		t:       t,
		cmd:     exec.Command(name, args...),
		logFile: filepath.Join(t.TempDir(), "log"),
		done:    make(chan struct{}),
	}
	log, err := os.Create(d.logFile)
	must(t, err)
	defer log.Close()
	d.cmd.Stdout, d.cmd.Stderr = log, log
	must(t, d.cmd.Start())
	go func() {
		_ = d.cmd.Wait() // stop looks at the outcome.
		close(d.done)
	}()
	t.Cleanup(func() {
		if t.Failed() && !d.exited() {
			text := d.log()
			t.Logf("%s ends its log with:\n%s", d.cmd, text[max(0, len(text)-2000):])
		}
		d.kill()
		if text := d.log(); strings.Contains(text, "DATA RACE") {
			t.Errorf("%s has a race:\n%s", d.cmd, text)
		}
	})
	return d
}

// startParent is start for a program with children, which it must get the chance to stop.
func startParent(t testing.TB, name string, args ...string) *daemon {
	t.Helper()
	d := start(t, name, args...)
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("%s logged:\n%s", d.cmd, d.log())
		}
		if !d.exited() {
			d.stop()
		}
	})
	return d
}

func (d *daemon) log() string {
	text, err := os.ReadFile(d.logFile)
	must(d.t, err)
	return string(text)
}

func (d *daemon) exited() bool {
	select {
	case <-d.done:
		return true
	default:
		return false
	}
}

func (d *daemon) mustRun() {
	d.t.Helper()
	if d.exited() {
		d.t.Fatalf("%s exited:\n%s", d.cmd, d.log())
	}
}

// await returns the last group of a pattern, once the log has it.
func (d *daemon) await(pattern string) string {
	d.t.Helper()
	var match []string
	wanted := regexp.MustCompile(pattern)
	eventually(d.t, "the log has "+pattern, func() bool {
		d.mustRun()
		match = wanted.FindStringSubmatch(d.log())
		return match != nil
	})
	return match[len(match)-1]
}

// address returns where a server listens, once it does.
func (d *daemon) address() string { return d.await(`address=(\S+)\n`) }

// metric returns the value of a series, for a daemon started with --metrics.
func (d *daemon) metric(series string) float64 {
	d.t.Helper()
	response, err := http.Get(d.await(`url=(\S+)\n`))
	must(d.t, err)
	page, err := io.ReadAll(response.Body)
	must(d.t, errors.Join(err, response.Body.Close()))
	for line := range bytes.Lines(page) {
		if text, found := strings.CutPrefix(string(line), series+" "); found {
			value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
			must(d.t, err)
			return value
		}
	}
	return 0
}

func (d *daemon) awaitMetric(series string, atLeast float64) {
	d.t.Helper()
	eventually(d.t, fmt.Sprint(series, " is ", atLeast), func() bool { return d.metric(series) >= atLeast })
}

func (d *daemon) kill() {
	_ = d.cmd.Process.Kill() // It may have exited already.
	<-d.done
}

// stop asks for a graceful stop, and expects a clean exit.
func (d *daemon) stop() {
	d.t.Helper()
	must(d.t, d.cmd.Process.Signal(syscall.SIGTERM))
	eventually(d.t, "it has stopped", d.exited)
	if !d.cmd.ProcessState.Success() {
		d.t.Fatalf("%s: %s\n%s", d.cmd, d.cmd.ProcessState, d.log())
	}
}

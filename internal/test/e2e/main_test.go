//go:build unix

package e2e

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	_ "paygraph/internal/cli" // so that go test does not reuse results after the program has changed
	"paygraph/internal/test/fixture"
)

const root = "../../.."

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "paygraph")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary = filepath.Join(dir, "paygraph")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, root).CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	// Under the race detector, every exit would wait for a second.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0 halt_on_error=1"); err != nil {
		log.Panic(err)
	}
	if signal.Ignored(syscall.SIGHUP) { // as under nohup, and then each process would inherit that
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	m.Run()
}

// A result is what a command that has ended left behind.
type result struct {
	stdout, stderr string
	code           int
}

// finish runs a command to its end, whatever its exit code.
func finish(t testing.TB, cmd *exec.Cmd) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return result{stdout: stdout.String(), stderr: stderr.String(), code: cmd.ProcessState.ExitCode()}
}

// A folder is where one test's commands run.
type folder string

func newFolder(t testing.TB) folder { return folder(t.TempDir()) }

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

func (f folder) command(args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Dir = string(f)
	return cmd
}

// run runs paygraph, which must succeed.
func (f folder) run(t testing.TB, args ...string) result {
	t.Helper()
	r := finish(t, f.command(args...))
	if r.code != 0 {
		t.Fatalf("paygraph %s: exit %d\n%s", strings.Join(args, " "), r.code, r.stderr)
	}
	return r
}

// await waits until a file has all of the words.
func (f folder) await(t testing.TB, name string, words ...string) {
	t.Helper()
	fixture.Eventually(t, func() string { return fixture.Lacks(fixture.Read(t, f.path(name)), words...) })
}

// awaitMedians waits until the file "medians" holds just the text.
func (f folder) awaitMedians(t testing.TB, want string) {
	t.Helper()
	fixture.Eventually(t, func() string { return difference("medians", fixture.Read(t, f.path("medians")), want) })
}

// difference says where two texts begin to differ, or returns "" if they are equal.
func difference(name, got, want string) string {
	if got == want {
		return ""
	}
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	return fmt.Sprintf("%s has %d bytes, want %d; from byte %d it has %.80q, want %.80q",
		name, len(got), len(want), at, got[at:], want[at:])
}

// A process is a paygraph that runs beside its test.
type process struct {
	*exec.Cmd
	exited chan struct{}
}

func background(t testing.TB, cmd *exec.Cmd) *process {
	t.Helper()
	fixture.Must(t, cmd.Start())
	p := &process{cmd, make(chan struct{})}
	go func() {
		_ = cmd.Wait() // ProcessState has it all
		close(p.exited)
	}()
	t.Cleanup(func() { p.end(t, syscall.SIGKILL) })
	return p
}

// start runs paygraph with its messages in the file "log".
func (f folder) start(t testing.TB, args ...string) *process {
	t.Helper()
	messages, err := os.OpenFile(f.path("log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	fixture.Must(t, err)
	defer messages.Close()
	cmd := f.command(args...)
	cmd.Stderr = messages
	return background(t, cmd)
}

// wait returns the exit code, which is -1 if a signal killed the process.
func (p *process) wait(t testing.TB) int {
	t.Helper()
	fixture.Eventually(t, func() string {
		select {
		case <-p.exited:
			return ""
		default:
			return "paygraph did not exit"
		}
	})
	return p.ProcessState.ExitCode()
}

func (p *process) end(t testing.TB, signal syscall.Signal) int {
	t.Helper()
	_ = p.Process.Signal(signal) // it may have ended
	return p.wait(t)
}

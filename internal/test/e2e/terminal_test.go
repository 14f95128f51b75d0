//go:build unix

package e2e

import (
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"paygraph/internal/test/fixture"
)

// The keys that are not characters.
const (
	left  = "\x1b[D"
	right = "\x1b[C"
	down  = "\x1b[B"
	enter = "\r"
	esc   = "\x1b"
	tab   = "\t"
	ctrlC = "\x03"
)

// A terminal runs paygraph in a pseudo-terminal. It draws what it is sent, and answers no query.
type terminal struct {
	*process
	master, slave *os.File
	cooked        term.State

	mu       sync.Mutex
	emulator *vt.Emulator
	raw      []byte
	drawn    string // the screen, or "" if it has changed since
}

func inTerminal(t testing.TB, cmd *exec.Cmd) *terminal {
	const width, height = 120, 40
	t.Helper()
	master, slave, err := pty.Open()
	fixture.Must(t, err)
	cooked, err := term.GetState(master.Fd())
	fixture.Must(t, err)
	tt := &terminal{master: master, slave: slave, cooked: *cooked, emulator: vt.NewEmulator(width, height)}
	tt.resize(t, width, height)
	go func() { _, _ = io.Copy(io.Discard, tt.emulator) }() // its answers
	go func() { _, _ = io.Copy(tt, master) }()
	t.Cleanup(func() {
		slave.Close()
		master.Close()
	})

	if cmd.Stdin == nil {
		cmd.Stdin = slave
	}
	cmd.Stdout = slave
	cmd.Stderr = slave
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
	// With CI set, the libraries would take any terminal for none.
	cmd.Env = slices.Concat(os.Environ(), []string{"TERM=xterm-256color", "CI=", "NO_COLOR="}, cmd.Env)
	tt.process = background(t, cmd)
	return tt
}

// dashboard runs paygraph in a terminal.
func (f folder) dashboard(t testing.TB, args ...string) *terminal {
	t.Helper()
	return inTerminal(t, f.command(args...))
}

func (tt *terminal) Write(p []byte) (int, error) {
	tt.mu.Lock()
	defer tt.mu.Unlock()
	tt.raw = append(tt.raw, p...)
	tt.drawn = ""
	return tt.emulator.Write(p)
}

func (tt *terminal) resize(t testing.TB, width, height int) {
	tt.mu.Lock()
	defer tt.mu.Unlock()
	tt.emulator.Resize(width, height)
	tt.drawn = ""
	fixture.Must(t, pty.Setsize(tt.master, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
}

func (tt *terminal) screen() string {
	tt.mu.Lock()
	defer tt.mu.Unlock()
	if tt.drawn == "" {
		tt.drawn = tt.emulator.String()
	}
	return tt.drawn
}

// sent returns every byte that the terminal got.
func (tt *terminal) sent() string {
	tt.mu.Lock()
	defer tt.mu.Unlock()
	return string(tt.raw)
}

// shows waits until the words are on the screen together.
func (tt *terminal) shows(t testing.TB, words ...string) {
	t.Helper()
	fixture.Eventually(t, func() string { return fixture.Lacks(tt.screen(), words...) })
}

// press types keys, and waits for the words that they must bring up.
func (tt *terminal) press(t testing.TB, keys string, words ...string) {
	t.Helper()
	_, err := tt.master.WriteString(keys)
	fixture.Must(t, err)
	tt.shows(t, words...)
}

// restored waits until paygraph has exited with the code, and left the terminal as it found it.
func (tt *terminal) restored(t testing.TB, want int) {
	t.Helper()
	if code := tt.wait(t); code != want {
		t.Errorf("exit %d, want %d:\n%s", code, want, tt.screen())
	}
	if now, err := term.GetState(tt.master.Fd()); err != nil || *now != tt.cooked {
		t.Errorf("the terminal is still raw (%v)", err)
	}
	fixture.Eventually(t, func() string {
		sent := tt.sent()
		inAlternateScreen := strings.LastIndex(sent, "\x1b[?1049h") > strings.LastIndex(sent, "\x1b[?1049l")
		cursorIsHidden := strings.LastIndex(sent, "\x1b[?25l") > strings.LastIndex(sent, "\x1b[?25h")
		if inAlternateScreen || cursorIsHidden {
			return "the alternate screen is still on, or the cursor hidden"
		}
		return ""
	})
}

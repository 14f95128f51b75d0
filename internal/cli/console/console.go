// Package console writes messages and a progress bar to standard error.
package console

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/dustin/go-humanize"

	"paygraph/internal/text"
)

var (
	mu       sync.Mutex
	barShown bool // the progress bar is on the screen
)

// Print writes lines, and escapes anything in them that a terminal would obey. Any goroutine may call it.
func Print(lines ...string) {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(text.Printable(line) + "\n")
	}
	write(b.String(), false)
}

// Say writes one message under the program's name.
func Say(message string) { Print("paygraph: " + message) }

func write(s string, isBar bool) {
	mu.Lock()
	defer mu.Unlock()
	if barShown {
		s = "\r" + ansi.EraseLineRight + s
	}
	barShown = isBar
	_, _ = os.Stderr.WriteString(s) // there is nowhere else to complain
}

// A Progress is how far a run has come.
type Progress struct {
	Lines        int64
	Done, Behind int64 // bytes; nothing is known to be behind in a pipe
	Idle         bool  // a follower has caught up
}

// ShowProgress draws a bar until stop is called. The bar appears only once the run
// has taken a while, and only if standard error is a terminal.
func ShowProgress(progress func() Progress) (stop func()) {
	if !term.IsTerminal(os.Stderr.Fd()) || os.Getenv("TERM") == "dumb" {
		return func() {}
	}
	const after, every = 500 * time.Millisecond, 100 * time.Millisecond
	began := time.Now()
	quit := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		defer write("", false)
		for wait := after; ; wait = every {
			select {
			case <-quit:
				return
			case <-time.After(wait):
			}
			p := progress()
			if p.Idle {
				return
			}
			write(ansi.Truncate(p.line(time.Since(began)), screenWidth()-1, ""), true)
		}
	})
	return func() {
		close(quit)
		drawing.Wait()
	}
}

func screenWidth() int {
	width, _, err := term.GetSize(os.Stderr.Fd())
	if err != nil || width <= 0 {
		return 80
	}
	return width
}

func (p Progress) line(elapsed time.Duration) string {
	rate := humanize.SIWithDigits(float64(p.Lines)/elapsed.Seconds(), 1, "lines/s")
	if p.Behind == 0 || p.Done == 0 {
		return text.Count(p.Lines, "line") + "  " + rate
	}
	const cells = 24
	share := float64(p.Done) / float64(p.Done+p.Behind)
	left := time.Duration(float64(elapsed) * (1 - share) / share)
	full := int(share * cells)
	bar := strings.Repeat("█", full) + strings.Repeat("░", cells-full)
	leftRoundedUp := text.Duration(left + time.Second - 1)
	return fmt.Sprintf("%s %3d%%  %s  %s left", bar, int(100*share), rate, leftRoundedUp)
}

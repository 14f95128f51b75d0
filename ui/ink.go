package ui

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"paygraph/internal/text"
)

// An ink styles text. Words are in the terminal's own foreground, which is readable on any
// background; its 16 colours are for lines and signs, and never the only signal.
type ink func(string) string

// inkOf asks a style for its escape sequences only once.
// Rendering each cell through the style would be half the cost of a frame.
func inkOf(style lipgloss.Style) ink {
	// It waits for the first use, because the sequences depend on the terminal.
	around := sync.OnceValues(func() (string, string) {
		on, off, _ := strings.Cut(style.Render("*"), "*")
		return on, off
	})
	return func(s string) string {
		on, off := around()
		return on + s + off
	}
}

func colour(c lipgloss.ANSIColor) lipgloss.Style { return lipgloss.NewStyle().Foreground(c) }

var (
	plain    = inkOf(lipgloss.NewStyle())
	bold     = inkOf(lipgloss.NewStyle().Bold(true))
	faint    = inkOf(lipgloss.NewStyle().Faint(true))
	reversed = inkOf(lipgloss.NewStyle().Reverse(true))
	bad      = inkOf(colour(1).Bold(true))
	alarm    = inkOf(colour(1).Bold(true).Reverse(true))
	good     = inkOf(colour(2))
	wary     = inkOf(colour(3))
	marked   = inkOf(colour(5))
	data     = inkOf(colour(6))
)

// clean makes text from the input safe to draw, and certain in width. Terminals disagree on the
// width of an emoji that is made of several, so only the first of those is drawn.
func clean(s string) string {
	if isPlain(s) {
		return s
	}
	return cleanAll(text.Clip(s, 2000))
}

// cleanAll is [clean] without a limit on the length.
func cleanAll(s string) string {
	var b strings.Builder
	s = text.Printable(s)
	for s != "" {
		cluster, width := ansi.FirstGraphemeCluster(s, ansi.GraphemeWidth)
		s = s[len(cluster):]
		widthApart := 0
		for _, r := range cluster {
			widthApart += ansi.StringWidth(string(r))
		}
		if width != widthApart {
			first, _ := utf8.DecodeRuneInString(cluster)
			cluster = string(first)
		}
		b.WriteString(cluster)
	}
	return b.String()
}

// isPlain reports whether a text has only printable ASCII and the dashboard's own arrows, which are one cell wide.
func isPlain(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return (r < ' ' || r > '~') && r != '→' && r != '↔' })
}

// widthOf returns the cells that a text takes.
func widthOf(s string) int {
	if isPlain(s) {
		return utf8.RuneCountInString(s)
	}
	return ansi.StringWidth(s)
}

func spaces(n int) string { return strings.Repeat(" ", max(0, n)) }

// fit cuts or pads a line to a width.
func fit(s string, width int) string {
	w := widthOf(s)
	if w > width {
		s = ansi.Truncate(s, width, "…")
		w = ansi.StringWidth(s)
	}
	return s + spaces(width-w)
}

// firstFit returns the first of some wordings that fits, or else the last.
func firstFit(width int, wordings ...string) string {
	for _, s := range wordings {
		if ansi.StringWidth(s) <= width {
			return s
		}
	}
	return wordings[len(wordings)-1]
}

// A part is a piece of a line. When room is short, the parts of the highest rank are dropped first.
type part struct {
	rank int
	text string
}

// joinFit joins the parts that fit, in their order. Those of rank zero always stay.
func joinFit(width int, between string, parts ...part) string {
	for limit := len(parts); ; limit-- {
		var kept []string
		for _, p := range parts {
			if p.rank <= limit && p.text != "" {
				kept = append(kept, p.text)
			}
		}
		line := strings.Join(kept, between)
		if limit == 0 || ansi.StringWidth(line) <= width {
			return line
		}
	}
}

func wrap(s string, width int) []string {
	return strings.Split(ansi.Wrap(s, max(1, width), ""), "\n")
}

// bar draws a share of a width. Anything above zero shows.
func bar(share float64, width int) string {
	cells := int(share*float64(width) + 0.5)
	if cells == 0 && share > 0 && width > 0 {
		return "▏"
	}
	return strings.Repeat("▆", cells)
}

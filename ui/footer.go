package ui

import (
	"time"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/x/ansi"
)

// A flash is a message that stands in the footer until the next key, or for a while.
type flash struct {
	text string
	at   time.Time
}

const flashFor = 10 * time.Second

func (m *model) say(text string) { m.flash = flash{text, m.now()} }

// footer returns the last line: a prompt, the search, a message, or the keys that matter now.
func (m *model) footer() string {
	var line string
	switch {
	case m.prompt != nil:
		line = m.prompt.line(m.width)
	case m.search.typing():
		line = m.searchLine()
	case m.flash.text != "" && m.now().Sub(m.flash.at) < flashFor:
		line = m.flashLine()
	default:
		line = " " + joinFit(m.width-1, spaces(2+m.width/120), m.keyHints()...)
	}
	return fit(line, m.width)
}

func (m *model) searchLine() string {
	advice := "text or a regular expression; ! inverts"
	if err := m.search.filter().Fault(); err != nil {
		advice = "taken as plain text: " + err.Error()
	}
	return joinFit(m.width, "   ",
		part{0, m.search.input.View()},
		part{1, faint(advice)},
		keyHint(2, keyOpen, "open"),
		keyHint(4, keyPanel, "keep the filter"),
		keyHint(3, keyBack, "cancel"))
}

// flashLine cuts a long message at its start, because the end of a path matters most.
func (m *model) flashLine() string {
	message := clean(m.flash.text)
	if over := ansi.StringWidth(message) - m.width + 2; over > 0 {
		message = ansi.TruncateLeft(message, over+1, "…")
	}
	return " " + bold(message)
}

func keyHint(rank int, k key.Binding, does string) part {
	return part{rank, bold(k.Help().Key) + " " + faint(does)}
}

// keyHints returns the keys that matter now, ranked for a footer that has no room for them all.
func (m *model) keyHints() (hints []part) {
	filter := m.search.filter()
	switch {
	case m.page != nil || m.full:
		hints = append(hints, keyHint(1, keyBack, "close"))
	case filter != "":
		hints = append(hints, keyHint(1, keyBack, "clear /"+ansi.Truncate(clean(string(filter)), 20, "…")))
	}
	switch {
	case m.past != nil:
		hints = append(hints, keyHint(1, keyLive, "live"))
	case m.held && m.replaying():
		hints = append(hints, keyHint(3, keyPause, "play"))
	default:
		hints = append(hints, keyHint(3, keyPause, "pause"))
	}
	if m.replaying() {
		hints = append(hints, keyHint(4, keySpeed, "speed"), keyHint(4, keyStep, "step"))
	}
	return append(hints,
		keyHint(4, keySecond, "rewind"),
		keyHint(9, keyMove, "moves"),
		keyHint(12, keyGo, "go to"),
		keyHint(7, keyZoom, "zoom"),
		keyHint(11, keyMetric, "metric"),
		keyHint(6, keyFind, "find"),
		keyHint(7, keySort, "sort"),
		keyHint(5, keyPanel, "panel"),
		keyHint(11, keyFull, "fill"),
		keyHint(8, keyOpen, "open"),
		keyHint(10, keyExport, "export"),
		keyHint(0, keyHelp, "help"),
		keyHint(2, keyQuit, "quit"),
	)
}

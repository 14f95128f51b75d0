package ui

import (
	"time"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/x/ansi"

	"paygraph/internal/query"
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
	case len(m.trail) > 0:
		hints = append(hints, keyHint(1, keyBack, "back"))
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
	hints = append(hints, keyHint(4, keySecond, "rewind"))
	hints = append(hints, m.ownHints()...)
	return append(hints, keyHint(0, keyHelp, "help"), keyHint(2, keyQuit, "quit"))
}

// ownHints returns the keys of the page that is open, or else those of the panels.
func (m *model) ownHints() []part {
	switch p := m.page.(type) {
	case *tracePage:
		return []part{
			keyHint(1, keyHops, "hops"),
			keyHint(2, keyOpen, "follow"),
			keyHint(5, keyPayments, "payments"),
			keyHint(6, keyCopy, "copy"),
			keyHint(2, keyExport, "report"),
		}
	case *userPage:
		return []part{
			keyHint(1, keyTrace, "trace "+cutName(clean(query.Label(p.name)), 16)),
			keyHint(2, keyOpen, "open"),
			keyHint(6, keyCopy, "copy"),
			keyHint(5, keyExport, "report"),
		}
	case *recordPage:
		return []part{keyHint(1, keyCopy, "copy")}
	case helpPage:
		return []part{keyHint(1, keyScroll, "scroll")}
	case nil:
		return panelHints()
	}
	return []part{keyHint(3, keyOpen, "open"), keyHint(3, keyTrace, "trace"), keyHint(5, keyScroll, "choose")}
}

func panelHints() []part {
	return []part{
		keyHint(11, keyMove, "moves"),
		keyHint(14, keyGo, "go to"),
		keyHint(9, keyZoom, "zoom"),
		keyHint(13, keyMetric, "metric"),
		keyHint(6, keyFind, "find"),
		keyHint(8, keySort, "sort"),
		keyHint(5, keyPanel, "panel"),
		keyHint(13, keyFull, "fill"),
		keyHint(10, keyOpen, "open"),
		keyHint(7, keyTrace, "trace"),
		keyHint(12, keyExport, "export"),
	}
}

package ui

import (
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"paygraph/engine"
	"paygraph/internal/query"
)

func bind(label, does string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(label, does))
}

// These drive the dispatch and the help page both.
var (
	keyPause    = bind("space", "pause the screen, or go on", " ")
	keySecond   = bind("← →", "one second back or on", "left", "right")
	keyLeap     = bind("shift+← →", "a tenth of the chart; also H and L", "shift+left", "shift+right", "H", "L")
	keyMove     = bind("[ ]", "the median's move before or after", "[", "]")
	keyGreatest = bind("G", "the greatest moves so far", "G")
	keyGo       = bind("g", "go to a line, a time, or -5m or +1h from here", "g")
	keyLive     = bind("l", "back to live", "l")
	keyZoom     = bind("+ -", "zoom in to a minute, or out to the whole run", "+", "=", "-", "_")
	keyMetric   = bind("m", "chart the next figure, such as rate; M the one before", "m", "M")

	keyPanel  = bind("tab", "the next panel; shift+tab the one before", "tab", "shift+tab")
	keyNumber = bindDigits()
	keyFull   = bind("f", "fill the screen with the panel", "f")
	keyScroll = bind("↑ ↓", "choose a row; also j, k, page keys, home, end",
		"up", "down", "k", "j", "pgup", "pgdown", "home", "end")
	keyOpen = bind("enter", "open the row: its user, moment or record", "enter")
	keyFind = bind("/", "filter by text or a regular expression; ! inverts it", "/")
	keySort = bind("s", "sort the top users another way, or the findings", "s")
	keyCopy = bind("y", "copy the chosen name or record", "y")
	keyBack = bind("esc", "go back a page, clear the filter, or go back to live", "esc")

	keyTrace    = bind("t", "trace the chosen user's money, both ways", "t")
	keyHops     = bind("+ -", "in a trace: one hop more, or one less", keyZoom.Keys()...)
	keyPayments = bind("p", "list the chosen user's payments", "p")

	keySpeed = bind("< >", "half or twice the speed", "<", ">")
	keyStep  = bind(".", "one payment", ".")

	keyExport  = bind("e", "save this moment: as text, a report or a graph", "e")
	keyHelp    = bind("?", "these keys", "?")
	keySuspend = bind("ctrl+z", "suspend", "ctrl+z")
	keyQuit    = bind("q", "quit; also ctrl+c", "q", "ctrl+c")
)

// bindDigits returns the keys that choose a panel.
func bindDigits() key.Binding {
	var digits, hints []string
	for _, p := range panels {
		digits = append(digits, p.digit)
		if p.hint != "" {
			hints = append(hints, p.digit+" "+p.hint)
		}
	}
	does := "that panel; " + strings.Replace(strings.Join(hints, ", "), " ", " is ", 1)
	return bind("1-"+digits[len(digits)-1], does, digits...)
}

// typed handles a message of keys. A terminal may deliver the characters of a fast typist together,
// and each is then a key of its own.
func (m *model) typed(k tea.KeyMsg) tea.Cmd {
	if k.Type != tea.KeyRunes || k.Paste || k.Alt {
		return m.pressed(k)
	}
	var cmds []tea.Cmd
	for _, r := range k.Runes {
		cmds = append(cmds, m.pressed(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}))
	}
	return tea.Batch(cmds...)
}

// pressed handles one key. A prompt or the search takes any key but ctrl+z and ctrl+c.
func (m *model) pressed(k tea.KeyMsg) tea.Cmd {
	m.flash = flash{}
	trace, inTrace := m.page.(*tracePage)
	switch {
	case key.Matches(k, keySuspend):
		return tea.Suspend
	case m.prompt != nil && k.Type != tea.KeyCtrlC:
		return m.prompt.key(m, k)
	case m.search.typing() && k.Type != tea.KeyCtrlC:
		m.searchKey(k)
	case key.Matches(k, keyQuit):
		return tea.Quit
	case key.Matches(k, keyExport):
		m.prompt = m.newExportMenu()
	case key.Matches(k, keyGo):
		m.prompt = newGoPrompt()
	case key.Matches(k, keyCopy):
		return m.copyChosen()
	case inTrace && key.Matches(k, keyHops):
		trace.changeHops(k.String() == "+" || k.String() == "=")
	default:
		m.timeKey(k)
		m.panelKey(k)
	}
	return nil
}

// timeKey handles the keys that move through time or change the chart.
func (m *model) timeKey(k tea.KeyMsg) {
	name := k.String()
	switch {
	case key.Matches(k, keyPause):
		m.togglePause()
	case key.Matches(k, keyLive):
		m.goLive()
	case key.Matches(k, keySecond):
		m.move(signed(engine.Time(1), name == "right"))
	case key.Matches(k, keyLeap):
		m.move(signed(m.scene().span()/10, name == "shift+right" || name == "L"))
	case key.Matches(k, keyMove):
		m.jump(name == "]")
	case key.Matches(k, keyZoom):
		m.zoom = m.scene().nextZoom(name == "-" || name == "_")
	case key.Matches(k, keyMetric):
		figures := query.FiguresOf(&m.latest.Status.Figures)
		m.figure = cycle(figures, m.figure, signed(1, name == "m"))
	case key.Matches(k, keySpeed, keyStep) && !m.replaying():
		m.say("that key is for a replay that is under way: paygraph FILE --speed 10")
	case key.Matches(k, keySpeed) && name == ">":
		m.run.Play(query.Faster)
	case key.Matches(k, keySpeed):
		m.run.Play(query.Slower)
	case key.Matches(k, keyStep):
		m.stepReplay()
	}
}

// panelKey handles the keys that choose a panel, a page or a row.
func (m *model) panelKey(k tea.KeyMsg) {
	name := k.String()
	switch {
	case key.Matches(k, keyPanel):
		m.focusOn(cycle(panels, m.focus, signed(1, name == "tab")))
	case key.Matches(k, keyNumber):
		m.focusOn(panels[slices.Index(keyNumber.Keys(), name)])
	case key.Matches(k, keyFull):
		m.full = !m.full
	case key.Matches(k, keyScroll):
		m.scrollKey(name)
	case key.Matches(k, keyOpen):
		m.openSelected()
	case key.Matches(k, keyFind):
		m.startSearch()
	case key.Matches(k, keyTrace):
		m.showTrace()
	case key.Matches(k, keyPayments):
		m.showPayments()
	case key.Matches(k, keySort):
		m.sortNext()
	case key.Matches(k, keyGreatest) && m.page != page(greatestPage{}):
		m.show(greatestPage{})
	case key.Matches(k, keyHelp) && m.page == page(helpPage{}):
		m.closePage()
	case key.Matches(k, keyHelp):
		m.show(helpPage{})
	case key.Matches(k, keyBack):
		m.back()
	}
}

func (m *model) scrollKey(name string) {
	at := m.activeSlot()
	screenful := max(1, at.inner().height-1)
	rows := map[string]int{
		"up": -1, "k": -1,
		"down": 1, "j": 1,
		"pgup":   -screenful,
		"pgdown": screenful,
		"home":   math.MinInt32,
		"end":    math.MaxInt32,
	}
	m.scroll(at, rows[name])
}

func (m *model) focusOn(p *panel) {
	m.closeAllPages()
	m.focus = p
}

// back undoes the innermost thing that the user did to the screen.
func (m *model) back() {
	switch {
	case m.page != nil:
		m.closePage()
	case m.full:
		m.full = false
	case m.search.filter() != "":
		m.clearSearch()
	default:
		m.goLive()
	}
}

// signed returns n or -n.
func signed[N int | engine.Time](n N, positive bool) N {
	if positive {
		return n
	}
	return -n
}

package ui

import (
	"strings"

	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// A goPrompt asks for a time or a line.
type goPrompt struct{ input textinput.Model }

func newGoPrompt() *goPrompt {
	p := &goPrompt{newInput(" go to ")}
	p.input.Focus()
	return p
}

func (p *goPrompt) line(width int) string {
	const examples = "a line, -5m, +1h, 03:36:05, 2016-04-07 or 2016-04-07 03:36"
	return joinFit(width, "   ", part{0, p.input.View()}, part{1, faint(examples)})
}

func (p *goPrompt) key(m *model, k tea.KeyMsg) tea.Cmd {
	switch k.Type {
	case tea.KeyEsc:
		m.prompt = nil
	case tea.KeyEnter:
		m.prompt = nil
		m.goToTyped(strings.TrimSpace(p.input.Value()))
	default:
		p.input, _ = p.input.Update(k)
	}
	return nil
}

func (m *model) goToTyped(typed string) {
	lines := m.latest.Moment.Lines()
	to := query.ParseDestination(typed, m.options.ParseTime)
	switch {
	case typed == "":
	case m.latest.Series.Len() == 0:
		m.say("there is no payment to go to yet")
	case to.Line >= 1 && to.Line <= lines:
		m.goToLine(to.Line)
	case to.Form != query.NoTime:
		t := to.From(m.scene().cursor)
		m.goTo(t)
		missedBy := t - m.past.cursor
		if missedBy < 0 || missedBy > longestPause(m.latest.Series) {
			m.say("no payment came then; this is the nearest moment that had one")
		}
	case to.Line > 0:
		m.say("the lines go from 1 to " + text.Number(lines))
	default:
		m.say(text.Quote(typed) + " is neither a line nor a time such as -5m or 2016-04-07 03:36:05")
	}
}

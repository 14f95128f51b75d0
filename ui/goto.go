package ui

import (
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"paygraph/engine"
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
	const examples = "a line, 03:36:05, 2016-04-07 or 2016-04-07 03:36"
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
	digits := strings.ReplaceAll(strings.TrimLeft(typed, "line #"), ",", "")
	line, err := strconv.ParseInt(digits, 10, 64)
	isNumber := err == nil
	t, isTime := m.parseTime(typed)
	switch {
	case typed == "":
	case m.latest.Series.Len() == 0:
		m.say("there is no payment to go to yet")
	case isNumber && line >= 1 && line <= lines:
		m.goToLine(line)
	case isTime:
		m.goTo(t)
		missedBy := t - m.past.cursor
		if missedBy < 0 || missedBy > longestPause(m.latest.Series) {
			m.say("no payment came then; this is the nearest moment that had one")
		}
	case isNumber:
		m.say("the lines go from 1 to " + text.Number(lines))
	default:
		m.say(text.Quote(typed) + " is neither a line nor a time such as 2016-04-07 03:36:05")
	}
}

// parseTime reads a typed time. A time without a date is on the day of the moment on show.
func (m *model) parseTime(typed string) (engine.Time, bool) {
	for _, layout := range []string{time.TimeOnly, "15:04"} {
		if t, err := time.Parse(layout, strings.TrimSuffix(typed, "Z")); err == nil {
			midnight := m.scene().cursor / query.Day * query.Day
			return midnight + engine.Time(3600*t.Hour()+60*t.Minute()+t.Second()), true
		}
	}
	if m.options.ParseTime == nil {
		return 0, false
	}
	return m.options.ParseTime(typed)
}

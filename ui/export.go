package ui

import (
	"fmt"
	"path/filepath"
	"slices"

	"paygraph/internal/query"

	tea "github.com/charmbracelet/bubbletea"
)

// An exportMenu asks as what to save the moment on show.
type exportMenu struct{}

type exportChoice struct{ key, does, extension string }

var exportChoices = []exportChoice{
	{"e", "text", ".txt"}, {"h", "HTML report", ".html"}, {"g", "GEXF", ".gexf"}, {"m", "GraphML", ".graphml"}, {"c", "CSV", ".csv"},
}

func (exportMenu) line(width int) string {
	parts := []part{{2, "save as"}}
	for _, choice := range exportChoices {
		parts = append(parts, part{0, bold(choice.key) + " " + faint(choice.does)})
	}
	return " " + joinFit(width-1, "  ", append(parts, part{1, bold("esc") + " " + faint("cancel")})...)
}

func (exportMenu) key(m *model, k tea.KeyMsg) tea.Cmd {
	m.prompt = nil
	i := slices.IndexFunc(exportChoices, func(c exportChoice) bool { return c.key == k.String() })
	if i < 0 && k.Type != tea.KeyEnter {
		return nil
	}
	return m.export(exportChoices[max(i, 0)].extension)
}

// export saves the moment on show in the working directory. If a user's page is open, a graph is that
// user's neighbourhood. If the cursor's moment is still on its way, it waits for that.
func (m *model) export(extension string) tea.Cmd {
	s := m.scene()
	if s.loading {
		m.past.exporting = extension
		return nil
	} else if s.paused {
		m.past.exporting = ""
	}
	if s.lost != nil {
		m.say("this moment cannot be saved: " + s.lost.Error())
		return nil
	}
	request := query.Export{Path: exportPath(s.Moment, extension), Moment: s.Moment, Chosen: s.paused}
	if page, ok := m.page.(*userPage); ok {
		request.User = page.name
	}
	m.say("saving…")
	ctx, run, now, save := m.ctx, m.run, m.now, m.options.Save
	return func() tea.Msg {
		wrote, err := save(ctx, run, request)
		if err != nil {
			return flash{err.Error(), now()}
		}
		return flash{wrote, now()}
	}
}

// exportPath returns where a moment is saved: in the working directory.
func exportPath(m *query.Moment, extension string) string {
	path := fmt.Sprintf("paygraph-%s-line%d%s", m.Clock.UTC().Format("20060102-150405"), m.Lines(), extension)
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

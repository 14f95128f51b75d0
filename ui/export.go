package ui

import (
	"fmt"
	"path/filepath"

	"paygraph/internal/query"

	tea "github.com/charmbracelet/bubbletea"
)

// An exportMenu asks as what to save the moment on show.
type exportMenu struct{}

type exportChoice struct{ key, does, extension string }

var exportChoices = []exportChoice{
	{key: "e", does: "text", extension: ".txt"},
	{key: "h", does: "HTML report", extension: ".html"},
	{key: "g", does: "GEXF", extension: ".gexf"},
	{key: "m", does: "GraphML", extension: ".graphml"},
	{key: "c", does: "CSV", extension: ".csv"},
}

func (exportMenu) line(width int) string {
	parts := []part{{2, "save as"}}
	for _, choice := range exportChoices {
		parts = append(parts, part{0, bold(choice.key) + " " + faint(choice.does)})
	}
	parts = append(parts, part{1, bold("esc") + " " + faint("cancel")})
	return " " + joinFit(width-1, "  ", parts...)
}

func (exportMenu) key(m *model, k tea.KeyMsg) tea.Cmd {
	m.prompt = nil
	if k.Type == tea.KeyEnter {
		return m.export(exportChoices[0].extension)
	}
	for _, choice := range exportChoices {
		if choice.key == k.String() {
			return m.export(choice.extension)
		}
	}
	return nil
}

// export saves the moment on show in the working directory. If a user's page is open, a graph is that
// user's neighbourhood. If the cursor's moment is still on its way, it waits for that.
func (m *model) export(extension string) tea.Cmd {
	s := m.scene()
	if s.loading {
		m.past.exporting = extension
		return nil
	}
	if s.paused {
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
	// The command runs on another goroutine, so it must not read the model.
	ctx, run := m.ctx, m.run
	now := m.now
	save := m.options.Save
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

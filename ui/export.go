package ui

import (
	"fmt"
	"path/filepath"
	"regexp"

	tea "github.com/charmbracelet/bubbletea"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// An exportMenu asks as what to save the moment on show.
type exportMenu struct {
	isCase bool // a report would be about one user
}

func (m *model) newExportMenu() exportMenu {
	user, _ := m.exportedUser()
	return exportMenu{isCase: user != ""}
}

// exportedUser returns the user whose page or trace is open, or "", and the hops of that trace.
func (m *model) exportedUser() (name string, hops int) {
	switch p := m.page.(type) {
	case *userPage:
		return p.name, 0
	case *tracePage:
		return p.name, p.hops
	}
	return "", 0
}

type exportChoice struct{ key, does, extension string }

var exportChoices = []exportChoice{
	{key: "e", does: "text", extension: ".txt"},
	{key: "h", does: "HTML report", extension: ".html"},
	{key: "g", does: "GEXF", extension: ".gexf"},
	{key: "m", does: "GraphML", extension: ".graphml"},
	{key: "c", does: "CSV", extension: ".csv"},
}

// choices returns what the menu offers. Enter takes the first.
func (menu exportMenu) choices() []exportChoice {
	if !menu.isCase {
		return exportChoices
	}
	caseReport := exportChoice{key: "h", does: "case report", extension: ".html"}
	return append([]exportChoice{caseReport, exportChoices[0]}, exportChoices[2:]...)
}

func (menu exportMenu) line(width int) string {
	parts := []part{{2, "save as"}}
	for _, choice := range menu.choices() {
		parts = append(parts, part{0, bold(choice.key) + " " + faint(choice.does)})
	}
	parts = append(parts, part{1, bold("esc") + " " + faint("cancel")})
	return " " + joinFit(width-1, "  ", parts...)
}

func (menu exportMenu) key(m *model, k tea.KeyMsg) tea.Cmd {
	m.prompt = nil
	if k.Type == tea.KeyEnter {
		return m.export(menu.choices()[0].extension)
	}
	for _, choice := range exportChoices {
		if choice.key == k.String() {
			return m.export(choice.extension)
		}
	}
	return nil
}

// export saves the moment on show in the working directory. If a user's page or trace is open, it is about
// that user. If the cursor's moment is still on its way, it waits for that.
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
	request := query.Export{Moment: s.Moment, Chosen: s.paused}
	request.User, request.Hops = m.exportedUser()
	request.Path = exportPath(request, extension)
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

// unfitForPath finds what is left out of a user's name in that of a file.
var unfitForPath = regexp.MustCompile(`[^\pL\pN]+`)

// exportPath returns where a moment is saved: in the working directory.
func exportPath(e query.Export, extension string) string {
	path := fmt.Sprintf("paygraph-%s-line%d", e.Moment.Clock.UTC().Format("20060102-150405"), e.Moment.Lines())
	if e.User != "" {
		path += "-" + unfitForPath.ReplaceAllString(text.Clip(e.User, 42), "-")
	}
	if e.Hops > 0 {
		path += fmt.Sprint("-hops", e.Hops)
	}
	path += extension
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

package ui

import (
	"context"
	"io"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"paygraph/engine"
	"paygraph/internal/query"
)

// A model is the state of the dashboard: the newest view, and what the user made of it.
type model struct {
	ctx      context.Context
	run      query.Run
	views    *subscription
	now      func() time.Time
	options  Options
	terminal io.Writer // for what is not drawn

	latest *query.View
	past   *past // nil while the screen is live
	held   bool  // a replay is stopped

	width, height int
	focus         *panel
	full          bool // the focused panel fills the screen
	selected      map[*panel]*selection
	demands       map[*panel]demand // the most that each list has asked for
	orders        orders
	figure        *query.Figure // on the chart
	zoom          engine.Time   // zero until the user has chosen one

	page   page // covers the panels, if it is not nil
	onPage selection
	trail  []visit // the pages under it
	search search
	prompt prompt // has the footer and the keys, if it is not nil
	flash  flash
}

func newModel(ctx context.Context, run query.Run, now func() time.Time) *model {
	return &model{
		ctx:      ctx,
		run:      run,
		views:    newSubscription(),
		now:      now,
		search:   newSearch(),
		figure:   query.Median,
		focus:    chartPanel,
		selected: map[*panel]*selection{},
		demands:  map[*panel]demand{},
		orders:   orders{users: byDegree},
		latest:   &query.View{Status: run.Status(), Moment: new(query.Moment)},
	}
}

// A prompt is a question in the footer.
type prompt interface {
	line(width int) string

	// key takes a key, and sets the model's prompt to nil once that has answered it.
	key(*model, tea.KeyMsg) tea.Cmd
}

// A tick redraws what depends on wall time.
type tick struct{}

func nextTick() tea.Cmd { return tea.Tick(time.Second, func(time.Time) tea.Msg { return tick{} }) }

func (m *model) Init() tea.Cmd { return nextTick() }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case *query.View:
		m.latest = msg
	case tick:
		cmd = nextTick()
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
		clear(m.demands)
	case tea.KeyMsg:
		cmd = m.typed(msg)
	case tea.MouseMsg:
		m.mouseEvent(msg)
	case momentAnswer:
		cmd = m.takeMoment(msg)
	case detailAnswer:
		msg.deliver()
	case delivery:
		msg()
	case flash:
		m.flash = msg
	}
	m.openFound()
	return m, tea.Batch(cmd, m.rewindIfNeeded(), m.askIfNeeded(), m.detailIfNeeded())
}

func (m *model) View() string {
	if m.width <= 0 || m.height <= 0 {
		return ""
	}
	s := m.scene()
	screen := s.header(m.width, m.height)
	for _, row := range m.layout(s, len(screen)) {
		lines := make([]string, row[0].height)
		for _, slot := range row {
			for i, line := range m.draw(s, slot) {
				lines[i] += line
			}
		}
		screen = append(screen, lines...)
	}
	if len(screen) < m.height {
		screen = append(screen, make([]string, m.height-len(screen)-1)...)
		screen = append(screen, m.footer())
	}
	return strings.Join(screen, "\n")
}

// draw returns the lines of a slot, border included.
func (m *model) draw(s *scene, at slot) []string {
	c := m.content(s, at)
	return c.box(at.size, *m.selection(at.panel), at.panel == m.active())
}

// active returns what the keys act on.
func (m *model) active() *panel {
	if m.page != nil {
		return pagePanel
	}
	return m.focus
}

func (m *model) selection(p *panel) *selection {
	if p == pagePanel {
		return &m.onPage
	}
	if m.selected[p] == nil {
		m.selected[p] = new(selection)
	}
	return m.selected[p]
}

func (m *model) content(s *scene, at slot) content {
	if at.content != nil {
		return *at.content
	}
	if at.panel == pagePanel {
		return m.page.content(s, at.inner())
	}
	return at.panel.content(s, at.inner())
}

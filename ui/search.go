package ui

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"paygraph/engine"
	"paygraph/internal/query"
)

// A search filters the lists as it is typed, and opens the user that it finds at enter.
type search struct {
	input   textinput.Model
	opening bool // enter was pressed, and the users that match may not have come yet
}

func newSearch() search { return search{input: newInput(" /")} }

func newInput(prompt string) textinput.Model {
	input := textinput.New()
	input.Prompt, input.CharLimit = prompt, 200
	input.Cursor.SetMode(cursor.CursorStatic)
	input.KeyMap.Paste.Unbind() // it would run a clipboard program; the terminal's own paste works
	return input
}

func (s *search) typing() bool { return s.input.Focused() }

func (s *search) filter() query.Filter {
	return query.Filter(query.Unlabel(strings.TrimSpace(s.input.Value())))
}

func (m *model) startSearch() {
	m.focusOn(topPanel)
	m.clearSearch()
	m.search.input.Focus()
}

func (m *model) clearSearch() {
	m.search.input.Reset()
	m.search.input.Blur()
	m.filterChanged()
}

func (m *model) filterChanged() {
	clear(m.selected)
	m.search.opening = false
	m.views.setFilter(m.search.filter())
}

func (m *model) searchKey(k tea.KeyMsg) {
	switch k.Type {
	case tea.KeyEsc:
		m.clearSearch()
	case tea.KeyEnter:
		m.search.input.Blur()
		m.search.opening = m.search.filter() != ""
	case tea.KeyTab: // keeps the filter, and opens no one
		m.search.input.Blur()
	case tea.KeyUp, tea.KeyDown:
		m.scrollKey(k.String())
	default:
		before := m.search.filter()
		m.search.input, _ = m.search.input.Update(k)
		if m.search.filter() != before {
			m.filterChanged()
		}
	}
}

// openFound opens the chosen user, or else the best match, once the matches are known.
func (m *model) openFound() {
	if !m.search.opening {
		return
	}
	s := m.scene()
	answered := s.Filter
	if m.past != nil {
		answered = m.past.shown.Filter
	}
	if answered != s.filter {
		return
	}
	m.search.opening = false
	name := m.selection(topPanel).key
	if name == "" {
		name = bestMatch(s.ByDegree, s.filter)
	}
	if name == "" {
		m.say("no user in the window matches /" + string(s.filter) + "; esc clears it")
		return
	}
	m.follow(link{user: name})
}

// bestMatch returns the user whose whole name is the filter, or else the first whom it matches, or else "".
func bestMatch(users []engine.User, filter query.Filter) (name string) {
	for _, u := range users {
		if u.Name == string(filter) {
			return u.Name
		}
		isFirstMatch := name == "" && filter.Matches(u.Name)
		if isFirstMatch || filter.IsAllOf(u.Name) {
			name = u.Name
		}
	}
	return name
}

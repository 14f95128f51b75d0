package ui

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"paygraph/internal/query"
)

// A search filters the lists as it is typed, and opens the user that it finds at enter.
type search struct {
	input   textinput.Model
	matches func(texts ...string) bool // the filter, compiled
	opening bool                       // enter was pressed, and the users that match may not have come yet
}

func newSearch() search {
	return search{input: newInput(" /"), matches: query.Filter("").RowMatcher()}
}

func newInput(prompt string) textinput.Model {
	input := textinput.New()
	input.Prompt = prompt
	input.CharLimit = 200
	input.Cursor.SetMode(cursor.CursorStatic)
	input.KeyMap.Paste.Unbind() // it would run a clipboard program; the terminal's own paste works
	return input
}

func (s *search) typing() bool { return s.input.Focused() }

func (s *search) filter() query.Filter {
	typed := strings.TrimSpace(s.input.Value())
	if pattern, isInverted := strings.CutPrefix(typed, "!"); isInverted {
		return query.Filter("!" + query.Unlabel(pattern))
	}
	return query.Filter(query.Unlabel(typed))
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
	m.search.matches = m.search.filter().RowMatcher()
	m.views.setListing(m.listing())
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

// openFound opens the chosen user, or else the best match, once the matches are known. An inverted filter has no best.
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
	if name == "" && s.filter.IsInverted() {
		return
	}
	if name == "" {
		name = s.bestMatch()
	}
	if name == "" {
		m.focusOnMatches(s)
		return
	}
	m.follow(link{user: name})
}

// focusOnMatches chooses the first list in which the filter has left a row.
func (m *model) focusOnMatches(s *scene) {
	for _, p := range []*panel{topPanel, findingsPanel, ignoredPanel, whyPanel, evictedPanel} {
		if len(p.list(s).rows) > 0 {
			m.focusOn(p)
			return
		}
	}
	m.say("nothing matches /" + string(s.filter) + "; esc clears it")
}

// bestMatch returns the user whose whole name is the filter, or else the first whom it matches, or else "".
func (s *scene) bestMatch() (name string) {
	for _, u := range s.ByDegree {
		if u.Name == string(s.filter) {
			return u.Name
		}
		isFirstMatch := name == "" && s.matches(u.Name)
		if isFirstMatch || s.filter.IsAllOf(u.Name) {
			name = u.Name
		}
	}
	return name
}

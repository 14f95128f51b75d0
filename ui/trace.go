package ui

import (
	"context"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// A tracePage shows where a user's money came from and where it went, as two trees.
type tracePage struct {
	name             string
	hops             int
	inquiry[content] // a trace may be large, so it is turned into rows once, and not for each frame
}

// showTrace opens the trace of the user whom the screen is about.
func (m *model) showTrace() {
	user, ok := m.goToSubject()
	if !ok {
		return
	}
	hops := query.DefaultHops
	if p, ok := m.page.(*tracePage); ok {
		hops = p.hops
	}
	m.show(&tracePage{name: user, hops: hops})
}

// changeHops follows the money one hop further, or one less far.
func (p *tracePage) changeHops(further bool) {
	hops := p.hops + signed(1, further)
	p.hops = max(1, min(hops, query.MaxHops))
	p.stop()
	p.asked = false
}

func (*tracePage) rewinds() {}

func (p *tracePage) askIfNeeded(m *model) tea.Cmd {
	run, hops := m.run, p.hops // for another goroutine, which must not read the model
	return p.refresh(m, func(ctx context.Context, s *scene) (*content, error) {
		trace, err := run.Trace(ctx, p.name, hops, s.Target())
		if err != nil {
			return nil, err
		}
		return s.traceContent(trace), nil
	})
}

func (p *tracePage) content(s *scene, inner size) content {
	if why := p.whyNoAnswer(s); why != "" {
		return content{title: query.Label(p.name), notes: []string{text.Count(p.hops, "hop")}, empty: why}
	}
	c := *p.answer
	c.lines = nil
	for _, warning := range p.answer.lines {
		for _, line := range wrap(clean(warning), inner.width-2) {
			c.lines = append(c.lines, wary("! ")+line)
		}
	}
	c.lines = c.lines[:min(len(c.lines), inner.height/3)]
	return c
}

// traceRows bounds each tree, and so the cost of a frame.
const traceRows = 300

// traceContent returns the rows of a trace. Its lines are the warnings, not yet drawn.
func (s *scene) traceContent(t *query.Trace) *content {
	c := &content{
		title: query.Label(t.User),
		notes: []string{text.Count(t.Hops, "hop"), "window at " + s.stampBeside(t.Clock, s.view.Moment.Clock)},
		lines: t.Warnings(),
		empty: noPaymentInWindow,
	}
	if len(t.Backward.Branches)+len(t.Forward.Branches) == 0 {
		return c
	}
	c.columns = []column{
		{ink: treeInk, elastic: 16, cut: cutBranch},             // account
		{ink: plain, right: true, yields: 5, brief: briefMoney}, // money
		{ink: faint, yields: 4},                                 // the number of payments
		{ink: faint, yields: 3},                                 // time
		{ink: faint, yields: 1},                                 // line
		{ink: remarkInk, yields: 2, brief: onlyFlag},            // findings, and a note
	}
	flags := s.findingFlags()
	if flag := flags[t.User]; flag != "" {
		c.notes = append(c.notes, flag)
	}
	for _, side := range t.Sides() {
		if len(c.rows) > 0 {
			c.rows = append(c.rows, c.caption(""))
		}
		heading := side.Title + " " + accountsIn(side)
		caption := c.caption(heading)
		caption.names = heading // so that it is not cut
		c.rows = append(c.rows, caption)
		for _, r := range side.Rows(traceRows) {
			if r.Branch == nil {
				c.rows = append(c.rows, c.caption(r.Prefix+r.More()))
				continue
			}
			shown := s.branchRow(r, strings.TrimSpace(flags[r.Branch.Name]+"  "+t.Note(r.Branch)))
			shown.key += side.Direction // a cycle's payments are in both trees
			c.rows = append(c.rows, shown)
		}
	}
	return c
}

func (s *scene) branchRow(r query.TraceRow, remark string) row {
	b := r.Branch
	first := b.First()
	account := r.Prefix + query.Label(b.Name)
	times := ""
	if len(b.Payments) > 1 {
		times = "×" + text.Number(len(b.Payments))
	}
	return row{
		cells: []string{
			account, b.Sums().String(), times, s.stamp(first.Time), query.LineName(first.Line, first.Place), remark,
		},
		names: account,
		key:   strconv.FormatInt(first.Line, 10),
		link:  link{user: b.Name},
	}
}

// accountsIn counts those of a tree, in words.
func accountsIn(side query.Side) string {
	if len(side.Branches) == 0 {
		return "no one"
	}
	return text.Count(len(side.Accounts()), "account")
}

const flagSign = "⚑"

// findingFlags returns "⚑ pass-through" for each user whom a listed finding of the window names.
func (s *scene) findingFlags() map[string]string {
	kinds := map[string][]string{}
	for _, f := range s.Findings {
		inWindow := s.Clock-f.Clock < s.Rules.Lifetime()
		if inWindow && !slices.Contains(kinds[f.User], string(f.Kind)) {
			kinds[f.User] = append(kinds[f.User], string(f.Kind))
		}
	}
	flags := map[string]string{}
	for user, found := range kinds {
		flags[user] = flagSign + " " + strings.Join(found, ", ")
	}
	return flags
}

func onlyFlag(remark string) string {
	if strings.HasPrefix(remark, flagSign) {
		return flagSign
	}
	return ""
}

func remarkInk(remark string) string {
	if strings.HasPrefix(remark, flagSign) {
		return marked(remark)
	}
	return faint(remark)
}

// splitBranch parts a row of a tree into its lines and its words. A tree's title has no lines.
func splitBranch(cell string) (lines, words string) {
	const end = "─ "
	before, after, found := strings.Cut(cell, end)
	if !found {
		return "", cell
	}
	return before + end, after
}

func treeInk(cell string) string {
	lines, words := splitBranch(cell)
	if lines == "" {
		return bold(words)
	}
	return data(lines) + words
}

func cutBranch(cell string, width int) string {
	lines, name := splitBranch(cell)
	return lines + cutName(name, width-widthOf(lines))
}

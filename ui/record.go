package ui

import (
	"context"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// A recordPage shows one line as it was written.
type recordPage struct {
	link // that led to it
	inquiry[query.Record]
}

func (p *recordPage) askIfNeeded(m *model) tea.Cmd {
	if p.asked {
		return nil
	}
	run := m.run
	return p.ask(m, m.scene(), func(ctx context.Context, _ *scene) (*query.Record, error) {
		return run.Record(ctx, p.record)
	})
}

func (p *recordPage) content(s *scene, inner size) content {
	c := content{title: "Line " + text.Number(p.record)}
	c.columns = []column{{elastic: 1}}
	add := func(lines []string) {
		for _, line := range append(lines, "") {
			c.rows = append(c.rows, row{cells: []string{line}})
		}
	}
	if p.ignored != nil {
		c.notes = append(c.notes, p.ignored.Why)
	}
	switch {
	case p.err != nil:
		add(wrap(clean("The record cannot be read again: "+p.err.Error()), inner.width))
		if p.ignored != nil {
			c.notes = append(c.notes, p.ignored.Place)
			add(wrap(clean(p.ignored.Who()), inner.width))
		}
	case p.answer == nil:
		add([]string{"reading it again…"})
	default:
		c.notes = append(c.notes, p.answer.Place)
		add(asWritten(p.answer.Text, inner.width))
	}
	for _, sentence := range s.aboutIgnored(p.ignored) {
		add(wrap(clean(sentence), inner.width))
	}
	return c
}

// asWritten breaks a record into lines of a width, and keeps its spaces. It shows only the start of a very long one.
func asWritten(record string, width int) (lines []string) {
	const longest = 10_000 // characters
	for line := range strings.Lines(text.Clip(record, longest)) {
		shown := cleanAll(strings.TrimSuffix(line, "\n"))
		lines = append(lines, strings.Split(ansi.Hardwrap(shown, max(1, width), true), "\n")...)
	}
	return lines
}

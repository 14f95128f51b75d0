package ui

import (
	"path/filepath"
	"strconv"
	"strings"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

var ignoredPanel = &panel{digit: "6", weight: 4, list: ignored}

// ignored lists the last lines that were left out of the graph, and why.
func ignored(s *scene) content {
	c := content{title: "Ignored", empty: s.emptyHistory("every line has counted")}
	if s.Filtered > 0 {
		c.empty = s.emptyHistory("every line that was not filtered has counted")
	}
	if s.lost == nil {
		c.notes = []string{text.Number(s.Late) + " late", text.Number(s.Invalid) + " invalid"}
	}
	if s.Ahead > 0 {
		c.notes = append(c.notes, text.Number(s.Ahead)+" ahead")
	}
	if s.Duplicate > 0 {
		c.notes = append(c.notes, text.Number(s.Duplicate)+" duplicate")
	}
	if s.Filtered > 0 {
		c.notes = append(c.notes, text.Number(s.Filtered)+" filtered")
	}
	if n := s.Money.Unreadable; n > 0 {
		c.notes = append(c.notes, text.Number(n)+" without an amount")
	}
	c.columns = []column{
		{ink: faint, yields: 1},                        // clock
		{ink: faint, yields: 3, brief: briefLine},      // line number
		{ink: faint, yields: 2},                        // place
		{yields: 4, brief: briefReason},                // why
		{ink: plain, elastic: 14, cut: cutPair(" → ")}, // who, or the text
	}
	rejected := s.LastRejected()
	c.rows = make([]row, 0, len(rejected))
	for _, r := range rejected {
		if s.matches(r.Payment.Actor, r.Payment.Target, r.Why, r.Text) {
			c.rows = append(c.rows, s.ignoredRow(r))
		}
	}
	return c
}

func (s *scene) ignoredRow(r query.Rejected) row {
	_, place := filepath.Split(r.Place)
	who := r.Who()
	shown := row{
		cells: []string{s.clockStamp(r.Clock), query.LineName(r.Line, ""), place, r.Why, who},
		sign:  bad,
		key:   strconv.FormatInt(r.Line, 10),
		link:  link{record: r.Line, ignored: &r, user: r.Payment.Actor},
	}
	if r.Text == "" {
		shown.names = who
		shown.sign = plain
	}
	return shown
}

// briefLine turns "line 12" into "#12".
func briefLine(line string) string { return strings.Replace(line, "line ", "#", 1) }

// briefReason leaves out how late or how far ahead a payment was.
func briefReason(why string) string {
	for _, outcome := range []engine.Outcome{engine.Late, engine.Ahead} {
		if strings.HasPrefix(why, outcome.String()) {
			return outcome.String()
		}
	}
	return why
}

// aboutIgnored returns a few sentences on why a line was ignored, or none for nil.
func (s *scene) aboutIgnored(r *query.Rejected) (sentences []string) {
	if r == nil {
		return nil
	}
	if r.Text == "" {
		sentences = append(sentences,
			"It was paid at "+r.Payment.Time.String()+", and read when the clock showed "+r.Clock.String()+".")
	}
	for _, reason := range s.Reasons {
		if reason.Name == r.Reason {
			sentences = append(sentences, "In this run: "+text.Number(reason.Count)+" × "+reason.String())
		}
	}
	return sentences
}

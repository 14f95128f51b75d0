package explain

import (
	"cmp"
	"fmt"
	"strings"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// textRows is how many rows each list has in the text. JSON has them all.
const textRows = 10

// longestRecord is how many characters of a record the text has. JSON has them all.
const longestRecord = 2000

// Text returns the account of a moment in the input called name, with the record of its line unless that is nil.
func Text(name string, m *query.Moment, record *query.Record) string {
	p := new(text.Page)
	writeFigures(p, name, m)
	writeNotes(p, m)
	recordTable(p, record)
	moveTables(p, m)
	findingTable(p, m)
	degreeTable(p, m)
	userTable(p, m, "Top users", m.ByDegree)
	userTable(p, m, "Grew most since "+m.GrowthSince.String(), m.ByGrowth)
	evictionTable(p, m)
	rejectTables(p, m)
	return p.String()
}

func writeFigures(p *text.Page, name string, m *query.Moment) {
	p.Line("%s, after %s", name, m.LineName(m.Lines()))
	if m.Users == 0 {
		p.Line("No valid payment yet.")
	} else {
		p.Line("clock %s, set by %s; window %s", m.Clock, m.LineName(m.ClockLine), query.WindowName(m.Rules.Window))
		p.Line("median %s since %s%s", m.Median, m.Since, m.OrBefore())
		p.Line("p90 %s, max %s, %s, %s",
			text.Number(m.P90), text.Number(m.MaxDegree), text.Count(m.Users, "user"), text.Count(m.Edges, "edge"))
	}
	if m.Money.Priced {
		p.Line("volume %s", m.Money.VolumeInWords())
	}
	p.Line("%s = %s", text.Count(m.Lines(), "line"), strings.Join(m.Outcomes(), " + "))
}

// writeNotes writes what a reader must know to read the figures and the lists rightly.
func writeNotes(p *text.Page, m *query.Moment) {
	for _, warning := range m.Warnings(m.Rules) {
		p.Line("warning: %s", warning)
	}
	for _, sentence := range m.FindingsAndAmounts() {
		p.Line("%s", sentence)
	}
	resumedAt := text.Number(m.Resumed.Line)
	if m.Resumed.HasLog {
		p.Line("the run resumed after line %s, and the lists of evicted and ignored lines start there", resumedAt)
	} else if m.Resumed.Line > 0 {
		p.Line("the run resumed after line %s, and the moves and lists start there", resumedAt)
	}
	if m.Filter != "" {
		p.Line("the lists of users have only the names that match %s", text.Quote(string(m.Filter)))
	}
}

func recordTable(p *text.Page, r *query.Record) {
	if r == nil {
		return
	}
	for line := range strings.SplitSeq(text.Clip(r.Text, longestRecord), "\n") {
		p.Row(strings.TrimSuffix(line, "\r"))
	}
	p.Table("The record on " + text.Printable(query.LineName(r.Line, r.Place)))
}

func moveTables(p *text.Page, m *query.Moment) {
	for _, move := range firstRows(m.Moves) {
		p.Row(move.At.String(), move.Change(), move.Account())
	}
	p.Table("Why it moved")
	if len(m.Moves) > 3 {
		for _, move := range m.Greatest[:min(len(m.Greatest), textRows/2)] {
			p.Row(move.At.String(), move.Change(), move.Account())
		}
		p.Table("Greatest moves so far")
	}
}

func findingTable(p *text.Page, m *query.Moment) {
	for _, f := range firstRows(m.Findings) {
		p.Row(f.Clock.String(), string(f.Kind), query.LineName(f.Line, f.Place), cmp.Or(f.Chain(), f.Summary))
	}
	p.Table("Last findings")
}

func degreeTable(p *text.Page, m *query.Moment) {
	for _, b := range m.Buckets(textRows) {
		mark := ""
		if b.Median {
			mark = "← median"
		}
		p.Row(b.Label(), text.Count(b.Users, "user"), mark)
	}
	p.Table("Degrees")
}

func evictionTable(p *text.Page, m *query.Moment) {
	for _, e := range firstRows(m.LastEvicted) {
		p.Row(e.Clock.String(), query.Label(e.Actor)+" ↔ "+query.Label(e.Target), "last paid "+e.Paid.String())
	}
	p.Table("Last evicted, of " + text.Count(m.Evicted, "edge"))
}

func rejectTables(p *text.Page, m *query.Moment) {
	for _, r := range firstRows(m.LastRejected()) {
		p.Row(query.LineName(r.Line, r.Place), r.Why, text.Clip(r.Who(), 120))
	}
	p.Table("Last ignored or invalid")
	for _, r := range m.Reasons.Ranked() {
		p.Row(text.Number(r.Count), r.String())
	}
	p.Table("Invalid lines")
}

// firstRows returns as much of a list as the text shows.
func firstRows[T any](list []T) []T { return list[:min(len(list), textRows)] }

func userTable(p *text.Page, m *query.Moment, title string, users []engine.User) {
	for _, u := range firstRows(users) {
		row := []string{query.Label(u.Name), "degree " + text.Number(u.Degree), fmt.Sprintf("%+d", u.Growth)}
		if traffic, ok := m.TrafficOf(u.Name); ok {
			row = append(row, traffic.In(), traffic.Out())
		}
		p.Row(row...)
	}
	p.Table(title)
}

package explain

import (
	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
	"paygraph/internal/text/tally"
)

// account is the JSON form of a moment. Programs read it, so names may be added but must not change.
type account struct {
	Input      string         `json:"input"`
	Line       int64          `json:"line"`
	Place      string         `json:"place,omitempty"`
	Clock      *engine.Time   `json:"clock"` // null, like Since, before the first payment
	ClockLine  int64          `json:"clock_line"`
	ClockPlace string         `json:"clock_place,omitempty"`
	Median     float64        `json:"median"`
	Since      *engine.Time   `json:"since"`
	P90        int            `json:"p90"`
	MaxDegree  int            `json:"max_degree"`
	Users      int            `json:"users"`
	Edges      int            `json:"edges"`
	Counts     query.Totals   `json:"counts"`
	Warning    string         `json:"warning,omitempty"`
	Histogram  []query.Bin    `json:"histogram"`
	Moves      []move         `json:"moves"`
	Greatest   []move         `json:"greatest_moves"`
	ByDegree   []user         `json:"top_by_degree"`
	ByGrowth   []user         `json:"top_by_growth"`
	Evicted    []eviction     `json:"evicted"`
	Ignored    []rejected     `json:"ignored"`
	Invalid    []tally.Reason `json:"invalid_reasons"`

	Findings []*query.Finding `json:"findings,omitempty"`
	Cut      int64            `json:"searches_cut,omitempty"`
	NoAmount int64            `json:"unreadable_amounts,omitempty"`
}

type move struct {
	At      engine.Time `json:"at"`
	Began   engine.Time `json:"began"`
	From    float64     `json:"from"`
	To      float64     `json:"to"`
	Flips   int         `json:"flips"`
	Cause   string      `json:"cause"`
	User    string      `json:"user,omitempty"`
	Came    change      `json:"came"`
	Expired change      `json:"expired"`
}

type change struct {
	Users int `json:"users"`
	Edges int `json:"edges"`
}

type user struct {
	Name   string `json:"name"`
	Degree int    `json:"degree"`
	Growth int    `json:"growth"`
}

type eviction struct {
	Actor  string      `json:"actor"`
	Target string      `json:"target"`
	Paid   engine.Time `json:"paid"`
	Clock  engine.Time `json:"clock"`
}

type rejected struct {
	Line   int64       `json:"line"`
	Place  string      `json:"place,omitempty"`
	Reason string      `json:"reason"`
	Time   engine.Time `json:"time,omitzero"`
	Actor  string      `json:"actor,omitempty"`
	Target string      `json:"target,omitempty"`
	Text   string      `json:"text,omitempty"`
}

// JSON returns the account of a moment in the input called name.
func JSON(name string, m *query.Moment) []byte {
	asUser := func(u engine.User) user { return user(u) }
	a := account{
		Input: name, Line: m.Lines(), ClockLine: m.ClockLine, Median: m.Median.Float64(), P90: m.P90, MaxDegree: m.MaxDegree,
		Place: m.PlaceOf(m.Lines()), ClockPlace: m.PlaceOf(m.ClockLine),
		Users: m.Users, Edges: m.Edges, Counts: m.Totals(), Warning: m.Warning(m.Rules), Histogram: query.Bins(m.Histogram),
		ByDegree: each(m.ByDegree, asUser), ByGrowth: each(m.ByGrowth, asUser),
		Evicted:  each(m.LastEvicted, func(e engine.Eviction) eviction { return eviction(e) }),
		Invalid:  append([]tally.Reason{}, m.Reasons.Ranked()...),
		Findings: m.Findings, Cut: m.Patterns.Cut, NoAmount: m.Patterns.NoAmount,
		Moves: each(m.Moves, asMove), Greatest: each(m.Greatest, asMove),
		Ignored: each(m.LastRejected(), func(r query.Rejected) rejected {
			return rejected{r.Line, r.Place, r.Reason, r.Payment.Time, r.Payment.Actor, r.Payment.Target, r.Text}
		}),
	}
	if m.Users > 0 {
		a.Clock, a.Since = &m.Clock, &m.Since
	}
	return text.JSON(a, "  ")
}

func asMove(m query.Move) move {
	c := m.Cause
	return move{m.At, m.First, m.From.Float64(), m.To.Float64(), m.Flips, c.String(), c.Who(), change{c.Came.Users, c.Came.Edges}, change{c.Expired.Users, c.Expired.Edges}}
}

// each converts a list. The result is never nil, so that JSON has [] and not null.
func each[From, To any](list []From, convert func(From) To) []To {
	out := make([]To, len(list))
	for i, item := range list {
		out[i] = convert(item)
	}
	return out
}

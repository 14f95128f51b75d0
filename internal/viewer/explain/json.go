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
	Record     *string        `json:"record,omitempty"`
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
	Volume   string           `json:"volume,omitempty"`
	Currency string           `json:"currency,omitempty"` // of the volume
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

// JSON is [Text] for programs.
func JSON(name string, m *query.Moment, record *query.Record) []byte {
	a := account{
		Input:      name,
		Line:       m.Lines(),
		Place:      m.PlaceOf(m.Lines()),
		ClockLine:  m.ClockLine,
		ClockPlace: m.PlaceOf(m.ClockLine),
		Median:     m.Median.Float64(),
		P90:        m.P90,
		MaxDegree:  m.MaxDegree,
		Users:      m.Users,
		Edges:      m.Edges,
		Counts:     m.Totals(),
		Warning:    m.Warning(m.Rules),
		Histogram:  query.Bins(m.Histogram),
		Moves:      each(m.Moves, asMove),
		Greatest:   each(m.Greatest, asMove),
		ByDegree:   each(m.ByDegree, asUser),
		ByGrowth:   each(m.ByGrowth, asUser),
		Evicted:    each(m.LastEvicted, asEviction),
		Ignored:    each(m.LastRejected(), asRejected),
		Invalid:    append([]tally.Reason{}, m.Reasons.Ranked()...),
		Findings:   m.Findings,
		Cut:        m.Patterns.Cut,
		NoAmount:   m.Money.Unreadable,
		Volume:     m.Money.Volume.String(),
		Currency:   m.Money.Currency(),
	}
	if m.Users > 0 {
		a.Clock = &m.Clock
		a.Since = &m.Since
	}
	if record != nil {
		a.Record = &record.Text
	}
	return text.JSON(a, "  ")
}

func asUser(u engine.User) user { return user(u) }

func asEviction(e engine.Eviction) eviction { return eviction(e) }

func asMove(m query.Move) move {
	c := m.Cause
	return move{
		At:      m.At,
		Began:   m.First,
		From:    m.From.Float64(),
		To:      m.To.Float64(),
		Flips:   m.Flips,
		Cause:   c.String(),
		User:    c.Who(),
		Came:    change{Users: c.Came.Users, Edges: c.Came.Edges},
		Expired: change{Users: c.Expired.Users, Edges: c.Expired.Edges},
	}
}

func asRejected(r query.Rejected) rejected {
	return rejected{
		Line:   r.Line,
		Place:  r.Place,
		Reason: r.Reason,
		Time:   r.Payment.Time,
		Actor:  r.Payment.Actor,
		Target: r.Payment.Target,
		Text:   r.Text,
	}
}

// each converts a list. The result is never nil, so that JSON has [] and not null.
func each[From, To any](list []From, convert func(From) To) []To {
	out := make([]To, len(list))
	for i, item := range list {
		out[i] = convert(item)
	}
	return out
}

package query

import (
	"cmp"
	"slices"

	"paygraph/engine"
	"paygraph/internal/text"
)

// ListedUsers is how many users each list of a moment has, unless all are asked for. A tall terminal shows as many.
const ListedUsers = 60

// A Moment is the full account of the graph after one line.
type Moment struct {
	Figures
	Rules     engine.Rules
	Histogram []engine.Bin
	Second    engine.Second // the one that the clock is in, so far

	Since    engine.Time // when the median last changed
	Moves    []Move      // newest first
	Greatest []Move      // of the whole run; see [Greater]
	Resumed  Resumption

	Listing            // of the lists of users
	ByDegree, ByGrowth []engine.User
	GrowthSince        engine.Time

	Traffic            []Traffic  // of the users in those two lists
	ByReceived, BySent []Traffic  // by the money in [Money.Currency], if the listing asks for that
	ByFindings         []Suspect  // see [Money.MoreSuspect]
	Findings           []*Finding // the last ones, newest first

	LastEvicted []engine.Eviction // these three are newest first
	LastIgnored []IgnoredPayment
	LastInvalid []InvalidLine
}

// A Resumption is the line at which a run took over from an earlier one that kept no lists.
// The lists of a moment start there. It is zero if that never happened.
type Resumption struct {
	Line   int64
	Clock  engine.Time
	HasLog bool // the earlier run did keep a log of moves, which goes on
}

// An IgnoredPayment is one that was late or ahead.
type IgnoredPayment struct {
	engine.Ignored
	Place string // see [Place]
}

// An InvalidLine is a line that could not be read.
type InvalidLine struct {
	Line   int64
	Place  string // see [Place]
	Reason string
	Text   string      // its start
	Clock  engine.Time // when it was read
}

// Target returns the target that names this moment.
func (m *Moment) Target() Target { return Target{Line: m.Lines(), Clock: m.Clock, Listing: m.Listing} }

// OrBefore returns " or before", to put after Since, if the median has not changed since a resumption that had
// no log of moves. Otherwise it returns "".
func (m *Moment) OrBefore() string {
	lostMoves := m.Resumed.Line > 0 && !m.Resumed.HasLog
	if lostMoves && m.Since <= m.Resumed.Clock {
		return " or before"
	}
	return ""
}

// A Rejected is a line that was left out of the graph, in words.
type Rejected struct {
	Line    int64
	Place   string      // see [Place]
	Clock   engine.Time // when it was read
	Reason  string      // "late", "ahead", or why it is invalid
	Why     string      // the reason, with how far off the payment was
	Payment engine.Payment
	Text    string // of an invalid line; then Payment is zero
}

// Who returns the two users of a payment, or the text of an invalid line.
func (r Rejected) Who() string {
	if r.Text != "" {
		return r.Text
	}
	return Label(r.Payment.Actor) + " → " + Label(r.Payment.Target)
}

// LastRejected returns the last ignored payments and the last invalid lines together, newest first.
func (m *Moment) LastRejected() []Rejected {
	var all []Rejected
	for _, p := range m.LastIgnored {
		why := "late, " + text.Seconds(p.Clock-p.Time) + " old"
		if p.Outcome == engine.Ahead {
			why = "ahead by " + text.Seconds(p.Time-p.Clock)
		}
		all = append(all, Rejected{
			Line:    p.Line,
			Place:   p.Place,
			Clock:   p.Clock,
			Reason:  p.Outcome.String(),
			Why:     why,
			Payment: p.Payment,
		})
	}
	for _, l := range m.LastInvalid {
		all = append(all, Rejected{
			Line:   l.Line,
			Place:  l.Place,
			Clock:  l.Clock,
			Reason: l.Reason,
			Why:    l.Reason,
			Text:   l.Text,
		})
	}
	slices.SortFunc(all, func(a, b Rejected) int { return cmp.Compare(b.Line, a.Line) })
	return all
}

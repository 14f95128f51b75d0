package query

import (
	"cmp"
	"fmt"

	"paygraph/engine"
	"paygraph/internal/text"
)

// A Move is a change of the median between the ends of two seconds. A slide in one
// direction is one move, and so is flicker between the same two values.
type Move struct {
	First, At engine.Time   // when it began, and when the median last changed in it
	From, To  engine.Median // of its last change, if it flickered
	Low, High engine.Median
	Flips     int // how often it turned round; zero for a plain move
	Cause     Cause

	// CauseFrom and CauseTo bound the seconds in which its cause happened. They may lie outside the move.
	CauseFrom, CauseTo engine.Time
}

// Change returns "1.00 → 2.00", or "1.00 ↔ 2.00" for flicker.
func (m Move) Change() string {
	if m.Flips > 0 {
		return m.Low.String() + " ↔ " + m.High.String()
	}
	return m.From.String() + " → " + m.To.String()
}

// Account returns the cause in words. For flicker, it first says how often the median changed.
func (m Move) Account() string {
	if m.Flips == 0 {
		return m.Cause.String()
	}
	changes := text.Number(m.Flips+1) + " changes in " + text.Seconds(m.At-m.First)
	return fmt.Sprintf("%s; last to %s: %s", changes, m.To, m.Cause)
}

// Greater compares two moves for a sort that puts the greater first. That is the one in which the median went
// further, or else the one in which more edges came and expired, or else the earlier.
func Greater(a, b Move) int {
	edges := func(m Move) int { return m.Cause.Came.Edges + m.Cause.Expired.Edges }
	return cmp.Or(
		cmp.Compare(b.High-b.Low, a.High-a.Low),
		cmp.Compare(edges(b), edges(a)),
		cmp.Compare(a.At, b.At),
	)
}

// Culprit returns the user behind the move, or "", and a time at which they had the edges in question.
func (m Move) Culprit() (name string, at engine.Time) {
	name = m.Cause.Who()
	switch name {
	case "":
		return "", m.At
	case m.Cause.Came.Leader.Name:
		return name, m.CauseTo
	}
	return name, m.CauseFrom - 1
}

// A Cause is what happened to the graph since the median last stood still.
type Cause struct {
	Came, Expired engine.Change // each has a leader only if that user dominates it
	Jump          engine.Time   // how far the clock jumped, if that emptied the window
	Took          engine.Time   // the event time in which it all happened
}

// Who returns the user who dominates, or "". A jump evicts everyone, so no one dominates that.
func (c Cause) Who() string {
	if c.Jump == 0 && c.Expired.Leader.Edges > c.Came.Leader.Edges {
		return c.Expired.Leader.Name
	}
	return c.Came.Leader.Name
}

// headline names the jump and the user behind the change, and is "" if it was the crowd.
func (c Cause) headline() string {
	came, expired := c.Came.Leader, c.Expired.Leader
	switch {
	case c.Jump > 0:
		jump := "the clock jumped " + text.Seconds(c.Jump) + " and emptied the window"
		if came.Name == "" {
			return jump
		}
		return jump + ", then " + PaymentsOf(came)
	case c.Who() == "":
		return ""
	case expired.Edges > came.Edges:
		return fmt.Sprintf("%s of %s expired", text.Count(expired.Edges, "edge"), Label(expired.Name))
	}
	return PaymentsOf(came)
}

// PaymentsOf says what the user behind a change did.
func PaymentsOf(l engine.Leader) string {
	name := Label(l.Name)
	switch l.Paid {
	case l.Edges:
		return fmt.Sprintf("%s paid %s", name, text.Count(l.Edges, "user"))
	case 0:
		return fmt.Sprintf("%s paid %s", text.Count(l.Edges, "user"), name)
	}
	return fmt.Sprintf("%s paid %s and was paid by %s", name, text.Count(l.Paid, "user"), text.Number(l.Edges-l.Paid))
}

// totals returns "79 edges expired and 27 came, 10 users left and 2 came": of each pair, the greater first.
func (c Cause) totals() string {
	edges := cameAndWent("edge", c.Came.Edges, c.Expired.Edges, "expired")
	users := cameAndWent("user", c.Came.Users, c.Expired.Users, "left")
	switch {
	case edges == "":
		return "no edge came or expired"
	case users == "":
		return edges
	}
	return edges + ", " + users
}

// cameAndWent says how many of something came and how many went, the greater number first.
func cameAndWent(noun string, came, went int, wentVerb string) string {
	more, less := came, went
	moreDid, lessDid := "came", wentVerb
	if less > more {
		more, less = less, more
		moreDid, lessDid = lessDid, moreDid
	}
	switch {
	case more == 0:
		return ""
	case less == 0:
		return text.Count(more, noun) + " " + moreDid
	}
	return fmt.Sprintf("%s %s and %s %s", text.Count(more, noun), moreDid, text.Number(less), lessDid)
}

// String returns the headline and the totals, and how long they took if that is more than a minute.
func (c Cause) String() string {
	account := c.totals()
	if headline := c.headline(); headline != "" {
		account = headline + "; in all " + account
	}
	if c.Took > 60 && c.Jump == 0 {
		account += ", over " + text.Seconds(c.Took)
	}
	return account
}

package query

import (
	"fmt"
	"iter"
	"strings"

	"paygraph/engine"
	"paygraph/internal/decode/money"
	"paygraph/internal/text"
)

// The number of hops of a trace, if none is given and at most.
const (
	DefaultHops = 3
	MaxHops     = 20
)

// A trace follows at most so many payments each way: from one account at one hop, and in all.
const (
	TracedOfOne = 5_000
	TracedInAll = 100_000
)

// A Trace is where an account's money came from and where it went, among the payments in the window of a moment.
// It has each payment on a chain of at most Hops, in which no payment is earlier than the one before.
type Trace struct {
	User  string
	Hops  int
	Clock engine.Time

	// These are the roots of two trees. Each has the user's name, and no payments.
	Backward, Forward Branch

	Partial bool // as in [User]
	Priced  bool // the input has amounts
}

// A Branch is an account, with the payments that tie it to the account one hop nearer to the start.
// A payment is in a tree only once. An account may be there several times, since money is split and joined.
type Branch struct {
	Name     string
	Hops     int
	Payments []Evidence // forward the earliest is first, and backward the latest
	Branches []Branch   // the most money first, within each currency; without amounts, by their first payments

	// Again says that the account is the start, or that another branch reaches it in as few hops.
	// Such a branch goes on only with payments that the others came too late for.
	Again bool

	// Unfollowed is the number of payments that lead on from here, and that a limit has left out.
	Unfollowed int
}

// First returns the payment that the chain goes on from. A root has none.
func (b *Branch) First() Evidence { return b.Payments[0] }

// Sums returns the money in the branch's own payments.
func (b *Branch) Sums() (sums money.Sums) {
	for _, p := range b.Payments {
		sums.Add(p.Amount, p.Currency)
	}
	return sums
}

// Money returns "250.00 EUR" for one payment, and "3 payments (750.00 EUR)" for several.
func (b *Branch) Money() string {
	if len(b.Payments) == 1 && b.First().Amount.Valid() {
		return b.First().Money()
	}
	return text.Count(len(b.Payments), "payment") + Worth(b.Sums())
}

// All yields the branch and all that grow from it, those of fewer hops first.
func (b *Branch) All() iter.Seq[*Branch] {
	return func(yield func(*Branch) bool) {
		for queue := []*Branch{b}; len(queue) > 0; queue = queue[1:] {
			if !yield(queue[0]) {
				return
			}
			for i := range queue[0].Branches {
				queue = append(queue, &queue[0].Branches[i])
			}
		}
	}
}

// A Reached is an account of a trace. Programs read it as JSON, so names may be added but must not change.
type Reached struct {
	User     string     `json:"user"`
	Hops     int        `json:"hops"`     // of its shortest chain
	Payments []Evidence `json:"payments"` // forward those of the trace to it, and backward those from it
}

// Accounts returns those of the tree under a root, nearest first, without the root's own.
func (b *Branch) Accounts() []Reached {
	accounts := []Reached{}
	index := map[string]int{}
	for branch := range b.All() {
		if branch.Name == b.Name {
			continue
		}
		i, isListed := index[branch.Name]
		if !isListed {
			i = len(accounts)
			index[branch.Name] = i
			accounts = append(accounts, Reached{User: branch.Name, Hops: branch.Hops})
		}
		accounts[i].Payments = append(accounts[i].Payments, branch.Payments...)
	}
	return accounts
}

// A Side is one of the two trees of a trace.
type Side struct {
	Title     string // "came from" or "went to"
	Direction string // "backward" or "forward"
	*Branch
}

// Sides returns the two trees, in the order in which the money passed them.
func (t *Trace) Sides() []Side {
	return []Side{{"came from", "backward", &t.Backward}, {"went to", "forward", &t.Forward}}
}

// Heading returns "Went to 12 accounts within 3 hops".
func (t *Trace) Heading(s Side) string {
	title := strings.ToUpper(s.Title[:1]) + s.Title[1:]
	if len(s.Branches) == 0 {
		return title
	}
	return fmt.Sprintf("%s %s within %s", title, text.Count(len(s.Accounts()), "account"), text.Count(t.Hops, "hop"))
}

// Note returns what a reader must know about a branch, or "".
func (t *Trace) Note(b *Branch) string {
	switch {
	case b.Unfollowed > 0:
		return "cut short: " + text.Count(b.Unfollowed, "payment") + " not followed"
	case b.Again && b.Name == t.User:
		return "back to the start"
	case b.Again:
		return "again"
	}
	return ""
}

// A Cut is an account at which a limit has cut a trace short.
// Programs read it as JSON, so names may be added but must not change.
type Cut struct {
	User       string `json:"user"`
	Direction  string `json:"direction"`
	Hops       int    `json:"hops"`
	Unfollowed int    `json:"unfollowed"`
}

// Cuts returns them all, for each side the nearest first.
func (t *Trace) Cuts() (cuts []Cut) {
	for _, side := range t.Sides() {
		for b := range side.All() {
			if b.Unfollowed > 0 {
				cut := Cut{User: b.Name, Direction: side.Direction, Hops: b.Hops, Unfollowed: b.Unfollowed}
				cuts = append(cuts, cut)
			}
		}
	}
	return cuts
}

// Warnings returns a sentence for each reason why the trace may lack something.
func (t *Trace) Warnings() (sentences []string) {
	if t.Partial {
		sentences = append(sentences, PartialWindow)
	}
	cuts := t.Cuts()
	if len(cuts) == 0 {
		return sentences
	}
	const named = 5
	var places []string
	for _, c := range cuts[:min(len(cuts), named)] {
		payments := text.Count(c.Unfollowed, "payment")
		places = append(places, fmt.Sprintf("%s (%s %s)", Label(c.User), payments, c.Direction))
	}
	if len(cuts) > named {
		places = append(places, "and "+text.Number(len(cuts)-named)+" more")
	}
	return append(sentences, fmt.Sprintf(
		"the trace follows at most %s payments of one account and %s each way, and so was cut short at %s",
		text.Number(TracedOfOne), text.Number(TracedInAll), strings.Join(places, ", ")))
}

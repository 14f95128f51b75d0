package query

import (
	"paygraph/engine"
	"paygraph/internal/decode/money"
)

// A Dossier is what the whole history knows of one account, in any window.
type Dossier struct {
	Name string

	// After is the line after which the history could be read. It is zero if that is all of the input.
	After int64

	Received, Sent Flowed
	First, Last    engine.Time // of those payments
	LeftOut        int         // other lines that name it: late, ahead, filtered or duplicate ones
	Ignored        int         // those of them that were late or ahead
	WithoutAmount  int         // payments that have none, or one that cannot be read

	Payments []Evidence // those around the moment that was asked about, in the order of their lines

	Own     Found    // the findings whose user it is
	Others  Found    // those of other users that have it in their evidence
	Largest *Finding // of its own, by [Finding.Money]; the first among equals, and nil if it has none

	AlsoLargest []*Finding // that of each other currency

	Nearest []string // if no line names it: the names that are most like it, nearest first
}

// A dossier lists at most so many of each.
const (
	DossierFlows    = 5
	DossierPayments = 500
	DossierFindings = 100
)

// Flowed is all that an account has received, or all that it has sent.
type Flowed struct {
	Payments int
	Money    money.Sums
	Accounts int    // at the other ends of those payments
	Greatest []Flow // the first [DossierFlows]: by [money.Ranked], and then by their payments
}

// Found is some findings of a dossier.
type Found struct {
	ByKind KindCounts
	Listed []*Finding // those around the moment, in the order of their lines
}

// IsKnown reports whether any line that was read names the account.
func (d *Dossier) IsKnown() bool { return len(d.Payments) > 0 || d.LeftOut > 0 }

// Around returns the account's last payment up to a line, and its first after that. Either may be nil.
func (d *Dossier) Around(line int64) (last, next *Evidence) {
	for i := range d.Payments {
		if d.Payments[i].Line > line {
			return last, &d.Payments[i]
		}
		last = &d.Payments[i]
	}
	return last, nil
}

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

	// Payments and Findings are those around the moment that was asked about, in the order of their lines.
	Payments []Evidence
	Findings []*Finding      // whose user it is, or in whose evidence it is
	Found    [len(Kinds)]int // the number of all such findings

	Nearest []string // if no line names it: the names that are most like it, nearest first
}

// A dossier lists at most so many of each.
const (
	DossierFlows    = 5
	DossierPayments = 500
	DossierFindings = 200
)

// Flowed is all that an account has received, or all that it has sent.
type Flowed struct {
	Payments int
	Money    money.Sums
	Accounts int    // at the other ends of those payments
	Greatest []Flow // the first [DossierFlows]: by their money within each currency, and then by their payments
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

package query

import (
	"paygraph/engine"
	"paygraph/internal/decode/money"
	"paygraph/internal/text"
)

// ListedPayments is how many payments a [User] lists, unless all are asked for.
const ListedPayments = 1000

// PartialWindow is the warning for an answer that is partial.
const PartialWindow = "the start of this window could not be read again, so payments may be missing"

// A User is one user's payments in the window of a moment.
type User struct {
	Name                       string
	Clock                      engine.Time
	Counterparties             []Counterparty // most frequent first
	AmountSent, AmountReceived money.Sums     // in all
	Payments                   []Evidence     // the last [ListedPayments] that were read, newest first

	// Mutual says that the user and their most frequent counterparty have each paid the
	// other, and that the user is in turn a most frequent counterparty of that one.
	Mutual bool

	// Partial says that the start of the window could not be read again.
	Partial bool
}

// A Counterparty is the other end of one of a user's edges.
type Counterparty struct {
	Name                       string
	Sent, Received             int   // payments, as the user sees them
	ExpiresIn                  int64 // seconds of event time; zero if nothing expires
	AmountSent, AmountReceived money.Sums
}

// Payments returns how many there were, either way.
func (c Counterparty) Payments() int { return c.Sent + c.Received }

// Expiry returns "expires in 40s", or "" if nothing expires.
func (c Counterparty) Expiry() string {
	if c.ExpiresIn == 0 {
		return ""
	}
	return "expires in " + text.Seconds(c.ExpiresIn)
}

// Totals returns how many payments the user sent and received.
func (u *User) Totals() (sent, received int) {
	for _, other := range u.Counterparties {
		sent += other.Sent
		received += other.Received
	}
	return sent, received
}

// Closeness describes the user's tie to their most frequent counterparty. The user must have one.
func (u *User) Closeness() string {
	top := u.Counterparties[0]
	var words string
	switch {
	case u.Mutual:
		words = "mutual (both ways, and each is the other's)"
	case top.Sent == 0 || top.Received == 0:
		words = "one way only"
	default:
		words = "not mutual (their most frequent is another)"
	}
	if len(u.Counterparties) > 1 && u.Counterparties[1].Payments() == top.Payments() {
		return "tied with others, " + words
	}
	return words
}

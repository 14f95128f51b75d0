package explain

import (
	"paygraph/engine"
	"paygraph/internal/decode/money"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// userJSON is the JSON form of a user's page. Programs read it, so names may be added but must not change.
type userJSON struct {
	Input    string      `json:"input"`
	Line     int64       `json:"line"`
	Clock    engine.Time `json:"clock"`
	User     string      `json:"user"`
	Degree   int         `json:"degree"`
	Sent     int         `json:"sent"`
	Received int         `json:"received"`
	amounts
	Mutual         bool           `json:"mutual"`
	Partial        bool           `json:"partial"`
	Counterparties []counterparty `json:"counterparties"`

	Record   *string          `json:"record,omitempty"`
	Payments []query.Evidence `json:"payments"`
	LastSeen *query.Evidence  `json:"last_seen,omitempty"`
	Trace    *traceJSON       `json:"trace,omitempty"`
}

type traceJSON struct {
	Forward  []query.Reached `json:"forward"`
	Backward []query.Reached `json:"backward"`
	Cut      []query.Cut     `json:"cut,omitempty"`
}

type counterparty struct {
	Name      string `json:"name"`
	Sent      int    `json:"sent"`
	Received  int    `json:"received"`
	ExpiresIn int64  `json:"expires_in_seconds,omitzero"`
	amounts
}

// amounts are the money that was sent and received. Each side has a plain amount only if it is of one currency.
type amounts struct {
	AmountSent         string     `json:"amount_sent,omitempty"`
	AmountReceived     string     `json:"amount_received,omitempty"`
	SentByCurrency     money.Sums `json:"sent_by_currency,omitempty"`
	ReceivedByCurrency money.Sums `json:"received_by_currency,omitempty"`
}

func amountsOf(sent, received money.Sums) amounts {
	return amounts{
		AmountSent:         sent.Single().Amount.String(),
		AmountReceived:     received.Single().Amount.String(),
		SentByCurrency:     sent,
		ReceivedByCurrency: received,
	}
}

func asCounterparty(c query.Counterparty) counterparty {
	return counterparty{
		Name:      c.Name,
		Sent:      c.Sent,
		Received:  c.Received,
		ExpiresIn: c.ExpiresIn,
		amounts:   amountsOf(c.AmountSent, c.AmountReceived),
	}
}

// JSON returns the page for programs.
func (page *UserPage) JSON() []byte {
	m, u := page.Moment, page.User
	sent, received := u.Totals()
	others := each(u.Counterparties, asCounterparty)
	p := userJSON{
		Input:          page.Input,
		Line:           m.Lines(),
		Clock:          m.Clock,
		User:           u.Name,
		Degree:         len(others),
		Sent:           sent,
		Received:       received,
		amounts:        amountsOf(u.AmountSent, u.AmountReceived),
		Mutual:         u.Mutual,
		Partial:        u.Partial,
		Counterparties: others,
		Payments:       append([]query.Evidence{}, u.Payments...),
	}
	if page.Record != nil {
		p.Record = &page.Record.Text
	}
	if page.Absence != nil {
		p.LastSeen = page.Absence.Last
	}
	if t := page.Trace; t != nil {
		p.Trace = &traceJSON{Forward: t.Forward.Accounts(), Backward: t.Backward.Accounts(), Cut: t.Cuts()}
		p.Partial = p.Partial || t.Partial
	}
	return text.JSON(p, "  ")
}

package explain

import (
	"paygraph/engine"
	"paygraph/internal/decode/money"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// userRows is how many counterparties the text has. JSON has them all.
const userRows = 40

// UserText returns a user's page at a moment in the input called name.
func UserText(name string, m *query.Moment, u *query.User) string {
	var p text.Page
	p.Line("%s in %s, after %s", query.Label(u.Name), name, m.LineName(m.Lines()))
	p.Line("clock %s; window %s", m.Clock, text.Duration(m.Rules.Window))
	if u.Partial {
		p.Line("warning: the start of this window could not be read again, so payments may be missing")
	}
	if len(u.Counterparties) == 0 {
		p.Line("no payment in the window")
		return p.String()
	}
	sent, received := u.Totals()
	top := u.Counterparties[0]
	p.Line("degree %s; sent %s and received %s",
		text.Number(len(u.Counterparties)),
		text.Count(sent, "payment")+query.Worth(u.AmountSent),
		text.Number(received)+query.Worth(u.AmountReceived))
	p.Line("most frequent: %s, %s, %s", query.Label(top.Name), text.Count(top.Payments(), "payment"), u.Closeness())
	for _, other := range u.Counterparties[:min(len(u.Counterparties), userRows)] {
		p.Row(
			query.Label(other.Name),
			text.Number(other.Sent)+" sent"+query.Worth(other.AmountSent),
			text.Number(other.Received)+" received"+query.Worth(other.AmountReceived),
			"expires in "+text.Seconds(other.ExpiresIn),
		)
	}
	if more := len(u.Counterparties) - userRows; more > 0 {
		p.Row("and " + text.Number(more) + " more; --json has them all")
	}
	p.Table("Counterparties")
	return p.String()
}

// page is the JSON form of a user's page. Programs read it, so names may be added but must not change.
type page struct {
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
}

type counterparty struct {
	Name      string `json:"name"`
	Sent      int    `json:"sent"`
	Received  int    `json:"received"`
	ExpiresIn int64  `json:"expires_in_seconds"`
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

// UserJSON is [UserText] as JSON.
func UserJSON(name string, m *query.Moment, u *query.User) []byte {
	sent, received := u.Totals()
	others := each(u.Counterparties, asCounterparty)
	p := page{
		Input:          name,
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
	}
	return text.JSON(p, "  ")
}

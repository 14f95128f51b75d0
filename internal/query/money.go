package query

import (
	"cmp"
	"strings"

	"paygraph/internal/decode/money"
	"paygraph/internal/text"
)

// Money has the figures of a run with --amount-field.
type Money struct {
	Priced bool // the run has that flag

	Volume     money.Amount // of the payments in the window that are in [Money.Currency]
	Currencies []string     // the first few, in the order in which they came; "" stands for none
	HasMore    bool         // there were more currencies than those

	Unreadable      int64 // payments whose amount is missing or unreadable
	FirstUnreadable UnreadableAmount
	Advice          string // about --decimal-comma, if the amounts suggest that it is set wrongly
}

// An UnreadableAmount is the text in the place of an amount. Its line is zero if that is not known.
type UnreadableAmount struct {
	Line  int64
	Place string // see [Place]
	Text  string // its start; empty if the record has no amount
}

// Currency returns the feed's first, which the volume counts.
func (m *Money) Currency() string {
	if len(m.Currencies) == 0 {
		return ""
	}
	return m.Currencies[0]
}

// VolumeInWords returns "1,234.50 EUR".
func (m *Money) VolumeInWords() string { return m.Volume.In(m.Currency()) }

// Account returns what a reader must know about the amounts, in a few sentences. It has none if all is plain.
func (m *Money) Account() (sentences []string) {
	if len(m.Currencies) > 1 {
		sentences = append(sentences, m.aboutCurrencies())
	}
	if m.Unreadable > 0 {
		sentences = append(sentences, m.aboutUnreadable())
	}
	if m.Advice != "" {
		sentences = append(sentences, m.Advice)
	}
	return sentences
}

func (m *Money) aboutCurrencies() string {
	var names []string
	for _, currency := range m.Currencies {
		names = append(names, cmp.Or(money.Label(currency), "none"))
	}
	list := strings.Join(names, ", ")
	if m.HasMore {
		list += " and more"
	}
	return "the amounts are in several currencies, which are never added or compared: " + list
}

func (m *Money) aboutUnreadable() string {
	sentence := text.Count(m.Unreadable, "payment") + " had no readable amount, and so no part in any sum"
	first := m.FirstUnreadable
	switch {
	case first.Line == 0:
		return sentence
	case first.Text == "":
		return sentence + "; " + LineName(first.Line, first.Place) + " has none"
	}
	return sentence + "; " + LineName(first.Line, first.Place) + " has " + text.Quote(text.Printable(first.Text))
}

// Worth returns " (750.00 EUR)" for some money, to put after a number of payments, and "" for none.
func Worth(sums money.Sums) string {
	if len(sums) == 0 {
		return ""
	}
	return " (" + sums.String() + ")"
}

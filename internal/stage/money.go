package stage

import (
	"paygraph/internal/batch"
	"paygraph/internal/decode/money"
)

// Money reads the amount and the currency of each payment. It drops the sign, since the parties give the direction.
type Money struct {
	Amount       string // the field
	Currency     string // likewise; in a record without it, the unit beside the amount counts
	DecimalComma bool
}

// Apply implements [batch.Stage].
func (s Money) Apply(b *batch.Batch) {
	currencies := b.Field(s.Currency)
	for row, written := range b.Field(s.Amount) {
		amount, currency := money.Parse(b.Value(written), s.DecimalComma)
		named := b.Trimmed(currencies[row])
		if len(named) > 0 {
			currency = named
		}
		var unreadable batch.Span
		if !amount.Valid() {
			unreadable = written
		}
		b.Amounts = append(b.Amounts, amount.Abs())
		b.Currencies = append(b.Currencies, copyCurrency(b, currency))
		b.UnreadableAmounts = append(b.UnreadableAmounts, unreadable)

		// Tables have semicolons where the comma is taken for decimals.
		if b.Delimiter == ';' && !s.DecimalComma && amount.Decimals() == 3 {
			b.Mark(row, batch.MaybeThousands)
		}
	}
}

// copyCurrency keeps a currency in a batch. A code in lower case, as Stripe writes usd, becomes USD.
// Mixed case stays, since GBp is pence.
func copyCurrency(b *batch.Batch, currency []byte) batch.Span {
	var code [3]byte
	if len(currency) != len(code) {
		return b.Copy(currency)
	}
	for i, c := range currency {
		if c < 'a' || c > 'z' {
			return b.Copy(currency)
		}
		code[i] = c - 'a' + 'A'
	}
	return b.Copy(code[:])
}

package stage

import (
	"paygraph/internal/batch"
	"paygraph/internal/decode/money"
)

// Money reads the amount of each payment.
type Money struct {
	Amount       string // the field
	Currency     string // likewise
	DecimalComma bool
}

// Apply implements [batch.Stage].
func (s Money) Apply(b *batch.Batch) {
	for _, written := range b.Field(s.Amount) {
		amount, _ := money.Parse(b.Value(written), s.DecimalComma)
		b.Amounts = append(b.Amounts, b.Copy([]byte(amount.Abs().String())))
	}
}

package amounts

import (
	"paygraph/internal/batch"
	"paygraph/internal/decode/money"
)

// decimalMarks counts the amounts that tell whether a point or a comma stands before the decimals.
type decimalMarks struct {
	needThis       int64 // they would be unreadable with the other mark, like 12.50
	needOther      int64 // they are unreadable, and would not be with the other mark
	maybeThousands int64 // see [batch.MaybeThousands]
}

func (m *decimalMarks) countReadable(amount money.Amount, marks batch.Marks) {
	decimals := amount.Decimals()
	if decimals != 0 && decimals != 3 {
		m.needThis++
	}
	if marks&batch.MaybeThousands != 0 {
		m.maybeThousands++
	}
}

// advice says to change --decimal-comma if that would read more amounts, or if they may have been misread.
func (m *decimalMarks) advice(decimalComma bool) string {
	switch {
	case m.needOther > m.needThis && decimalComma:
		return "more of the amounts could be read without --decimal-comma"
	case m.needOther > m.needThis:
		return "more of the amounts could be read with --decimal-comma, as in 1.234,50"
	case m.maybeThousands > 0 && m.needThis == 0:
		return "every fraction among the amounts has three digits; if 3.000 is three thousand, add --decimal-comma"
	}
	return ""
}

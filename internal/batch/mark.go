package batch

// Marks are what the stages noticed about a payment, for an analysis to count. They are a set of bits.
type Marks uint8

// The marks.
const (
	RoundedName    Marks = 1 << iota // a party is a number that a spreadsheet has rounded, such as 6.01177E+15
	RoundedID                        // and so is the payment's id
	NoNumber                         // a condition wanted a number, and the field has other text
	Reversed                         // actor and target were swapped
	MaybeThousands                   // the amount is like 3.000, in a table with semicolons
	NoID                             // the --id-field is empty or missing
)

// Mark adds marks to a row. Few rows have any, so the column only reaches as far as the last that has.
func (b *Batch) Mark(row int, m Marks) {
	if m == 0 {
		return
	}
	for len(b.marks) <= row {
		b.marks = append(b.marks, 0)
	}
	b.marks[row] |= m
}

// Marks returns those of a row.
func (b *Batch) Marks(row int) Marks {
	if row >= len(b.marks) {
		return 0
	}
	return b.marks[row]
}

// HasMarks reports whether any row has a mark.
func (b *Batch) HasMarks() bool { return len(b.marks) > 0 }

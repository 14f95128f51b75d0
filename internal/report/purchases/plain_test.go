package purchases

import (
	"testing"

	"paygraph/internal/decode/table"
)

func FuzzAPlainRowHasTheNumbersOfASplitOne(f *testing.F) {
	for _, row := range []string{
		"1,2,3,4", "x,20,,007", "1,2,3", "1,2,3,4,", "1,2,3,4,5", `"1,2",3,4`, "1,2.0,3,4", "1, 2,3,4", ",,,",
		"1,18446744073709551616,3,4",
	} {
		f.Add(row)
	}
	layout := table.Layout{Delimiter: ',', Columns: []int{3, 1}, Width: 4}
	f.Fuzz(func(t *testing.T, text string) {
		a, b, isPlain := plainNumbers([]byte(text), &layout)
		if !isPlain {
			if text == "1,2,3,4" {
				t.Error("the usual row is not plain")
			}
			return
		}
		var row table.Row
		err := row.SplitBy([]byte(text), &layout)
		wantA, okA := wholeNumber(row.Cell(3))
		wantB, okB := wholeNumber(row.Cell(1))
		if err != nil || len(row.Cells) != layout.Width || !okA || !okB || a != wantA || b != wantB {
			t.Errorf("got %d and %d, from the cells %q", a, b, row.Cells)
		}
	})
}

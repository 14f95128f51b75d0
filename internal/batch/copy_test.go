package batch_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"paygraph/internal/batch"
	"paygraph/internal/decode"
	"paygraph/internal/decode/lines"
	"paygraph/internal/stage"
)

func decoded(t *testing.T) *batch.Batch {
	t.Helper()
	o := decode.Defaults
	o.Format = decode.CSV
	o.Amount = "amount"
	text := "created_time,actor,target,amount\n" +
		"2016-04-07T03:33:19Z,Ana,Bo,\"1,250.50 kr\"\n" +
		"\n" +
		"never,Ana,Bo,1\r\r\n" +
		"2016-04-07T03:33:20Z,Cy,Dee,?\n"
	var b batch.Batch
	decode.New(o).Decode(decode.Chunk{Chunk: lines.Chunk{Text: []byte(text), First: 1}, Input: "in.csv"}, &b)
	stage.Money{Amount: "amount", Currency: "currency"}.Apply(&b)
	b.Mark(1, batch.RoundedName)
	return &b
}

// describe returns every column of each row.
func describe(b *batch.Batch) (rows []string) {
	for row, outcome := range b.Outcomes {
		words := fmt.Sprintf("%s %q %s %d %s>%s %s",
			b.Places.Of(row), b.Written(row), outcome, b.Times[row], b.Actor(row), b.Target(row), b.Amount(row))
		words = fmt.Sprintf("%d %s %s %s %s", b.Marks(row), b.UnreadableAmount(row), b.Currency(row), b.ID(row), words)
		if outcome == batch.Invalid {
			words += string(b.Fault(row).Reason) + ": " + b.Detail(row)
		}
		rows = append(rows, words)
	}
	return rows
}

func TestARowKeepsEveryColumnInAMergeAndInASort(t *testing.T) {
	from := decoded(t)
	var merged, sorted batch.Batch
	codec := batch.Codec{KeepText: true}
	for row := range from.Len() {
		merged.AddRow(from, row)
		codec.AddTo(&sorted, codec.Append(nil, from, row))
	}
	want := describe(from)
	if !strings.HasSuffix(want[1], "pending 1459999999 Ana>Bo 1250.50") ||
		!strings.Contains(want[3], "unreadable time") {
		t.Fatalf("the rows are %q", want)
	}
	for name, b := range map[string]*batch.Batch{"merged": &merged, "sorted": &sorted} {
		if got := describe(b); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, want)
		}
	}
}

func TestAStageCanMakeARowInvalidAmongOthers(t *testing.T) {
	b := decoded(t)
	b.Invalidate(batch.Fault{Row: 1, Reason: "too much", Explainer: batch.Explained("it is over the limit")})
	if b.Outcomes[1] != batch.Invalid || b.Detail(1) != "it is over the limit" || b.Fault(3).Reason != decode.BadTime {
		t.Errorf("got %q", describe(b))
	}
}

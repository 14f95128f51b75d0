package decode

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"paygraph/internal/batch"
	"paygraph/internal/decode/lines"
)

// keptValues returns the outcome of each line, and the values that it has for some fields.
func keptValues(o Options, text string, names ...string) (rows []string) {
	var b batch.Batch
	New(o).Decode(Chunk{Chunk: lines.Chunk{Text: []byte(text), First: 1}}, &b)
	for row, outcome := range b.Outcomes {
		words := []string{outcome.String()}
		for _, name := range names {
			words = append(words, fmt.Sprintf("%q", b.Value(b.Field(name)[row])))
		}
		rows = append(rows, strings.Join(words, " "))
	}
	return rows
}

func TestBothJSONDecodersKeepTheFieldsThatStagesWant(t *testing.T) {
	o := Defaults
	o.Amount = "pay.sum"
	o.Tested = []Wanted{{Name: "ACTOR"}, {Name: "ok"}, {Name: "Pay.Sum"}}
	const start = `{"created_time":1459999999,"actor":"Ana",`
	for line, want := range map[string]string{
		start + `"target":"Bo","pay":{"sum":2.50},"currency":"EUR","ok":"a"}`: `pending "2.50" "EUR" "Ana" "a"`,
		start + `"target":"Bo","ok":true}`:                                    `pending "" "" "Ana" "true"`,
		start + `"target":"Bo","ok":null}`:                                    `pending "" "" "Ana" ""`,
		start + `"target":"Ana","ok":"b"}`:                                    `invalid "" "" "Ana" "b"`,
		start + `"ok":"c",}`:                                                  `invalid "" "" "" ""`,
	} {
		got := keptValues(o, strings.Repeat(line+"\n", 5), "pay.sum", "currency", "actor", "ok")
		if !slices.Equal(got, slices.Repeat([]string{want}, 5)) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestATableMayLackTheCurrencyButNoFieldThatAFlagNames(t *testing.T) {
	o := csvOptions()
	o.Amount = "sum"
	got := keptValues(o, "created_time,actor,target,sum\n1459999999,Ana,Bo,5\n"+
		"Currency,created_time,actor,target,sum\nJPY,1459999999,Ana,Bo,6\n", "sum", "currency")
	if got[1] != `pending "5" ""` || got[3] != `pending "6" "JPY"` {
		t.Errorf("got %q", got)
	}

	o.Currency = "currency"
	got = keptValues(o, "created_time,actor,target,sum\n1459999999,Ana,Bo,5\n")
	if !slices.Equal(got, []string{"invalid", "invalid"}) {
		t.Errorf("without the column that --currency-field names, got %q", got)
	}
}

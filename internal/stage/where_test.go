package stage

import (
	"slices"
	"strings"
	"testing"

	"paygraph/internal/batch"
	"paygraph/internal/decode"
	"paygraph/internal/decode/lines"
	"paygraph/internal/stage/condition"
)

// outcomesUnder returns a letter for each line: + for a payment, - if it is filtered, and ! if it is invalid.
func outcomesUnder(t *testing.T, r condition.Reading, typed string, records ...string) string {
	t.Helper()
	c, err := condition.Parse(typed)
	if err != nil {
		t.Fatal(err)
	}
	tests, err := condition.Flags{Where: []condition.Condition{c}}.Compile(r)
	if err != nil {
		t.Fatal(err)
	}
	r.Decode.Tested = tests.Fields()
	var b batch.Batch
	text := []byte(strings.Join(records, "\n") + "\n")
	decode.New(r.Decode).Decode(decode.Chunk{Chunk: lines.Chunk{Text: text, First: 1}}, &b)
	Names{Folding: r.Names}.Apply(&b)
	Where{Set: tests.Where}.Apply(&b)

	var letters strings.Builder
	letterOf := map[batch.Outcome]string{batch.Pending: "+", batch.Filtered: "-", batch.Invalid: "!"}
	for row, outcome := range b.Outcomes {
		letters.WriteString(letterOf[outcome])
		hasFault := slices.ContainsFunc(b.Faults, func(f batch.Fault) bool { return f.Row == row })
		if hasFault != (outcome == batch.Invalid) {
			t.Errorf("%s: row %d is %s, and its fault is there: %v", typed, row, outcome, hasFault)
		}
	}
	return letters.String()
}

var usual = condition.Reading{Decode: decode.Defaults}

// payments returns one for each of some members of an object, which override the usual ones.
func payments(members ...string) (records []string) {
	for _, m := range members {
		records = append(records, `{"created_time": "2021-07-01T12:00:00Z", "actor": "Ana", "target": "Bo", `+m+`}`)
	}
	return records
}

func check(t *testing.T, r condition.Reading, records []string, wanted map[string]string) {
	t.Helper()
	for typed, want := range wanted {
		if got := outcomesUnder(t, r, typed, records...); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}

func TestTextIsComparedInAnyCaseAndAMissingFieldMeetsOnlyTheNegativeForms(t *testing.T) {
	records := payments(`"s": " Réglé"`, `"s": "open"`, `"s": 42.0`, `"s": true`, `"s": null`, `"other": 1`)
	check(t, usual, records, map[string]string{
		"s = RE\u0301GLÉ":  "+-----",
		"s != réglé":       "-+++++",
		"s in open,42":     "-++---",
		"s not in open,42": "+--+++",
		"s = TRUE":         "---+--",
		"s ~ ^[a-z]*$":     "-+-+--",
		"s !~ ^[a-z]*$":    "+-+-++",
		`s = ""`:           "----++",
		`s != ""`:          "++++--",
	})
}

func TestNumbersAreExactAndSigned(t *testing.T) {
	r := usual
	r.Decode.Amount = "n"
	records := payments(`"n": 200`, `"n": "$1,200.00"`, `"n": "(200)"`, `"n": 199.999999999999999999999`, `"n": "n/a"`)
	check(t, r, records, map[string]string{
		"n >= 200":       "++---",
		"n > 200":        "-+---",
		"n < 200":        "--++-",
		"n <= -200.00":   "--+--",
		"n = 1200":       "-+---",
		"n != 200.00":    "-++++",
		"n in 1200,-200": "-++--",
	})
	r.Decode.DecimalComma = true
	check(t, r, payments(`"n": "1.200,50"`, `"n": 1.5`), map[string]string{
		"n > 1.000": "+-", "n > 1,4": "++", "n > 1.6": "+-",
	})
}

func TestADateIsItsWholeDayInTheZoneOfTheFeed(t *testing.T) {
	r := usual
	r.Decode.Times.Zone = "America/New_York"
	var records []string
	// That day had 25 hours.
	for _, at := range []string{"07T03:59:59", "07T04:00:00", "08T04:59:59", "08T05:00:00"} {
		records = append(records, payments(`"created_time": "2021-11-`+at+`Z"`)...)
	}
	check(t, r, records, map[string]string{
		"time >= 2021-11-07":            "-+++",
		"time > 2021-11-07":             "---+",
		"time <= 2021-11-07":            "+++-",
		"time < 2021-11-07":             "+---",
		"time = November 7, 2021":       "-++-",
		"Created_Time != 2021-11-07":    "+--+",
		"time in 2021-11-06,2021-11-08": "+--+",
		"time > 2021-11-07 00:00":       "--++",
		"time = 2021-11-07T04:00:00Z":   "-+--",
		"created_time ~ 59Z":            "+-+-",
		`"time" != 2021-11-07`:          "++++",
	})
}

func TestAUserIsEitherPartyAndIsFoldedAsNamesAre(t *testing.T) {
	records := payments(`"actor": "Cy@x.org"`, `"target": "CY@X.ORG"`, `"actor": "ana"`)
	check(t, usual, records, map[string]string{
		"user = cY@x.org":    "++-",
		"user != cY@x.org":   "--+",
		"user not in Ana,Di": "+-+",
		"user !~ ^A":         "+-+",
		"actor = Ana":        "-+-",
		"target = cY@x.org":  "-+-",
	})
	r := usual
	r.Names.IgnoreCase = true
	check(t, r, records, map[string]string{"user = ANA": "-++", "user ~ ^A": "-++"})
}

func TestAnInvalidLineIsFilteredOnlyIfItHasTheFieldAndFails(t *testing.T) {
	records := payments(`"target": "", "s": "a"`, `"target": "", "s": "b"`, `"target": ""`, `"target": "Ana"`)
	check(t, usual, append(records, `{"s": "b", `), map[string]string{
		"s = a":             "!-!!!",
		"s != a":            "-!!!!",
		"user != Ana":       "----!",
		"user = Cy":         "!!!-!",
		"time < 2000-01-01": "!!!!!",
	})
}

func TestPartiesThatAreOneAfterFoldingMakeAPaymentInvalid(t *testing.T) {
	records := payments(`"actor": "A@x.org", "target": "a@x.org"`, `"actor": "B\u00a0o", "target": "B o"`,
		`"actor": "bo"`)
	check(t, usual, records, map[string]string{"s != x": "!!+"})
}

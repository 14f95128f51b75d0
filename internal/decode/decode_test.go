package decode

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"paygraph/internal/batch"
	"paygraph/internal/decode/lines"
	"paygraph/internal/decode/times"
)

// describe returns "TIME ACTOR>TARGET" for each line that is a payment, and else the reason and its detail.
func describe(d *Decoder, c lines.Chunk, h Header) (described []string, after Header) {
	var b batch.Batch
	d.Decode(Chunk{Chunk: c, Header: h}, &b)
	return describeBatch(&b), d.csv.header
}

func describeBatch(b *batch.Batch) (described []string) {
	for _, a := range b.Ambiguous {
		before := batch.NoInputTimes.After(b.All().Head(a.Row))
		b.Times[a.Row] = times.Reading{Earlier: b.Times[a.Row], Later: a.Later}.Nearest(before.Latest)
	}
	b.Hash()
	for row, outcome := range b.Outcomes {
		switch outcome {
		case batch.Pending:
			p := b.Hashed.At(row)
			described = append(described, fmt.Sprintf("%s %s>%s", p.Time, p.Actor, p.Target))
		case batch.Invalid:
			described = append(described, string(b.Fault(row).Reason)+": "+b.Detail(row))
		default:
			described = append(described, outcome.String())
		}
	}
	return described
}

func decodeAll(o Options, text ...string) []string {
	// The fast decoder would leave the last line alone.
	text = append(text, strings.Repeat(" ", lookahead))
	described, _ := describe(New(o), lines.Chunk{Text: []byte(strings.Join(text, "\n") + "\n"), First: 1}, Header{})
	return described[:len(described)-1]
}

const (
	when      = "2016-04-07T03:33:19Z"
	anaBo     = when + " Ana>Bo"
	canonical = `{"created_time": "` + when + `", "target": "Bo", "actor": "Ana"}`
)

func with(old, replacement string) string { return strings.Replace(canonical, old, replacement, 1) }

// jsonLines has the start of what each line must give.
var jsonLines = []struct{ line, want string }{
	{canonical, anaBo},
	{"\ufeff" + canonical + "\r", anaBo},
	{`	{ "ACTOR":"Ana" , "Target" :"Bo","created_time":"` + when + `" } `, anaBo},
	{with(`{`, `{"note": "a \"b\" \u00e9", "n": -1.5e3, "tags": [1, {"actor": "Cy"}], "ok": null, `), anaBo},
	{with(`"Ana"`, `" \u0041na\t"`), anaBo},
	{with(`"actor"`, `"\u0061ctor"`), anaBo},
	{with(`{`, `{"actor": "Cy", `), anaBo},
	{with(`"Ana"`, `9007199254740993`), when + " 9007199254740993>Bo"},
	{with(`"Ana"`, `17.0`), when + " 17>Bo"},
	{with(`"`+when+`"`, `1459999999`), anaBo},
	{with(`Ana`, "Jos\xe9"), when + " Jos\xe9>Bo"},
	{with(`Ana`, "Jos\xe9\\/\ufffd\xe8"), when + " Jos\xe9/\ufffd\xe8>Bo"},

	{with(`"Ana"`, `17.00`), when + " 17>Bo"},
	{with(`{`, `{"fee": NaN, "rates": [Infinity, -Infinity], `), anaBo},
	{with(`"Ana"`, `"NaN \"NaN", "fee": NaN`), when + ` NaN "NaN>Bo`},
	{"\x1e" + canonical, anaBo},
	{with(`"Ana"`, `{"$numberInt": "17"}`), when + " 17>Bo"},
	{with(`"Ana"`, `{"$numberDouble": "17.0"}`), when + " 17>Bo"},
	{with(`"`+when+`"`, `{"$date": {"$numberLong": "1459999999000"}}`), anaBo},

	{" \t", "blank"},
	{with(`"Ana"`, `" "`), `no actor: "actor" is empty`},
	{with(`"Ana"`, `null`), `no actor`},
	{
		with(`"Ana"`, `{"username": "Ana"}`),
		`no actor: no text or number at "actor"; ` +
			`this line has: created_time, target, actor.username; choose with --actor-field`,
	},
	{with(`}`, `, "target": false}`), `no target`},
	{`{}`, "no time: the object is empty"},
	{with(`Ana`, ` Bo`), `self-payment: "Bo" is both`},
	{with(when, "04/07/2016 03:33:19"), `unreadable time: "04/07/2016 03:33:19" does not say which is the day`},
	{with(when, "2016-04-07 03:33:19 PST"), `unreadable time: "2016-04-07 03:33:19 PST" names a zone`},
	{canonical[:40], "not JSON: the line does not end"},
	{canonical + canonical, "not JSON: more follows"},
	{with(`Ana`, "A\x01a"), "not JSON: invalid character"},
	{with(`"Ana"`, `017`), "not JSON"},
	{when + ",Ana,Bo", "not JSON: not an object; if the input is a table, add --format csv"},
	{
		"pay-1  | " + canonical,
		"not JSON: other text comes before the object; if that is a log's prefix, add --skip-prefix",
	},
	{
		`{"data": [` + canonical + `]}`,
		`no time: no text or number at "created_time"; ` +
			`this line has: data.0.created_time, data.0.target, data.0.actor; ` +
			`if it is a page of payments, add --records data`,
	},
	{with(`"Ana"`, `NaN`), `no actor: "actor" is empty`},
	{"[" + canonical + "]", "JSON array: an input that starts with one object a line must go on so"},
	{canonical + ",", "JSON array"},
	{`  "actor": "Ana",`, "multi-line JSON"},
	{with(`"Ana"`, `“Ana”`), "typographic quotes"},
}

func TestJSONLines(t *testing.T) {
	for _, c := range jsonLines {
		// After the canonical line and after itself, a line meets the fast decoder too.
		got := decodeAll(Defaults, c.line, canonical, c.line, c.line)
		if !strings.HasPrefix(got[0], c.want) || !slices.Equal(got, []string{got[0], anaBo, got[0], got[0]}) {
			t.Errorf("%s:\n got %q\nwant %q", c.line, got, c.want)
		}
	}
}

func TestALineMayHaveOneMebibyte(t *testing.T) {
	padded := func(size int) string {
		return with(`{`, `{"note": "`+strings.Repeat("x", size-len(canonical)-12)+`", `)
	}
	got := decodeAll(Defaults, padded(200), padded(lines.Max), padded(lines.Max+1))
	if !slices.Equal(got, []string{anaBo, anaBo, "too long: a line may have at most 1 MiB"}) {
		t.Errorf("got %q", got)
	}
}

func TestDottedPaths(t *testing.T) {
	o := Defaults
	o.Actor, o.Target = "actor.username", "transactions.1.target.username"
	line := `{"created_time": "` + when + `", "actor": {"id": 1, "username": "Ana"}, ` +
		`"transactions": [{"target": {"username": "Cy"}}, {"target": {"username": "Bo"}}]}`
	if got := decodeAll(o, line, line); !slices.Equal(got, []string{anaBo, anaBo}) {
		t.Errorf("got %q", got)
	}
}

func csvOptions() Options {
	o := Defaults
	o.Format = CSV
	return o
}

func TestTables(t *testing.T) {
	rows := []struct{ line, want string }{
		{"\ufeffPayments of April||", "header"},
		{"||", "blank"},
		{
			"when|who|whom",
			"no header: no column is named created_time or actor or target; " +
				"this row has: when, who, whom; choose with --time-field",
		},
		{`Target| "created_time" |actor|note`, "header"},
		{"Bo|" + when + "|Ana\r", anaBo},
		{`"Bo"|` + when + `| Ana |"a|b"||`, anaBo},
		{"Bo|" + when, `no actor: "actor" is empty`},
		{"Bo|" + when + "|Ana|a|b", "extra cells"},
		{`Bo|` + when + `|\N`, `no actor: "actor" is \N, which stands for a missing value`},
		{`"NULL"|` + when + `|"NA"`, when + " NA>NULL"},
		{`2.0|` + when + `|007`, when + " 007>2"},
		{`2.0|` + when + `|2`, "self-payment"},
		{`|NA||Balance: $12`, "blank"},
		{`Target| "created_time" |actor|note`, "header"},
	}
	for _, delimiter := range []string{",", ";", "\t", "|"} {
		var text []string
		for _, row := range rows {
			text = append(text, strings.ReplaceAll(row.line, "|", delimiter))
		}
		for i, got := range decodeAll(csvOptions(), text...) {
			if !strings.HasPrefix(got, rows[i].want) {
				t.Errorf("%q:\n got %s\nwant %s", text[i], got, rows[i].want)
			}
		}
	}
}

func TestARotatedTableMayBringItsOwnHeaderOrNone(t *testing.T) {
	var header Header
	files := []string{
		"created_time,actor,target\n" + when + ",Ana,Bo\n",
		when + ",Ana,Bo\n",
		"Title\ntarget;actor;created_time\nBo;Ana;" + when + "\n",
	}
	for i, file := range files {
		var got []string
		got, header = describe(New(csvOptions()), lines.Chunk{Text: []byte(file), First: 1, Opens: 1}, header)
		got = slices.DeleteFunc(got, func(s string) bool { return s == "header" })
		if !slices.Equal(got, []string{anaBo}) {
			t.Errorf("file %d: got %q", i, got)
		}
	}
}

func TestOnlyATornPaymentJoins(t *testing.T) {
	d := New(Defaults)
	half := []byte(canonical[:30])
	joinsItsRest := d.Joins(Header{}, half, []byte(canonical[30:]))
	joinsAWholeLine := d.Joins(Header{}, half, []byte(canonical))
	if !joinsItsRest || joinsAWholeLine {
		t.Error("a half must join its rest, and no whole line")
	}
}

func TestTheFormatOfAName(t *testing.T) {
	for name, want := range map[string]Format{
		"a.txt":             JSONLines,
		"-":                 JSONLines,
		"a.csv/b":           JSONLines,
		"A.CSV":             CSV,
		"a.tsv.gz":          CSV,
		"a.csv.1":           CSV,
		"a.csv.bz2":         CSV,
		"a.tsv.2.zst":       CSV,
		"a.csv-20160407.gz": CSV,
	} {
		if got := FormatOf(name); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

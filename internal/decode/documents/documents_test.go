package documents

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"paygraph/internal/decode/lines"
)

// split returns "LINE:TEXT" for each record.
// It hands the text over in pieces, each to a new splitter, as after a resume.
func split(text, path string, piece int) (records []string) {
	s := Splitter{Path: strings.FieldsFunc(path, func(r rune) bool { return r == '.' })}
	collect := func() {
		for i, record := range slices.Collect(strings.Lines(string(s.Text))) {
			records = append(records, fmt.Sprint(s.Lines[i], ":", strings.TrimSuffix(record, "\n")))
		}
	}
	for p := range slices.Chunk([]byte(text), piece) {
		s.Write(p)
		collect()
		s = Splitter{Carry: s.Clone(), Path: s.Path}
	}
	s.Close()
	collect()
	return records
}

var cases = []struct {
	name, path, text string
	want             []string
}{
	{
		name: "an array on one line",
		text: `[{"a":"}\",{"},{"b":[{"c":1}]}]`,
		want: []string{`1:{"a":"}\",{"}`, `1:{"b":[{"c":1}]}`},
	},
	{
		name: "a pretty array",
		text: "\ufeff[\r\n  {\r\n    \"a\": \"x  y\"\r\n  },\r\n  {}\r\n]\r\n",
		want: []string{`2:{ "a": "x  y" }`, `5:{}`},
	},
	{
		name: "arrays in a row, and in each other",
		text: "[{}]\n[[{}],[]]",
		want: []string{`1:{}`, `2:{}`},
	},
	{
		name: "pretty objects",
		text: "{\n\"a\": {\n\"b\": [\n{}\n]\n}\n}{\n}",
		want: []string{`1:{ "a": { "b": [ {} ] } }`, `7:{ }`},
	},
	{
		name: "RFC 7464",
		text: "\x1e{\"a\":\n1}\n\x1e{\"cut\x1e{}\n",
		want: []string{`1:{"a": 1}`, `3:{"cut`, `3:{}`},
	},
	{
		name: "what is no object",
		text: "[null, \"a,b\", {}]\nthe end",
		want: []string{`1:null`, `1:"a,b"`, `1:{}`, `2:the end`},
	},
	{
		name: "a record that is cut off",
		text: "{\n \"a\": \"x\n{\n \"b\":\n{\n \"c\": 1,\n{}",
		want: []string{`1:{ "a": "x`, `3:{ "b":`, `5:{ "c": 1,`, `7:{}`},
	},
	{
		name: "a missing brace",
		text: `[{"a":1,{"b":2},{"c":3]`,
		want: []string{`1:{"a":1,`, `1:{"b":2}`, `1:{"c":3`},
	},
	{
		name: "the end in a record",
		text: `[{"a":1},{"b`,
		want: []string{`1:{"a":1}`, `1:{"b…`},
	},
	{
		name: "the end between records",
		text: "[\n{},\n",
		want: []string{`2:{}`, `2:…`},
	},
	{
		name: "lists on the way",
		path: "accounts.items",
		text: `{"accounts":[{"items":[{"a":1},{"a":2}],"x":[{}]},{"y":{"items":[{}]}},[{"items":[{"a":3}]}]]}` + "\n" +
			`{"accounts":[]}{"accounts":[{"other":[]}]}`,
		want: []string{`1:{"a":1}`, `1:{"a":2}`, `1:{"a":3}`, `2:{"accounts":[{"other":[]}]}`},
	},
	{
		name: "pages",
		path: "data",
		text: `{"x":{"data":[{"no":1}]},"note":"data","Data":[{"a":1},{"data":[{}]}],"y":[{}]}` + "\n" +
			`{"data":[]}{"data":{"b":2}}`,
		want: []string{`1:{"a":1}`, `1:{"data":[{}]}`, `2:{"b":2}`},
	},
	{
		name: "a list of pages",
		path: "r.1.items",
		text: `[{"r":[{"items":[{"no":1}]},{"items":[{"a":1}]},{"items":[{"no":2}]}]}]`,
		want: []string{`1:{"a":1}`},
	},
	{
		name: "a page without the path",
		path: "data",
		text: `{"error":"slow down"}` + "\n" + `{"data":[{}]}`,
		want: []string{`1:{"error":"slow down"}`, `2:{}`},
	},
	{
		name: "a page that is cut off",
		path: "data",
		text: `{"data":[{"a":1},{"b":"x` + "\n" + `{"data":[{"c":3}]}`,
		want: []string{`1:{"a":1}`, `1:{"b":"x …`, `2:{"c":3}`},
	},
}

func TestRecords(t *testing.T) {
	for _, c := range cases {
		if got := split(c.text, c.path, len(c.text)); !slices.Equal(got, c.want) {
			t.Errorf("%s:\n got %q\nwant %q", c.name, got, c.want)
		}
	}
}

func TestTheLimitIsForARecord(t *testing.T) {
	long := `{"a":"` + strings.Repeat("x", 3*lines.Max) + `"}`
	got := split(`{"data":[`+strings.Repeat(`{"a":1},`, lines.Max/4)+long+`,{}]}`, "data", lines.ReadSize)
	if n := len(got); n != lines.Max/4+2 || len(got[n-2]) != len("1:")+lines.Max+1 || got[n-1] != "1:{}" {
		t.Errorf("%d records, of which the last are %.20q", n, got[max(0, n-3):])
	}
}

func TestTheFirstLinesShowTheForm(t *testing.T) {
	for start, want := range map[string]Form{
		"": Undecided, "\n \n": Undecided, "\xef\xbb": Undecided, "[ ": Undecided, `{"a": 1}`: Undecided,
		"{\"a\": 1}\n": OnePerLine, "{\"a\": \"cut\n": OnePerLine, "[INFO] {": OnePerLine, "a,b,\n": OnePerLine,
		"\n[\n": Spread, "[{": Spread, "[]": Spread, "\ufeff{\r\n\t": Spread,
		"{\"data\": [\n ": Spread, "{\"a\": 1,\n\"": Spread, "\x1e": Spread,
		"{\"data\": [\n{}\n": Undecided, "{\"data\": [\n{},\n{": Spread, "{\"data\": [\n{}\n]": Spread,
		"{\"cut\": [\n{}\n{": OnePerLine, `{"a":1}{"b`: OnePerLine,
	} {
		if got, _ := FormOf([]byte(start), false); got != want {
			t.Errorf("%q: got %d, want %d", start, got, want)
		}
	}
}

// The records do not depend on where reads end, and those of a valid array are its elements.
func FuzzRecords(f *testing.F) {
	for _, c := range cases {
		f.Add(c.text, c.path)
	}
	f.Fuzz(func(t *testing.T, text, path string) {
		got := split(text, path, len(text)+1)
		if inPieces := split(text, path, 1); !slices.Equal(got, inPieces) {
			t.Fatalf("got %q at once, and %q in pieces", got, inPieces)
		}
		var want []map[string]json.RawMessage
		isArray := json.Unmarshal([]byte(text), &want) == nil && strings.Contains(text, "[")
		mayLookCut := strings.Contains(text, "\n{") // a brace that starts a line may end the record before it
		if !isArray || path != "" || mayLookCut {
			return
		}
		if len(got) != len(want) {
			t.Fatalf("got %q, want %d records", got, len(want))
		}
		for i, record := range got {
			var members map[string]json.RawMessage
			_, record, _ = strings.Cut(record, ":")
			if err := json.Unmarshal([]byte(record), &members); err != nil || len(members) != len(want[i]) {
				t.Errorf("record %d is %s", i, record)
			}
		}
	})
}

// No valid JSON is taken apart, and any two objects with plain keys are.
func TestObjectsAreSeparatedAtAnyOffset(t *testing.T) {
	const object = `{"actor":"Ana"}`
	after := strings.Repeat("\n"+object, 5)
	for offset := range 70 {
		for _, gap := range []string{"", " ", "\t"} {
			before := object + strings.Repeat("\n", 1+offset) + object + gap
			got, _ := Separate([]byte(before+object+after), 0)
			if string(got) != before+"\n"+object+after {
				t.Fatalf("got %q", got)
			}
		}
	}
}

func FuzzSeparate(f *testing.F) {
	f.Add(`{"a":"}{","b":["} {" ,"}{\"c"],"}{":1}`)
	f.Fuzz(func(t *testing.T, text string) {
		if !json.Valid([]byte(text)) {
			return
		}
		if got, added := Separate([]byte(text), 0); added != nil {
			t.Errorf("got %s", got)
		}
		object := `{"k":` + text + `}`
		if got, _ := Separate([]byte(object+object), 0); string(got) != object+"\n"+object {
			t.Errorf("got %s", got)
		}
	})
}

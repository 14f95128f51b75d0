package decode

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"paygraph/internal/batch"
	"paygraph/internal/decode/lines"
)

// cutAll returns "LINE DESCRIPTION" for each record of some files, with the line of text on which it starts. It
// reads in pieces, each with a new cutter, as after a resume. Records that wait for the end of the input get a "…".
func cutAll(o Options, piece int, files ...string) (described []string) {
	var carry Carry
	var b batch.Batch
	decode := func(chunk Chunk, mark string) {
		New(o).Decode(chunk, &b)
		for i, d := range describeBatch(&b) {
			line := chunk.First + int64(i)
			if line != int64(len(described))+1 {
				d = "a wrong number"
			}
			described = append(described, fmt.Sprint(mark, cmp.Or(b.Place(i).At, line), " ", d))
		}
	}
	for i, file := range files {
		newFile := i > 0
		for p := range slices.Chunk([]byte(file), piece) {
			c := NewCutter("input", o, carry)
			filled, room := c.Room(nil, piece)
			chunk, _ := c.Cut(filled, copy(room, p), newFile)
			decode(chunk, "")
			carry, newFile = c.Carry(), false
		}
	}
	decode(NewCutter("input", o, carry).Last(), "…")
	return described
}

const (
	head = "created_time,note,actor,target\n"
	row  = when + ",tea,Ana,Bo\n"
)

func options(change func(*Options)) Options {
	o := Defaults
	o.Format = ""
	change(&o)
	return o.For("input.csv")
}

func numbered(o *Options) { o.NoHeader, o.Actor, o.Target, o.Time = true, "1", "2", "3" }

// Each case has the start of what each record must give. A lone number stands for a payment from Ana to Bo on that line.
var inputs = []struct {
	name    string
	options Options
	text    string
	want    []string
}{
	{"newlines in cells", csvOptions(), head + when + ",\"rent\r\n\nand, \"\"gas\"\"\",Ana,Bo\r\n" + row, []string{"1 header", "2", "5"}},
	{"a note that looks like a row", csvOptions(), head + when + ",\"see:\n" + row + row + "\",Ana,Bo\n", []string{"1 header", "2"}},
	{"a last note that looks like a row", csvOptions(), "created_time,actor,target,note\n" + when + ",Ana,Bo,\"see\n" + when + ",Cy,Dee,x\"\n", []string{"1 header", "2"}},
	{"a newline in the header", csvOptions(), "created_time;\"a\nnote\";actor;target\n" + when + ";;Ana;Bo\n", []string{"1 header", "3"}},
	{"an unclosed quote", csvOptions(), head + when + ",\"12 inch,Cy,Dee\n" + row, []string{"1 header", "2 open quote", "3"}},
	{"an unclosed quote in a row that is cut off", csvOptions(), head + when + ",\"12 in\n" + row + row + row, []string{"1 header", "2 open quote", "3", "4", "5"}},
	{"an unclosed quote, and then a proper one", csvOptions(), head + when + ",\"12 in\n" + when + ",\"a\nb\",Ana,Bo\n", []string{"1 header", "2 open quote", "3"}},
	{"an unclosed quote at the end", csvOptions(), head + when + ",\"12 in\n" + row, []string{"1 header", "…2 open quote", "…3"}},
	{"two stray quotes", csvOptions(), head + when + ",\"12 inch,Cy,Dee\n" + when + ",size 12\",Ana,Bo\n", []string{"1 header", "2 open quote", "3"}},
	{"a stray quote that shifts", csvOptions(), "created_time,note,actor,target,city\n" + when + `,"the "big", one",Ana,Bo` + "\n", []string{"1 header", "2 stray quote"}},
	{"bare quotes between tabs", csvOptions(), strings.ReplaceAll(head+when+",\"nice,Ana,Bo\n"+when+",12\",Ana,Bo\n", ",", "\t"), []string{"1 header", "2", "3"}},
	{"a quoted newline between tabs", csvOptions(), strings.ReplaceAll(head+when+",\"a\nb\",Ana,Bo\n", ",", "\t"), []string{"1 header", "2"}},
	{"CR alone", csvOptions(), strings.ReplaceAll(head+row+row, "\n", "\r"), []string{"1 header", "2", "3"}},
	{"CR CR LF", csvOptions(), strings.ReplaceAll(head+row, "\n", "\r\r\n"), []string{"1 header", "2"}},
	{"blanks", csvOptions(), "actor  target\tcreated_time\n Ana Bo   " + when + " \n", []string{"1 header", "2"}},
	{"a header in a comment", csvOptions(), "# Who, whom, when\n# actor target created_time\nAna Bo never\nAna Bo " + when + "\n# no more\n", []string{"1 header", "2 header", "3 unreadable time", "4", "5 unreadable time"}},
	{"a comment above the header", csvOptions(), "% it has actor target created_time\n" + head + row, []string{"1 header", "2 header", "3"}},
	{"a row with another delimiter", csvOptions(), "id," + head + "1;" + when + ";tea;Ana;Bo\nTotal\n", []string{"1 header", "2 no time", "3 blank"}},
	{"a column by its number", options(func(o *Options) { o.Actor, o.Target = "2", "3" }), "created_time,account,account\n" + when + ",Ana,Bo\n", []string{"1 header", "2"}},
	{"a date and a time", options(func(o *Options) { o.Date, o.Time = "day", "at" }), "day,at,actor,target\n2016-04-07,03:33:19,Ana,Bo\n,03:33:19,Ana,Bo\n", []string{"1 header", "2", `3 no time: "day" is empty`}},

	{"no header", options(numbered), "% sym\n# a \"b\nsrc dst time\nAna Bo 1459999999 1\nAna\tBo  1459999999\nAna Bo\n", []string{"1 header", "2 header", "3 unreadable time", "4", "5", "6 no time: there is no column 3"}},
	{"no header, and spaces in cells", options(numbered), "Ana|Bo|2016-04-07 03:33:19\n", []string{"1"}},
	{"no header, and a shift", options(func(o *Options) { numbered(o); o.Time, o.Actor, o.Target = "1", "2", "3" }), when + ",Ana,Bo\n" + when + ",Ruiz, Ana,Bo\n", []string{"1", "2 extra cells"}},
	{"a delimiter that is named", options(func(o *Options) { numbered(o); o.Delimiter = '^' }), "Ana^Bo^" + when + "\n", []string{"1"}},
	{"a table that lacks --no-header", csvOptions(), "1 2 1459999999\n", []string{"1 no header: no column is named created_time or actor or target; this row has: 1, 2, 1459999999; if the table has no header, add --no-header"}},

	{"another encoding", options(func(o *Options) { o.Encoding, o.Actor = "shift_jis", "\u30dd" }), "created_time|\x83\x7c|target\n" + when + "|\x83\x7c|Bo\n", []string{"1 header", "2 " + when + " \u30dd>Bo"}},
	{"a header that is not UTF-8", csvOptions(), "date;\xc9metteur;b\n", []string{"1 no header: no column is named created_time or actor or target; this row has: date, \xc9metteur, b; it is not UTF-8, so name its encoding with --encoding"}},

	{"an array", Defaults, "\n[\n" + canonical + ",\n" + canonical + ", 7]", []string{"1 blank", "3", "4", "4 not JSON"}},
	{"pretty objects, the last cut off", Defaults, strings.ReplaceAll(canonical+canonical[:50], "{", "{\n"), []string{"1", "…2 not JSON"}},
	{"a first line that breaks where a pretty one might", Defaults, canonical[:40] + "\n" + canonical + "\n", []string{"1 not JSON", "2"}},
	{"a broken first line", Defaults, canonical[:45] + "\n" + canonical + "\n" + canonical, []string{"1 not JSON", "2", "…3"}},
	{"pages", options(func(o *Options) { o.Records = "data" }), `{"data": [` + canonical + "," + canonical + "]}\n" + `{"error": 429}`, []string{"1", "1", "2 no time"}},
	{"a prefix", options(func(o *Options) { o.SkipPrefix = true }), "[a] {b} " + canonical + "\n" + canonical + "\nstarted, at last, today\n", []string{"1", "2", "3 not JSON: a payment is"}},
	{"JSON in a string", options(func(o *Options) { o.Format, o.Time, o.Actor, o.Target = JSONLines, "ts", "log.actor", "log.target" }),
		`{"ts": "` + when + `", "log": ` + strconv.Quote(with("Ana", `\u0041na`)+"\n") + "}\n" + `{"ts": "` + when + `", "log": ` + strconv.Quote(canonical[:len(canonical)-1]+",}") + "}\n", []string{"1", "2 no actor"}},
}

func TestInputsOfEveryForm(t *testing.T) {
	for _, c := range inputs {
		for _, piece := range []int{1, 7, 1000} {
			fits := func(got, want string) bool {
				return got == want+" "+anaBo || strings.Contains(want, " ") && strings.HasPrefix(got, want)
			}
			if got := cutAll(c.options, piece, c.text); !slices.EqualFunc(got, c.want, fits) {
				t.Errorf("%s, in pieces of %d:\n got %q\nwant %q", c.name, piece, got, c.want)
				break
			}
		}
	}
}

func TestAQuoteStaysOpenForOneMebibyteAtMost(t *testing.T) {
	got := cutAll(csvOptions(), lines.ReadSize, head+when+",\"note\n"+strings.Repeat(strings.Repeat("x", 1023)+"\n", 1025)+row)
	if len(got) != 1028 || !strings.HasPrefix(got[1], "2 open quote") || got[1027] != "1028 "+anaBo {
		t.Errorf("%d records: %.100q", len(got), got[1:2])
	}
}

func TestInTheHourThatRepeatsTheClockDecides(t *testing.T) {
	o := Defaults
	o.Times.Zone = "America/New_York"
	var text []string
	for _, wall := range []string{"01:59:50", "01:59:51", "01:00:02", "01:59:55", "02:00:00"} {
		text = append(text, with(when, "2016-11-06 "+wall))
	}
	want := []string{"05:59:50", "05:59:51", "06:00:02", "05:59:55", "07:00:00"}
	if got := decodeAll(o, text...); !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("got %q", got)
	}
}

// The records of an input do not depend on where reads end, nor on a resume between any two.
func FuzzCutting(f *testing.F) {
	for i, c := range inputs {
		f.Add(uint8(i), c.text, row+head)
	}
	f.Fuzz(func(t *testing.T, i uint8, text, rotated string) {
		o := inputs[int(i)%len(inputs)].options
		if whole, pieces := cutAll(o, len(text)+len(rotated)+1, text, rotated), cutAll(o, 1, text, rotated); !slices.Equal(whole, pieces) {
			t.Errorf("got %q at once, and %q in pieces", whole, pieces)
		}
	})
}

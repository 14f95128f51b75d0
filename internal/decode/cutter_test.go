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
			carry = c.Carry()
			newFile = false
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

// numbered chooses the first three columns of a table without a header.
func numbered(o *Options) {
	o.NoHeader = true
	o.Actor, o.Target, o.Time = "1", "2", "3"
}

// Each case has the start of what each record must give.
// A lone number stands for a payment from Ana to Bo on that line.
var inputs = []struct {
	name    string
	options Options
	text    string
	want    []string
}{
	{
		name:    "newlines in cells",
		options: csvOptions(),
		text:    head + when + ",\"rent\r\n\nand, \"\"gas\"\"\",Ana,Bo\r\n" + row,
		want:    []string{"1 header", "2", "5"},
	},
	{
		name:    "a note that looks like a row",
		options: csvOptions(),
		text:    head + when + ",\"see:\n" + row + row + "\",Ana,Bo\n",
		want:    []string{"1 header", "2"},
	},
	{
		name:    "a last note that looks like a row",
		options: csvOptions(),
		text:    "created_time,actor,target,note\n" + when + ",Ana,Bo,\"see\n" + when + ",Cy,Dee,x\"\n",
		want:    []string{"1 header", "2"},
	},
	{
		name:    "a newline in the header",
		options: csvOptions(),
		text:    "created_time;\"a\nnote\";actor;target\n" + when + ";;Ana;Bo\n",
		want:    []string{"1 header", "3"},
	},
	{
		name:    "an unclosed quote",
		options: csvOptions(),
		text:    head + when + ",\"12 inch,Cy,Dee\n" + row,
		want:    []string{"1 header", "2 open quote", "3"},
	},
	{
		name:    "an unclosed quote in a row that is cut off",
		options: csvOptions(),
		text:    head + when + ",\"12 in\n" + row + row + row,
		want:    []string{"1 header", "2 open quote", "3", "4", "5"},
	},
	{
		name:    "an unclosed quote, and then a proper one",
		options: csvOptions(),
		text:    head + when + ",\"12 in\n" + when + ",\"a\nb\",Ana,Bo\n",
		want:    []string{"1 header", "2 open quote", "3"},
	},
	{
		name:    "an unclosed quote at the end",
		options: csvOptions(),
		text:    head + when + ",\"12 in\n" + row,
		want:    []string{"1 header", "…2 open quote", "…3"},
	},
	{
		name:    "two stray quotes",
		options: csvOptions(),
		text:    head + when + ",\"12 inch,Cy,Dee\n" + when + ",size 12\",Ana,Bo\n",
		want:    []string{"1 header", "2 open quote", "3"},
	},
	{
		name:    "a stray quote that shifts",
		options: csvOptions(),
		text:    "created_time,note,actor,target,city\n" + when + `,"the "big", one",Ana,Bo` + "\n",
		want:    []string{"1 header", "2 stray quote"},
	},
	{
		name:    "bare quotes between tabs",
		options: csvOptions(),
		text:    strings.ReplaceAll(head+when+",\"nice,Ana,Bo\n"+when+",12\",Ana,Bo\n", ",", "\t"),
		want:    []string{"1 header", "2", "3"},
	},
	{
		name:    "a quoted newline between tabs",
		options: csvOptions(),
		text:    strings.ReplaceAll(head+when+",\"a\nb\",Ana,Bo\n", ",", "\t"),
		want:    []string{"1 header", "2"},
	},
	{
		name:    "CR alone",
		options: csvOptions(),
		text:    strings.ReplaceAll(head+row+row, "\n", "\r"),
		want:    []string{"1 header", "2", "3"},
	},
	{
		name:    "CR CR LF",
		options: csvOptions(),
		text:    strings.ReplaceAll(head+row, "\n", "\r\r\n"),
		want:    []string{"1 header", "2"},
	},
	{
		name:    "blanks",
		options: csvOptions(),
		text:    "actor  target\tcreated_time\n Ana Bo   " + when + " \n",
		want:    []string{"1 header", "2"},
	},
	{
		name:    "a header in a comment",
		options: csvOptions(),
		text:    "# Who, whom, when\n# actor target created_time\nAna Bo never\nAna Bo " + when + "\n# no more\n",
		want:    []string{"1 header", "2 header", "3 unreadable time", "4", "5 unreadable time"},
	},
	{
		name:    "a comment above the header",
		options: csvOptions(),
		text:    "% it has actor target created_time\n" + head + row,
		want:    []string{"1 header", "2 header", "3"},
	},
	{
		name:    "a row with another delimiter",
		options: csvOptions(),
		text:    "id," + head + "1;" + when + ";tea;Ana;Bo\nTotal\n",
		want:    []string{"1 header", "2 no time", "3 blank"},
	},
	{
		name:    "a column by its number",
		options: options(func(o *Options) { o.Actor, o.Target = "2", "3" }),
		text:    "created_time,account,account\n" + when + ",Ana,Bo\n",
		want:    []string{"1 header", "2"},
	},
	{
		name:    "a date and a time",
		options: options(func(o *Options) { o.Date, o.Time = "day", "at" }),
		text:    "day,at,actor,target\n2016-04-07,03:33:19,Ana,Bo\n,03:33:19,Ana,Bo\n",
		want:    []string{"1 header", "2", `3 no time: "day" is empty`},
	},
	{
		name:    "no header",
		options: options(numbered),
		text:    "% sym\n# a \"b\nsrc dst time\nAna Bo 1459999999 1\nAna\tBo  1459999999\nAna Bo\n",
		want:    []string{"1 header", "2 header", "3 unreadable time", "4", "5", "6 no time: there is no column 3"},
	},
	{
		name:    "no header, and spaces in cells",
		options: options(numbered),
		text:    "Ana|Bo|2016-04-07 03:33:19\n",
		want:    []string{"1"},
	},
	{
		name: "no header, and a shift",
		options: options(func(o *Options) {
			numbered(o)
			o.Time, o.Actor, o.Target = "1", "2", "3"
		}),
		text: when + ",Ana,Bo\n" + when + ",Ruiz, Ana,Bo\n",
		want: []string{"1", "2 extra cells"},
	},
	{
		name: "a delimiter that is named",
		options: options(func(o *Options) {
			numbered(o)
			o.Delimiter = '^'
		}),
		text: "Ana^Bo^" + when + "\n",
		want: []string{"1"},
	},
	{
		name:    "a table that lacks --no-header",
		options: csvOptions(),
		text:    "1 2 1459999999\n",
		want: []string{"1 no header: no column is named created_time or actor or target; " +
			"this row has: 1, 2, 1459999999; if the table has no header, add --no-header"},
	},
	{
		name: "another encoding",
		options: options(func(o *Options) {
			o.Encoding = "shift_jis"
			o.Actor = "\u30dd"
		}),
		text: "created_time|\x83\x7c|target\n" + when + "|\x83\x7c|Bo\n",
		want: []string{"1 header", "2 " + when + " \u30dd>Bo"},
	},
	{
		name:    "a header that is not UTF-8",
		options: csvOptions(),
		text:    "date;\xc9metteur;b\n",
		want: []string{"1 no header: no column is named created_time or actor or target; " +
			"this row has: date, \xc9metteur, b; it is not UTF-8, so name its encoding with --encoding"},
	},
	{
		name:    "an array",
		options: Defaults,
		text:    "\n[\n" + canonical + ",\n" + canonical + ", 7]",
		want:    []string{"1 blank", "3", "4", "4 not JSON"},
	},
	{
		name:    "pretty objects, the last cut off",
		options: Defaults,
		text:    strings.ReplaceAll(canonical+canonical[:50], "{", "{\n"),
		want:    []string{"1", "…2 not JSON"},
	},
	{
		name:    "a first line that breaks where a pretty one might",
		options: Defaults,
		text:    canonical[:40] + "\n" + canonical + "\n",
		want:    []string{"1 not JSON", "2"},
	},
	{
		name:    "a broken first line",
		options: Defaults,
		text:    canonical[:45] + "\n" + canonical + "\n" + canonical,
		want:    []string{"1 not JSON", "2", "…3"},
	},
	{
		name:    "a first line that is cut in a list",
		options: Defaults,
		text:    "\n" + `{"a": [{"b": [` + "\n" + canonical + "\n" + canonical + "\n",
		want:    []string{"1 blank", "2 not JSON", "3", "4"},
	},
	{
		name:    "such a line, and only one more",
		options: Defaults,
		text:    `{"a": [` + "\n" + canonical + "\n",
		want:    []string{"…1 not JSON", "…2"},
	},
	{
		name:    "an array that is cut short",
		options: Defaults,
		text:    "[\n" + canonical + ",\n",
		want:    []string{"2", "…2 cut short"},
	},
	{
		name:    "objects back to back",
		options: Defaults,
		text:    canonical + canonical + " " + canonical,
		want:    []string{"1", "1", "…1"},
	},
	{
		name:    "some lines with several objects",
		options: Defaults,
		text:    canonical + "\n" + canonical + with(`"Ana"`, `"Ana`) + canonical + "\n\n" + canonical + "\n",
		want:    []string{"1", "2", "2 not JSON", "2", "3 blank", "4"},
	},
	{
		name:    "formulas for text",
		options: csvOptions(),
		text:    head + when + `,="a,b",="007","=""7"""` + "\n" + when + `,,="",Bo` + "\n",
		want:    []string{"1 header", "2 " + when + " 007>7", "3 no actor"},
	},
	{
		name:    "a last column without a name",
		options: csvOptions(),
		text:    head + `"` + when + `","","Ana","Bo","Transfer"` + "\n" + `"` + when + `",tea, Cy,"Ana","Bo"` + "\n",
		want:    []string{"1 header", "2", "3 extra cells"},
	},
	{
		name:    "pages",
		options: options(func(o *Options) { o.Records = "data" }),
		text:    `{"data": [` + canonical + "," + canonical + "]}\n" + `{"error": 429}`,
		want:    []string{"1", "1", "2 no time"},
	},
	{
		name:    "a prefix",
		options: options(func(o *Options) { o.SkipPrefix = true }),
		text:    "[a] {b} " + canonical + "\n" + canonical + "\nstarted, at last, today\n",
		want:    []string{"1", "2", "3 not JSON: a payment is"},
	},
	{
		name: "JSON in a string",
		options: options(func(o *Options) {
			o.Format = JSONLines
			o.Time, o.Actor, o.Target = "ts", "log.actor", "log.target"
		}),
		text: `{"ts": "` + when + `", "log": ` + strconv.Quote(with("Ana", `\u0041na`)+"\n") + "}\n" +
			`{"ts": "` + when + `", "log": ` + strconv.Quote(canonical[:len(canonical)-1]+",}") + "}\n",
		want: []string{"1", "2 no actor"},
	},
}

// isWanted reports whether the description of a record is one that a case of inputs wants.
func isWanted(got, want string) bool {
	isLoneNumber := !strings.Contains(want, " ")
	return got == want+" "+anaBo || !isLoneNumber && strings.HasPrefix(got, want)
}

func TestInputsOfEveryForm(t *testing.T) {
	for _, c := range inputs {
		for _, piece := range []int{1, 7, 1000} {
			got := cutAll(c.options, piece, c.text)
			if !slices.EqualFunc(got, c.want, isWanted) {
				t.Errorf("%s, in pieces of %d:\n got %q\nwant %q", c.name, piece, got, c.want)
				break
			}
		}
	}
}

func TestAQuoteStaysOpenForOneMebibyteAtMost(t *testing.T) {
	overAMebibyte := strings.Repeat(strings.Repeat("x", 1023)+"\n", 1025)
	got := cutAll(csvOptions(), lines.ReadSize, head+when+",\"note\n"+overAMebibyte+row)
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
		whole := cutAll(o, len(text)+len(rotated)+1, text, rotated)
		pieces := cutAll(o, 1, text, rotated)
		if !slices.Equal(whole, pieces) {
			t.Errorf("got %q at once, and %q in pieces", whole, pieces)
		}
	})
}

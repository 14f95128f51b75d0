package condition

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"paygraph/internal/decode"
)

var wellFormed = map[string]Condition{
	"type=charge":                 {field: "type", operator: equal, values: []string{"charge"}},
	" type == charge ":            {field: "type", operator: equal, values: []string{"charge"}},
	"Created on<>x":               {field: "Created on", operator: notEqual, values: []string{"x"}},
	"amount>=-200":                {field: "amount", operator: atLeast, values: []string{"-200"}},
	"Paid in full = yes":          {field: "Paid in full", operator: equal, values: []string{"yes"}},
	"note = paid in full":         {field: "note", operator: equal, values: []string{"paid in full"}},
	"name = Salt and Pepper":      {field: "name", operator: equal, values: []string{"Salt and Pepper"}},
	"id = YQ==":                   {field: "id", operator: equal, values: []string{"YQ=="}},
	"user = @ana":                 {field: "user", operator: equal, values: []string{"@ana"}},
	"Payer's name = O'Brien":      {field: "Payer's name", operator: equal, values: []string{"O'Brien"}},
	`note = ""`:                   {field: "note", operator: equal, values: []string{""}},
	`note != 'a or b = ''c'''`:    {field: "note", operator: notEqual, values: []string{"a or b = 'c'"}},
	"status = “settled”":          {field: "status", operator: equal, values: []string{"settled"}},
	`"a>b" = 1`:                   {field: "a>b", isQuoted: true, operator: equal, values: []string{"1"}},
	`"Paid in full" in y`:         {field: "Paid in full", isQuoted: true, operator: in, values: []string{"y"}},
	"type IN a, b c ,d":           {field: "type", operator: in, values: []string{"a", "b c", "d"}},
	"type not in ('a=1', 'b, c')": {field: "type", operator: notIn, values: []string{"a=1", "b, c"}},
	`user in "@ana","@bo"`:        {field: "user", operator: in, values: []string{"@ana", "@bo"}},
	"user not in @my list.txt":    {field: "user", operator: notIn, file: "my list.txt"},
	`user in @C:\PROGRA~1\a=b`:    {field: "user", operator: in, file: `C:\PROGRA~1\a=b`},
	`source = "pay.csv"`:          {field: "source", operator: equal, values: []string{"pay.csv"}},
	"source ~ pay.csv":            {field: "source", operator: like, values: []string{"pay.csv"}},
	"note !~ ^(a|b),c$":           {field: "note", operator: notLike, values: []string{"^(a|b),c$"}},
}

func TestConditionsAsPeopleTypeThem(t *testing.T) {
	for typed, want := range wellFormed {
		got, err := Parse(typed)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %#v, %v", typed, got, err)
		}
	}
}

var mistyped = map[string]string{
	"":                           "no operator",
	"status settled":             "no operator",
	"status is not null":         "no operator",
	"= settled":                  "no field",
	"status =":                   "no value",
	"type in":                    "no value",
	"type in a,,b":               "empty value",
	"type in @":                  "no file",
	"user not in shops.txt":      "not in @shops.txt",
	"user != @Shops.CSV":         "not in @Shops.CSV",
	"amount => 5":                "=> is no operator",
	"note =~ a":                  "=~ is no operator",
	`status = "settled`:          "does not close",
	`a "b < 1`:                   "the whole of the field",
	"a = 1 AND b = 2":            "a flag of its own",
	"a in x,y or b in z":         "a flag of its own",
	"note ~ (":                   "missing closing )",
	"amount > lots":              `"lots" is no number`,
	"amount > 200 EUR":           "has a unit",
	"time >= 2021":               "is no time",
	"created_time >= 03/04/2021": "is no time",
}

func TestAMistypedConditionShowsItsFaultAndTheForms(t *testing.T) {
	for typed, want := range mistyped {
		c, err := Parse(typed)
		if err == nil {
			_, err = Flags{Where: []Condition{c}}.Compile(Reading{Decode: decode.Defaults})
		}
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasSuffix(err.Error(), Forms) {
			t.Errorf("%s: got %v, want %s", typed, err, want)
		}
	}
}

func FuzzAConditionIsRebuiltFromItsText(f *testing.F) {
	for typed := range wellFormed {
		f.Add(typed)
	}
	for typed := range mistyped {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		c, err := Parse(typed)
		if err != nil {
			return
		}
		again, err := Parse(c.String())
		if err != nil || !reflect.DeepEqual(c, again) {
			t.Errorf("%q is %#v, but its text %q is %#v, %v", typed, c, c.String(), again, err)
		}
		_, _ = Flags{Where: []Condition{c}}.Compile(Reading{Decode: decode.Defaults}) // it must not panic
	})
}

func TestAListIsGivenBackAndHasAChecksum(t *testing.T) {
	c, _ := Parse("user in @list")
	two, joined := c.WithList([]string{"a", "b"}), c.WithList([]string{"ab"})
	if !slices.Equal(two.List(), []string{"a", "b"}) || two.String() != "user in @list" {
		t.Errorf("got %s with %q", two, two.List())
	}
	if two.Checksum() == joined.Checksum() || two.Checksum() != c.WithList(two.List()).Checksum() {
		t.Errorf("the checksums are %s and %s", two.Checksum(), joined.Checksum())
	}
}

func TestAListIsReadAsPeopleSaveIt(t *testing.T) {
	read := func(saved string, ofFeed encoding.Encoding) ([]string, error) {
		path := filepath.Join(t.TempDir(), "list")
		if err := os.WriteFile(path, []byte(saved), 0o666); err != nil {
			t.Fatal(err)
		}
		return ReadList(path, ofFeed)
	}
	for _, saved := range []string{
		"Bö\nC, D",
		"\ufeffBö\r\n\r\n  C, D \r\n",
		"Bö\rC, D\r",
		"Bö\n\ufeff\"C, D\"\n",
		"\xff\xfeB\x00\xf6\x00\r\x00\n\x00C\x00,\x00 \x00D\x00",
		"\xfe\xff\x00B\x00\xf6\x00\n\x00C\x00,\x00 \x00D",
		"B\xf6\r\nC, D\r\n",
	} {
		got, err := read(saved, charmap.Windows1252)
		if err != nil || !slices.Equal(got, []string{"Bö", "C, D"}) {
			t.Errorf("%q: got %q, %v", saved, got, err)
		}
	}
	if got, _ := read("B\xf6\n", nil); !slices.Equal(got, []string{"B\xf6"}) {
		t.Errorf("beside a feed that is taken as bytes: got %q", got)
	}
	if _, err := read("B\x00o\x00", nil); err == nil {
		t.Error("UTF-16 without its mark was taken for text")
	}
}

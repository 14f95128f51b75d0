package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func split(line string, delimiter byte) (cells []string, ok bool) {
	var row Row
	ok = row.Split([]byte(line), delimiter) == nil
	for i := range row.Cells {
		cells = append(cells, string(row.Cell(i)))
	}
	return cells, ok
}

func TestQuotesAsPeopleTypeThem(t *testing.T) {
	for line, want := range map[string][]string{
		`a, "b, c" ,d`:                   {"a", "b, c", "d"},
		"\"-1,099.14\"\t\t,\"b\"\t":      {"-1,099.14", "b"},
		`12" pizza,b`:                    {`12" pizza`, "b"},
		`"12\" pizza",b`:                 {`12\" pizza`, "b"},
		`"Al" Ng,b`:                      {`"Al" Ng`, "b"},
		`"ends in \",b`:                  {`ends in \`, "b"},
		`"t","a "big" one, really","Bo"`: {"t", `a "big" one, really`, "Bo"},
		`"12\" pizza, large",b`:          {`12\" pizza, large`, "b"},
		`"say ""hi"", Bo",,`:             {`say "hi", Bo`, "", ""},
	} {
		if got, ok := split(line, ','); !ok || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", line, got, ok)
		}
	}
	if _, ok := split(`a,"b,c`, ','); ok {
		t.Error("an open quote passed")
	}
}

func TestTheHeaderShowsTheDelimiter(t *testing.T) {
	for _, delimiter := range Delimiters {
		line := strings.ReplaceAll(`"Note, if any"~ B ~a`, "~", string(delimiter))
		layout, ok := new(Row).Header([]byte(line), []string{"A", "b"}, Delimiters)
		want := Layout{Delimiter: byte(delimiter), Columns: []int{2, 1}, Width: 3}
		if !ok || !reflect.DeepEqual(layout, want) {
			t.Errorf("%s: got %+v, %v", line, layout, ok)
		}
	}
}

// Whatever encoding/csv takes for one record, Split reads the same.
func FuzzSplit(f *testing.F) {
	for _, line := range []string{`a,b`, `"a,b","c""d",`, `"",""""`, `"a"" ,b",c`, `" "" ",x`, `"a`, `a"b`} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		got, ok := split(line, ',')
		want, err := csv.NewReader(strings.NewReader(line)).Read()
		if err != nil || strings.ContainsAny(line, "\r\n") {
			return
		}
		for i := range want {
			want[i] = strings.TrimSpace(want[i])
		}
		if !ok || !slices.Equal(got, want) {
			t.Errorf("got %q, %v; want %q", got, ok, want)
		}
	})
}

func TestAQuoteThatMayShiftTheColumnsIsRefused(t *testing.T) {
	for _, line := range []string{
		`"the "big", one",Ana,Bo`, `"size 12", please",Ana,Bo`, `"say "hi", "bye"",Ana,Bo`, `""hi", he said",Ana,Bo`,
		`"a \"big\", one",Ana,Bo`, `"12 inch,Ana,"Bo",Lyon`, `"12" pizza, large",Ana,Bo`,
	} {
		if err := new(Row).Split([]byte(line), ','); !errors.Is(err, ErrStrayQuote) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestBetweenTabsAQuoteThatDoesNotEncloseItsCellIsText(t *testing.T) {
	for line, want := range map[string][]string{
		`"nice~Ana~Bo`:     {`"nice`, "Ana", "Bo"},
		`"nice~Ana"~Bo`:    {`"nice`, `Ana"`, "Bo"},
		`"a "b" c"~"Ana"~`: {`"a "b" c"`, "Ana", ""},
		`"a~b"~Ana~Bo`:     {"a\tb", "Ana", "Bo"},
	} {
		var row Row
		err := row.SplitBy([]byte(strings.ReplaceAll(line, "~", "\t")), &Layout{Delimiter: '\t', Width: 3})
		if got := fmt.Sprintf("%q", row.Cells); err != nil || got != fmt.Sprintf("%q", want) {
			t.Errorf("%s: got %s, %v", line, got, err)
		}
	}
}

func TestRunsOfBlanks(t *testing.T) {
	if got, ok := split(" 1 \t\"Ana Ruiz\"  Bo ", Blanks); !ok || !slices.Equal(got, []string{"1", "Ana Ruiz", "Bo"}) {
		t.Errorf("got %q, %v", got, ok)
	}
}

func TestWholeNumbers(t *testing.T) {
	for value, want := range map[string]string{
		"2.0": "2", "-20.00": "-20", "0.0": "0",

		// These stay as they are.
		"200": "200", "007": "007", "007.0": "007.0", "2.50": "2.50", "v2.0": "v2.0", "1.2.0": "1.2.0", ".00": ".00",
	} {
		if got := WholeNumber([]byte(value)); string(got) != want {
			t.Errorf("%s: got %s", value, got)
		}
	}
}

// Whatever encoding/csv reads without a fault has the same rows here, and any text is cut into some rows.
func FuzzRows(f *testing.F) {
	f.Add("a,\"b\nc, \"\"d\"\"\n\",e\n\"f\n\",\"g\n\",h\ni,\"j")
	f.Add("\"a\n\nb\",c\nd,e")
	f.Fuzz(func(t *testing.T, text string) {
		var got [][]string
		layout := Layout{Delimiter: ','}
		for rest := []byte(text + "\n"); len(rest) > 0; {
			n := layout.RowLength(rest, func([]byte) bool { return false }, true)
			if cells, _ := split(string(rest[:n-1]), ','); n > 1 {
				got = append(got, cells)
			}
			rest = rest[n:]
		}
		reader := csv.NewReader(strings.NewReader(text))
		reader.FieldsPerRecord = -1
		want, err := reader.ReadAll()
		if err != nil || strings.ContainsAny(text, "\r\x00\x1e\ufeff") {
			return
		}
		for _, cells := range want {
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
		}
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

package xlsx_test

import (
	"archive/zip"
	"io"
	"slices"
	"strings"
	"testing"

	"paygraph/internal/source/file/packed/xlsx"
	"paygraph/internal/test/fixture"
)

func archiveOf(t *testing.T, w fixture.Workbook) *zip.Reader {
	file := w.Bytes(t)
	archive, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	fixture.Must(t, err)
	return archive
}

func read(t *testing.T, w fixture.Workbook, o xlsx.Options) (string, error) {
	table, err := xlsx.Open(archiveOf(t, w), o)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(table, 4<<20))
	return string(text), err
}

func withRows(rows string) fixture.Workbook {
	return fixture.Workbook{
		Sheets:  []fixture.Sheet{{Name: "Payments", Rows: rows}},
		Strings: `<si><t>Ana</t></si><si><r><t>B</t></r><r><t>o</t></r><rPh><t>bo</t></rPh></si>`,
		Formats: []string{`[$-409]d\ mmm\ yy;@`, `#,##0 "days";[Red]0.00`, `h:mm:ss.000`, `0 \D\M`},
	}
}

var cells = []struct{ xml, want string }{
	{`<c t="s"><v>1</v></c>`, "Bo"},
	{`<c t="str"><f>A1&amp;B1</f><v>a,"b"</v></c>`, `"a,""b"""`},
	{`<c t="inlineStr"><is><t>two_x000D_&#10;lines _x005F_x0041_</t></is></c>`, "two lines _x0041_"},
	{`<c t="inlineStr"><v>Ana</v><is><t>Ana</t></is></c>`, "Ana"},
	{`<c t="inlineStr"><is><t>Ana</t></is><v>Ana</v></c>`, "Ana"},
	{`<c t="b"><v>0</v></c>`, "false"},
	{`<c t="e"><v>#REF!</v></c><c><v>1</v></c>`, ",1"},
	{`<c r="C1"><v>19.989999999999998</v></c>`, ",,19.99"},
	{`<c><v>1E-3</v></c>`, "0.001"},
	{`<c><v>6011771234567891</v></c>`, "6011771234567891"},
	{`<c s="1"><v>45356.416666666664</v></c>`, "2024-03-05T10:00:00"},
	{`<c s="2"><v>45356</v></c>`, "2024-03-05"},
	{`<c s="3"><v>45356</v></c>`, "45356"},
	{`<c s="4"><v>0.50001</v></c>`, "12:00:00"},
	{`<c s="5"><v>45356</v></c>`, "45356"},
	{`<c s="1"><v>1</v></c>`, "1900-01-01"},
	{`<c s="1"><v>1709632800</v></c>`, "1709632800"},
	{`<c t="d"><v>2024-03-05T10:00:00Z</v></c>`, "2024-03-05T10:00:00Z"},
}

func TestACellGivesItsValueAndNotItsDisplay(t *testing.T) {
	for _, c := range cells {
		got, err := read(t, withRows("<row>"+c.xml+"</row>"), xlsx.Options{})
		if got != c.want+"\n" || err != nil {
			t.Errorf("%s: got %q, %v", c.xml, got, err)
		}
	}
}

func TestDaysFrom1904AndADecimalComma(t *testing.T) {
	w := withRows(`<row><c s="1"><v>43894.5</v></c><c><v>1.234</v></c></row>`)
	w.Properties = `date1904="true"`
	if got, err := read(t, w, xlsx.Options{DecimalComma: true}); got != "2024-03-05T12:00:00,\"1,234\"\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestEachRowIsOnTheLineOfItsNumber(t *testing.T) {
	w := withRows(fixture.TextRow("Account", "1", "EUR") + `<row r="3"/>` + fixture.TextRow("From", "To") +
		`<row r="6"><c t="s"><v>0</v></c></row>`)
	got, err := read(t, w, xlsx.Options{Columns: []string{"from", "to"}})
	if got != "# Account,1,EUR\n\n,,\nFrom,To,\n\nAna,,\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestTheChoiceOfASheet(t *testing.T) {
	w := fixture.Workbook{Sheets: []fixture.Sheet{
		{Name: "Empty"},
		{Name: "Totals", Rows: fixture.TextRow("day", "count", "sum")},
		{Name: "March", Rows: fixture.TextRow("day", "from", "to")},
		{Name: "April", Rows: fixture.TextRow("to", "from", "day")},
	}}
	for _, c := range []struct{ member, columns, want string }{
		{"", "day from to", "March April"},
		{"", "day 2 to", "March April"},
		{"april", "day from to", "April"},
		{"", "day from whom", "March"},
		{"", "", "Totals March April"},
	} {
		table, err := xlsx.Open(archiveOf(t, w), xlsx.Options{Sheet: c.member, Columns: strings.Fields(c.columns)})
		fixture.Must(t, err)
		if got := append([]string{table.Sheet}, table.Others...); !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
	_, err := read(t, w, xlsx.Options{Sheet: "May"})
	if err == nil || !strings.Contains(err.Error(), "Empty, Totals, March, April") {
		t.Errorf("got %v", err)
	}
}

func TestDamageIsNeverTakenForTheEnd(t *testing.T) {
	good := strings.Repeat(fixture.TextRow("a"), 300)
	for _, rows := range []string{
		"<row><c><v>\x01</v></c></row>",
		`<row><c t="s"><v>2</v></c></row>`,
		`<row r="2000000"/>`,
		`<row><c r="ZZZZ1"/></row>`,
		"<row><c>",
	} {
		_, err := read(t, withRows(good+rows), xlsx.Options{})
		if err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%q: got %v", rows, err)
		}
	}
}

func TestTheLimitIsCheckedBeforeAnythingIsUnpacked(t *testing.T) {
	archive := archiveOf(t, withRows(""))
	archive.File[0].UncompressedSize64 = xlsx.MaxSize
	if _, err := xlsx.Open(archive, xlsx.Options{}); err == nil || !strings.Contains(err.Error(), "limit of 1 GiB") {
		t.Errorf("got %v", err)
	}
}

// No sheet makes the reader panic, and no cell takes more than its row's line.
func FuzzSheet(f *testing.F) {
	for _, c := range cells {
		f.Add("<row>" + c.xml + "</row>")
	}
	f.Fuzz(func(t *testing.T, rows string) {
		got, err := read(t, withRows(rows), xlsx.Options{})
		for line := range strings.Lines(got) {
			if err == nil && strings.HasSuffix(line, "\n") && strings.Count(line, `"`)%2 == 1 {
				t.Errorf("a quote is open at the end of %q", line)
			}
		}
	})
}

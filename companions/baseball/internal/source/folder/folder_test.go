package folder_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"baseball/internal/fixture"
	"baseball/internal/lahman"
	"baseball/internal/source/folder"
)

// neededCells returns the cells of each table that the reports need.
func neededCells(t *testing.T, files fixture.Files) map[string][]string {
	t.Helper()
	f, err := folder.Open(t.Context(), files.Write(t))
	fixture.Must(t, err)
	tables := map[string][]string{}
	for _, table := range lahman.Tables {
		file := f.File(table)
		fixture.Must(t, file.EachRow(t.Context(), func(cells []string) error {
			for _, column := range table.Columns {
				at := f.Layout(table)[column.Name]
				tables[table.Name] = append(tables[table.Name], cells[at])
			}
			return nil
		}))
	}
	return tables
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := neededCells(t, fixture.League(t).
		Replace(t, "Salaries.csv", "1200000", `"1,200,000"`).
		Replace(t, "Salaries.csv", "900000", "900000.0"))
	got := neededCells(t, fixture.SavedLeague(t))
	if diff := cmp.Diff(want, got); diff != "" || len(want) != len(lahman.Tables) {
		t.Errorf("%d tables (-clean +saved):\n%s", len(want), diff)
	}
}

func TestBadFiles(t *testing.T) {
	edit := func(text, with string) func(fixture.Files) {
		return func(f fixture.Files) { f.Replace(t, "Teams.csv", text, with) }
	}
	keepHeader := func(rest string) func(fixture.Files) {
		return func(f fixture.Files) {
			header, _, _ := strings.Cut(f["Teams.csv"], "\n")
			f["Teams.csv"] = header + rest
		}
	}
	gzipped := func(change func(string) string) func(fixture.Files) {
		return func(f fixture.Files) {
			f["Teams.csv.gz"] = change(fixture.Gzip(t, f["Teams.csv"]))
			delete(f, "Teams.csv")
		}
	}
	for _, c := range []struct {
		name   string
		change func(fixture.Files)
		want   string
	}{
		{"no file", func(f fixture.Files) { delete(f, "Teams.csv") }, "the table Teams is missing"},
		{"two files", func(f fixture.Files) { f["Teams.csv.gz"] = "" }, "Teams.csv and Teams.csv.gz both hold"},
		{"empty", func(f fixture.Files) { f["Teams.csv"] = "" }, "Teams.csv: it is empty"},
		{"only a header", keepHeader(""), "Teams.csv: it has a header, but no rows"},
		{"only blank rows", keepHeader("\n\n,,,\n"), "Teams.csv: it has a header, but no rows"},
		{"CR", func(f fixture.Files) { f["Teams.csv"] = strings.ReplaceAll(f["Teams.csv"], "\n", "\r") }, "end in CR"},
		{"no column", edit(",AB,", ",AtBats,"), "the column AB is missing"},
		{"title", edit("yearID", "All\nyearID"), `first line, the column teamID is missing; there are "All"`},
		{"no number", edit(",205,", ",2O5,"), `Teams.csv: line 3: AB is "2O5", which is not a whole number`},
		{"Latin-1", edit(",HAZ,", ",H\xc4Z,"), `line 16: teamID is "H\xc4Z", which is not UTF-8`},
		{"stray comma", edit("Birchley ", "Birchley, "), "line 3: the header has 10 cells, and this row has 11"},
		{"short row", edit(",66,Gumwood Geese", ",6"), "line 19: the header has 10 cells, and this row has 9"},
		{"unclosed quote", edit("Hazelton", `"Hazelton`), "record on line 16"},
		{"cut gzip", gzipped(func(s string) string { return s[:len(s)-30] }), "it is cut short"},
		{"no gzip", gzipped(func(string) string { return "yearID,lgID,teamID" }), "it is not gzipped"},
	} {
		t.Run(c.name, func(t *testing.T) {
			files := fixture.League(t)
			c.change(files)
			_, err := folder.Open(t.Context(), files.Write(t))
			fixture.WantError(t, err, c.want)
		})
	}
}

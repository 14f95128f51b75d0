package run_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/parquet-go/parquet-go"

	"paygraph/engine"
	"paygraph/internal/test/fixture"
)

// storedForms write payments as files of rows, and say on which row the first one is.
var storedForms = []struct {
	name     string
	firstRow int
	write    func(*testing.T, []engine.Payment) string
}{
	{"parquet", 1, inParquet},
	{"xlsx", 3, inWorkbook},
}

func inParquet(t *testing.T, payments []engine.Payment) string {
	type row struct {
		Time   time.Time `parquet:"created_time"`
		Note   string    `parquet:"note"`
		Actor  string    `parquet:"actor,dict"`
		Target string    `parquet:"target,zstd"`
	}
	rows := make([]row, len(payments))
	for i, p := range payments {
		rows[i] = row{p.Time.UTC(), "rent,\nand gas", p.Actor, p.Target}
	}
	var file strings.Builder
	fixture.Must(t, parquet.Write(&file, rows, parquet.MaxRowsPerRowGroup(1000)))
	return file.String()
}

func inWorkbook(t *testing.T, payments []engine.Payment) string {
	head := fixture.TextRow("Statement") + fixture.TextRow("note", "actor", "target", "created_time")
	rows := each(head, "", "", func(p engine.Payment) string {
		date := fmt.Sprintf(`<c s="1"><v>%v</v></c></row>`, 25569+float64(p.Time)/86400)
		return strings.Replace(fixture.TextRow("rent,\nand gas", p.Actor, p.Target), "</row>", date, 1)
	})
	return fixture.Workbook{Sheets: []fixture.Sheet{{Name: "About"}, {Name: "Payments", Rows: rows(payments)}}}.Bytes(t)
}

func TestAFileOfRowsResumesAndAPlaceNamesTheRow(t *testing.T) {
	payments := generated(300)
	for _, f := range storedForms {
		t.Run(f.name, func(t *testing.T) {
			c := config(t)
			c.State = "state"
			c.Decode.Times.Format = "%d/%m/%Y" // which is for text, and must not refuse a real time
			all := slices.Insert(slices.Clone(payments), 200, engine.Payment{Time: fixture.Start, Actor: "Ana"})
			for _, count := range []int{100, len(all), len(all)} { // as an export that is made again, with more rows
				fixture.Write(t, "new", f.write(t, all[:count]))
				fixture.Must(t, os.Rename("new", "feed"))
				complete(t, c)
			}
			got := outputs(t)
			if diff := cmp.Diff(mediansOf(t, payments), got.Medians); diff != "" {
				t.Error(diff)
			}
			fixture.Contains(t, got.Rejects, fmt.Sprintf(`{"line":%d,"reason":"no target"`, f.firstRow+200))
		})
	}
}

func TestAFolderOfPartsIsMergedSortedAndRewound(t *testing.T) {
	payments := generated(8000)
	for i := range payments { // so that their order leaves no tie
		payments[i].Time = fixture.Start + engine.Time(i)
	}
	for _, sort := range []bool{false, true} {
		c := config(t)
		c.Inputs = []string{"parts"}
		c.Sort = sort
		fixture.Must(t, os.Mkdir("parts", 0o777))
		fixture.Write(t, "parts/_SUCCESS", `{"committer": "magic"}`)
		fixture.Write(t, "parts/part-empty", inParquet(t, nil))
		for i, f := range storedForms {
			var part []engine.Payment
			for j := i; j < len(payments); j += len(storedForms) {
				part = append(part, payments[j])
			}
			if sort {
				slices.Reverse(part)
			}
			fixture.Write(t, "parts/part-"+f.name, f.write(t, part))
		}
		rewindsAsExplainScans(t, c)
		got := outputs(t)
		if diff := cmp.Diff(mediansOf(t, payments), got.Medians); diff != "" || got.Rejects != "" {
			t.Error(diff, got.Rejects)
		}
	}
}

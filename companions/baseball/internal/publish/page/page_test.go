package page

import (
	"bytes"
	"encoding/csv"
	"flag"
	"html"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"baseball/internal/fixture"
	"baseball/internal/report"
)

var update = flag.Bool("update", false, "rewrite testdata/index.html")

func render(t *testing.T, reports ...Report) string {
	t.Helper()
	content, err := Page{Day: "2017-03-01", ManifestLink: "v/manifest.json", Reports: reports}.Render()
	fixture.Must(t, err)
	return string(content)
}

func TestGolden(t *testing.T) {
	const golden = "testdata/index.html"
	got := render(t,
		Report{"rankings.csv", "v/rankings.csv", []byte("Team ID,At Bats\nASH,\"1,402\"\n007,\n")},
		Report{"new.csv", "v/new.csv", []byte("ERA\n2.13\n")},
	)
	if *update {
		fixture.Must(t, os.WriteFile(golden, []byte(got), 0o666))
	}
	want, err := os.ReadFile(golden)
	fixture.Must(t, err)
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEachReportHasACaption(t *testing.T) {
	for _, r := range report.All() {
		if captions[r.Name].About == "" {
			t.Errorf("%s has no caption", r.Name)
		}
	}
}

// FuzzNamesStayText checks that a cell shows as it is, and adds no markup to the page.
func FuzzNamesStayText(f *testing.F) {
	f.Add("<script>alert(1)</script>")
	f.Add(`</td></table><img src=x onerror="alert(1)">`)
	f.Add("o'neil &amp; <!-- peña")
	firstCell := regexp.MustCompile(`<td[^>]*>([^<]*)</td>`)

	f.Fuzz(func(t *testing.T, name string) {
		if strings.ContainsAny(name, "\x00\r") {
			t.Skip("no report has a control character")
		}
		pageWith := func(name string) string {
			var file bytes.Buffer
			fixture.Must(t, csv.NewWriter(&file).WriteAll([][]string{{"Player", "Year"}, {name, "1960"}}))
			return render(t, Report{Name: "a.csv", CSV: file.Bytes()})
		}
		got := pageWith(name)
		if strings.Count(got, "<") != strings.Count(pageWith("ace01"), "<") {
			t.Fatalf("%q adds markup:\n%s", name, got)
		}
		if shown := html.UnescapeString(firstCell.FindStringSubmatch(got)[1]); shown != name {
			t.Errorf("%q shows as %q", name, shown)
		}
	})
}

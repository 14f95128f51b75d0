package publish

import (
	"maps"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"baseball/internal/fixture"
)

func TestLayout(t *testing.T) {
	m := newMemory()
	_, err := Publish(t.Context(), m, monday, []File{{Name: "a.csv", Rows: 7, Content: []byte("abc")}})
	fixture.Must(t, err)

	version := strings.TrimSpace(m.files["latest"])
	if !regexp.MustCompile(`^versions/2017-02-27\.[0-9a-f]{16}$`).MatchString(version) {
		t.Errorf("latest names %s", version)
	}
	manifest := `{
  "day": "2017-02-27",
  "version": "` + version + `",
  "files": [
    {
      "name": "a.csv",
      "rows": 7,
      "sha256": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    }
  ]
}
`
	want := map[string]string{
		"latest":                   version + "\n",
		"2017-02-27/a.csv":         "abc",
		"2017-02-27/manifest.json": manifest,
		version + "/a.csv":         "abc",
		version + "/manifest.json": manifest,
	}
	for _, key := range []string{"index.html", "2017-02-27/index.html", version + "/index.html"} {
		if m.files[key] == "" {
			t.Errorf("%s is missing", key)
		}
		delete(m.files, key)
	}
	if diff := cmp.Diff(want, m.files); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSameRunChangesNothing(t *testing.T) {
	m := newMemory()
	m.publish(t, monday, "old")
	before := maps.Clone(m.files)
	m.publish(t, monday, "old")
	if diff := cmp.Diff(before, m.files); diff != "" {
		t.Errorf("(-before +after):\n%s", diff)
	}
}

func TestLatestNeverMovesBack(t *testing.T) {
	m := newMemory()
	m.publish(t, tuesday, "Tuesday's")
	latest := m.publish(t, monday, "Monday's").Latest
	if latest != tuesday || m.latestRun(t) != "Tuesday's" {
		t.Errorf("latest is at %s, with %s files", latest, m.latestRun(t))
	}
	if got := m.runIn(t, string(monday)); got != "Monday's" {
		t.Errorf("Monday has %s files", got)
	}
}

func TestDayAfterTomorrow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // in which it is 2000-01-01, at midnight in UTC
		time.Sleep(24*time.Hour - time.Second)
		for day, want := range map[Day]bool{"1999-12-31": false, "2000-01-02": false, "2000-01-03": true} {
			if got := day.AfterTomorrow(); got != want {
				t.Errorf("%s: got %v, want %v", day, got, want)
			}
		}
	})
}

func TestLatestLeavesAMistypedDay(t *testing.T) {
	m := newMemory()
	m.publish(t, "2962-12-29", "mistyped")
	m.publish(t, monday, "right")
	if got := m.latestRun(t); got != "right" {
		t.Errorf("latest has the %s files", got)
	}
}

func TestEmptyReportSupersedesNoRows(t *testing.T) {
	const sunday, wednesday Day = "2017-02-26", "2017-03-01"
	m := newMemory()
	m.publish(t, monday, "old")
	m.publish(t, tuesday, "old")
	before := maps.Clone(m.files)
	files := filesOf("new")
	files[1].Rows = 0

	for _, day := range []Day{monday, tuesday, wednesday} {
		_, err := Publish(t.Context(), m, day, files)
		fixture.WantError(t, err, "b.csv would have no rows")
	}
	if diff := cmp.Diff(before, m.files); diff != "" {
		t.Errorf("(-before +after):\n%s", diff)
	}

	_, err := Publish(t.Context(), m, sunday, files) // it supersedes nothing
	fixture.Must(t, err)
}

func TestPages(t *testing.T) {
	m := newMemory()
	m.publish(t, tuesday, "old")
	m.publish(t, tuesday, "corrected")
	m.publish(t, monday, "earlier")
	for folder, want := range map[string]string{
		".":                                   "corrected",
		strings.TrimSpace(m.files[latestKey]): "corrected",
		string(tuesday):                       "corrected",
		string(monday):                        "earlier",
	} {
		if got := m.runOnPage(t, folder); got != want {
			t.Errorf("the page of %s has the %s files, want the %s", folder, got, want)
		}
	}
}

func TestForeignPageStays(t *testing.T) {
	const foreign = "<h1>Our club</h1>"
	m := newMemory()
	m.files["index.html"] = foreign
	outcome := m.publish(t, monday, "new")
	if got := m.files["index.html"]; got != foreign || !outcome.ForeignPage {
		t.Errorf("got %+v, and the page %.40q", outcome, got)
	}
}

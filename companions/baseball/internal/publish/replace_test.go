package publish

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	"baseball/internal/fixture"
)

// A fault is a way in which a run goes wrong from some write on.
type fault string

const (
	refusal   fault = "refusal"   // the store refuses that file, and takes others
	outage    fault = "outage"    // the store takes nothing more
	interrupt fault = "interrupt" // the user presses ctrl+c
)

// TestFailureAtEachWrite publishes over or after an old run, and fails in each way at each write.
func TestFailureAtEachWrite(t *testing.T) {
	for _, day := range []Day{monday, tuesday} {
		for n := range countWrites(t, day) {
			for _, f := range []fault{refusal, outage, interrupt} {
				t.Run(fmt.Sprintf("%s/%s/%d", day, f, n), func(t *testing.T) { failAt(t, day, f, n) })
			}
		}
	}
}

func countWrites(t *testing.T, day Day) (writes int) {
	m := newMemory()
	m.publish(t, monday, "old")
	m.beforePut = func(string) error {
		writes++
		return nil
	}
	m.publish(t, day, "new")
	return writes
}

func failAt(t *testing.T, day Day, f fault, n int) {
	m := newMemory()
	m.publish(t, monday, "old")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var keys []string
	m.beforePut = func(key string) error {
		if got := m.latestRun(t); got != "old" {
			t.Errorf("before %s is written, latest has the %s files", key, got)
		}
		m.runOnPage(t, ".")
		m.runOnPage(t, string(monday))

		keys = append(keys, key)
		switch {
		case len(keys) <= n:
		case f == interrupt:
			cancel()
		case f == outage || key == keys[n]:
			return errors.New(string(f))
		}
		return nil
	}

	want := "old"
	if _, err := Publish(ctx, m, day, filesOf("new")); err == nil {
		want = "new"
		if f != interrupt {
			t.Error("the failure was not reported")
		}
	}
	if got := m.latestRun(t); got != want {
		t.Errorf("latest has the %s files, want the %s", got, want)
	}
	manifest, err := readManifest(ctx, m, string(monday))
	fixture.Must(t, err)
	m.runIn(t, manifest.Version)
	if f != outage {
		m.runIn(t, string(monday))
	}

	// A daily timer never comes back to Monday, so the run of any day must make it whole.
	m.beforePut = func(string) error { return nil }
	m.publish(t, tuesday, "next")
	if got := m.latestRun(t) + " " + m.runIn(t, string(tuesday)); got != "next next" {
		t.Errorf("after the next run, latest and its day have the files: %s", got)
	}
	if files, shown := m.runIn(t, string(monday)), m.runOnPage(t, string(monday)); files != shown {
		t.Errorf("Monday has the %s files, and its page the %s", files, shown)
	}
}

// mixed returns a store that went away while Monday ran again.
func mixed(t *testing.T) *memory {
	t.Helper()
	m := newMemory()
	m.publish(t, monday, "old")
	m.beforePut = func(string) error {
		if m.files["2017-02-27/a.csv"] == "new" {
			return errors.New("gone")
		}
		return nil
	}
	_, err := Publish(t.Context(), m, monday, filesOf("new"))
	fixture.WantError(t, err, "gone; the folder 2017-02-27 may mix two runs until the next run")
	m.beforePut = func(string) error { return nil }
	return m
}

func TestRestoredDayIsReportedOnce(t *testing.T) {
	m := mixed(t)
	for _, want := range []Day{monday, ""} {
		if got := m.publish(t, tuesday, "next").Restored; got != want {
			t.Errorf("restored %q, want %q", got, want)
		}
	}
}

func TestExpiredVersionStopsNoRun(t *testing.T) {
	m := mixed(t)
	maps.DeleteFunc(m.files, func(key, _ string) bool { return strings.HasPrefix(key, "versions/") })
	if got := m.publish(t, tuesday, "next"); got != (Outcome{Latest: tuesday}) {
		t.Errorf("got %+v", got)
	}
}

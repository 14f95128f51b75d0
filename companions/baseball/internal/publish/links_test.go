package publish

import (
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"baseball/internal/fixture"
)

func TestLinksOutliveAnotherRun(t *testing.T) {
	m := newMemory()
	m.publish(t, monday, "Monday's")
	m.publish(t, tuesday, "Tuesday's")
	ofLatest, err := Links(t.Context(), m, "", time.Hour)
	fixture.Must(t, err)
	ofMonday, err := Links(t.Context(), m, monday, time.Hour)
	fixture.Must(t, err)

	m.publish(t, monday, "corrected")
	m.publish(t, tuesday, "corrected")
	for want, links := range map[string][]string{"Tuesday's": ofLatest, "Monday's": ofMonday} {
		isWrong := func(key string) bool { return m.files[key] != want }
		if len(links) != len(names) || slices.ContainsFunc(links, isWrong) {
			t.Errorf("%v do not lead to %s files", links, want)
		}
	}
}

func TestLinksErrors(t *testing.T) {
	m := newMemory()
	links := func(day Day) error {
		_, err := Links(t.Context(), m, day, time.Hour)
		return err
	}
	fixture.WantError(t, links(""), "nothing is published")
	m.publish(t, monday, "old")
	fixture.WantError(t, links(tuesday), "2017-02-28 is not published")

	key := path.Join(string(monday), manifestName)
	m.files[key] = strings.Replace(m.files[key], "a.csv", "../../private", 1)
	fixture.WantError(t, links(monday), "is damaged")
	m.files[latestKey] = "someone else's file"
	fixture.WantError(t, links(""), "names no version")
}

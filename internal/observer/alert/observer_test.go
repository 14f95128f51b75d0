//go:build unix

package alert_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"paygraph/internal/observer"
	"paygraph/internal/observer/alert"
	"paygraph/internal/source"
	"paygraph/internal/test/fixture"
)

func TestTheCommandDoesNotHearTheBacklogOfAPipe(t *testing.T) {
	heard := filepath.Join(t.TempDir(), "heard")
	synctest.Test(t, func(t *testing.T) {
		r := fixture.NewRig(t, source.Once)
		status := observer.NewStatus(r.Monitor, r.Input.Name())
		rule, err := alert.Parse("median > 1")
		fixture.Must(t, err)
		options := alert.Options{Rules: []alert.Rule{rule}, Command: "cat >> " + heard, Pipe: true}
		alerts := alert.NewObserver(options, r.Monitor, status, &r.Inbox)
		stop := r.Start(t, status, alerts)

		fireAndResolve := func(second int) {
			r.Input.Write(fixture.Circle(second, "Friend", 3) + fixture.Payment(second+60, "Ana", "Bo"))
		}
		for hour := range 10 { // in half a second
			fireAndResolve(3600 * hour)
			time.Sleep(50 * time.Millisecond)
		}
		time.Sleep(time.Second)
		fireAndResolve(36_000)
		synctest.Wait()
		fixture.Must(t, stop())
	})
	got := regexp.MustCompile(`"(state|clock)":"[^"]*"`).FindAllString(fixture.Read(t, heard), -1)
	want := []string{
		`"state":"firing"`, `"clock":"2016-04-07T13:00:00Z"`,
		`"state":"resolved"`, `"clock":"2016-04-07T13:01:00Z"`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("the command heard %s", got)
	}
}

package observer_test

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"paygraph/internal/observer"
	"paygraph/internal/query"
	"paygraph/internal/source"
	"paygraph/internal/test/fixture"
)

func rig(t *testing.T) (*fixture.Rig, *observer.Status) {
	r := fixture.NewRig(t, source.Seekable)
	return r, observer.NewStatus(r.Monitor, r.Input.Name())
}

func TestWarningsComeAtMostOnceAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, status := rig(t)
		var warnedAt []time.Duration
		began := time.Now()
		status.Listen(func(e query.Event) { warnedAt = append(warnedAt, e.Wall.Sub(began)) })
		stop := r.Start(t, status, observer.Warner(status))
		for range 7 { // spells, 20 seconds apart
			r.Input.Write(fixture.Payment(0, "Ana", "Bo"))
			r.Input.Write(strings.Repeat("broken\n", query.LongStreak))
			time.Sleep(20 * time.Second)
		}
		fixture.Must(t, stop())
		if want := []time.Duration{0, time.Minute, 2 * time.Minute}; !slices.Equal(warnedAt, want) {
			t.Errorf("warned after %v, want %v", warnedAt, want)
		}
	})
}

func TestAReplayKeepsItsSpeedButWaitsOutNoNight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, status := rig(t)
		pacer := observer.NewPacer(10, status, &r.Inbox)
		r.Input.Write(fixture.Payment(0, "Ana", "Bo") + fixture.Payment(20, "Bo", "Cy") +
			fixture.Payment(30_000, "Cy", "Ana") + fixture.Payment(30_040, "Ana", "Bo"))
		r.Start(t, status, pacer)
		takes := func(line int64, want time.Duration) {
			t.Helper()
			time.Sleep(want - time.Millisecond)
			synctest.Wait()
			before := status.Status().Lines()
			time.Sleep(time.Millisecond)
			synctest.Wait()
			if after := status.Status().Lines(); before != line-1 || after != line {
				t.Fatalf("line %d must take %s; just before that the run was at line %d, and then at %d",
					line, want, before, after)
			}
		}
		takes(2, 2*time.Second)
		takes(3, 3*time.Second)
		pacer.Play(query.Faster)
		takes(4, 2*time.Second)
	})
}

func TestMemoryIsCollectedOnceABurstHasLeft(t *testing.T) {
	forced := func() uint32 {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return stats.NumForcedGC
	}
	r, status := rig(t)
	r.Start(t, status, observer.Trimmer(r.Monitor))
	before := forced()
	for fan := range 51 {
		r.Input.Write(fixture.FanOut(0, fmt.Sprint("Fan", fan), 2000))
	}
	fixture.Eventually(t, func() string { return fixture.Lacks(fmt.Sprint(status.Status().Edges), "102000") })
	if forced() != before {
		t.Error("memory was collected during the burst")
	}
	r.Input.Write(fixture.Payment(60, "Ana", "Bo"))
	fixture.Eventually(t, func() string { return fixture.Lacks(fmt.Sprint("collections: ", forced()-before), ": 1") })
}

func TestAViewerIsAnsweredWhenThereIsNewsAndAfterTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, status := rig(t)
		views := observer.NewViews(status, &r.Inbox, 1000)
		ask := func(filter query.Filter, after int64) (*query.View, error) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
			defer cancel()
			return views.View(ctx, query.Listing{Filter: filter}, after)
		}
		r.Input.Write(fixture.Payment(0, "Ana", "Bo"))
		r.Start(t, status, views)
		synctest.Wait()
		first, err := ask("", 0)
		fixture.Must(t, err)
		if view, err := ask("", first.Number); err == nil {
			t.Errorf("nothing has changed, and yet there is the view %d", view.Number)
		}

		r.Input.End()
		synctest.Wait()
		last, err := ask("bo", first.Number)
		fixture.Must(t, err)
		if users := last.Moment.ByDegree; !last.Status.Ended || len(users) != 1 || users[0].Name != "Bo" {
			t.Errorf("after the end: %+v, with the users %v", last.Status, users)
		}
	})
}

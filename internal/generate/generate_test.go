package generate_test

import (
	"slices"
	"strings"
	"testing"

	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

func TestAFeedHasWhatMakesADashboardInteresting(t *testing.T) {
	m := fixture.Moment(t, strings.Join(fixture.Feed(3, 5000), ""))
	fanOut := slices.ContainsFunc(m.Moves, func(move query.Move) bool {
		return move.To < move.From && move.Cause.Came.Leader.Paid > 100
	})
	if !fanOut || m.Late == 0 || len(m.Reasons) != 4 || m.Repeats == 0 || m.Evicted == 0 {
		t.Errorf("fan-out: %v, in %+v", fanOut, m.Figures)
	}
	if rate := float64(m.Lines()) / float64(m.Clock-fixture.Start); rate < 7 || rate > 9 {
		t.Errorf("%.1f lines a second, want about 8", rate)
	}
}

package sink_test

import (
	"slices"
	"strings"
	"testing"

	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/state"
	"paygraph/internal/test/fixture"
)

// A table that a release began has no columns in its state, and must go on under its own header.
func TestAResumedTableKeepsItsColumns(t *testing.T) {
	t.Chdir(t.TempDir())
	c := run.Config{
		Inputs:    []string{"feed"},
		Snapshots: "s.csv",
		State:     "state",
		Rules:     fixture.Minute,
		Decode:    decode.Defaults,
	}
	runWith := func(second int) []string {
		fixture.Append(t, "feed", fixture.Payment(second, "Ana", "Bo"))
		r, err := run.Open(c)
		fixture.Must(t, err)
		fixture.Must(t, r.Run(t.Context()))
		rows := strings.Fields(fixture.Read(t, "s.csv"))
		return strings.Split(rows[len(rows)-1], ",")
	}
	first := runWith(0)
	resumed := runWith(1)
	if len(first) != 21 || len(resumed) != 21 {
		t.Errorf("the rows are %q and %q", first, resumed)
	}

	file, saved, err := state.Open("state")
	fixture.Must(t, err)
	isSnapshots := func(s state.Encoded) bool { return s.Name == "snapshots" }
	fixture.Must(t, file.Store(slices.DeleteFunc(saved, isSnapshots)))
	file.Close()
	if row := runWith(2); len(row) != 15 {
		t.Errorf("under the header of version 2, the row is %q", row)
	}
}

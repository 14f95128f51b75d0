//go:build unix

package e2e

import (
	"path/filepath"
	"testing"

	"paygraph/internal/test/fixture"
)

func TestEveryCommandProposesFlagsForAFileThatLacksAColumn(t *testing.T) {
	t.Parallel()
	const proposal = "--actor-field actor.name"
	dir := newFolder(t)
	parquet := fixture.Read(t, filepath.Join("testdata", "cases", "file-parquet", "input.parquet"))
	fixture.Write(t, dir.path("feed.parquet"), parquet)

	for _, command := range [][]string{{"--headless"}, {"accounts"}, {"explain"}, {"export", "-o", "graph.csv"}} {
		got := finish(t, dir.command(append(command, "feed.parquet", "--actor-field", "payer")...))
		fixture.Contains(t, got.stderr, "no column is named", "paygraph inspect proposes", proposal)
	}

	tt := dir.dashboard(t, "feed.parquet", "--actor-field", "payer")
	tt.restored(t, 1)
	fixture.Eventually(t, func() string { return fixture.Lacks(tt.sent(), proposal) })
}

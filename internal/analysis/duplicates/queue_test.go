package duplicates

import (
	"math/rand/v2"
	"slices"
	"testing"

	"paygraph/engine"
)

func TestASnapshotStaysAsItWasAcrossPagesAndTheWrapOfSerials(t *testing.T) {
	const nearTheWrap = 1<<32 - 2*pageSize
	q := queue{first: nearTheWrap, next: nearTheWrap}
	r := rand.New(rand.NewPCG(1, 2))
	var model []engine.Time
	for range 50 {
		snapshot, want := q.snapshot(), slices.Clone(model)
		for range r.IntN(2 * pageSize) {
			time := engine.Time(r.Int32())
			q.push(sighting{time: time})
			model = append(model, time)
		}
		for range min(len(model), r.IntN(2*pageSize)) {
			q.pop()
			model = model[1:]
		}
		var got []engine.Time
		for s := range snapshot {
			got = append(got, s.time)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("the snapshot of %d sightings has changed, and has %d", len(want), len(got))
		}
		if most := len(model)/pageSize + 2; len(q.pages) > most {
			t.Fatalf("%d sightings take %d pages", len(model), len(q.pages))
		}
	}
}

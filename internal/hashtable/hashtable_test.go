package hashtable

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestATableHoldsWhatAMapDoesAsItGrowsAndShrinks(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	// Few hashes, at both ends of the table, make long runs of slots that wrap round.
	hashOf := func(value int) uint32 { return uint32(value%97-48) << 22 }
	var table Table[int]
	model := map[int]bool{}
	for step := range 20_000 {
		value := r.IntN(1500)
		growing := step < 5000
		held := slices.Contains(slices.Collect(table.With(hashOf(value))), value)
		if held != model[value] {
			t.Fatalf("step %d: holds %d: %v", step, value, held)
		}
		if model[value] && (!growing || r.IntN(4) == 0) {
			table.Remove(hashOf(value), value)
			delete(model, value)
		} else if !model[value] && (growing || r.IntN(100) == 0) {
			table.Add(hashOf(value), value)
			model[value] = true
		}
	}
	if table.Len() != len(model) {
		t.Errorf("holds %d values, want %d", table.Len(), len(model))
	}
	if len(table.slots) > 16*(table.Len()+1) {
		t.Errorf("%d slots are left for %d values", len(table.slots), table.Len())
	}
}

func TestReplaceChangesOneOfTheValuesWithAHash(t *testing.T) {
	var table Table[string]
	table.Add(7, "first")
	table.Add(7, "second")
	table.Replace(7, "second", "third")
	got := slices.Collect(table.With(7))
	if !slices.Equal(got, []string{"first", "third"}) || table.Guess(7) != "first" {
		t.Errorf("holds %q, and guesses %q", got, table.Guess(7))
	}
}

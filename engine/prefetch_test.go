package engine

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// The graph outgrows the cache, is emptied and compacted, and grows again, all while it looks ahead in one batch.
func TestLookingAheadChangesNoResult(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	someone := func(role string) []byte {
		n := r.IntN(20_000)
		return fmt.Append(nil, role, n, strings.Repeat("-", n%3*30)) // short, long and longer than a cell
	}
	var all Batch
	for i := range 8 * cachedEdges {
		burst := i / (4 * cachedEdges)
		second := Time(1000*burst + i/500 - r.IntN(3))
		if err := all.Append(int64(i+1), second, someone("payer"), someone("payee")); err != nil {
			t.Fatal(err)
		}
	}
	together, _ := New(Rules{Window: time.Minute})
	singly, _ := New(Rules{Window: time.Minute})
	for i, got := range together.AddBatch(nil, all) {
		want, err := singly.Add(all.At(i))
		if err != nil || got != want {
			t.Fatalf("payment %d gives %v in a batch, and alone %v, %v", i, got, want, err)
		}
	}
	if together.cached() || together.Stats() != singly.Stats() {
		t.Errorf("the batch ends with %+v, and single payments with %+v", together.Stats(), singly.Stats())
	}
}

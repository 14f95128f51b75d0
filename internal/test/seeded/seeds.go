package seeded

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
)

var seeds = flag.Int("seeds", 0, "how many seeds each model test runs, in place of its own few")

// Each runs a model side by side on the first few seeds, or on as many as -seeds says.
// Each seed is a subtest, so -run 'Model/^17$' repeats one.
func Each(t *testing.T, few int, model func(*testing.T, *rand.Rand)) {
	if *seeds > 0 {
		few = *seeds
	}
	for seed := range few {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			model(t, rand.New(rand.NewPCG(uint64(seed), 0)))
		})
	}
}

package patterns

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"paygraph/internal/decode/money"
)

func TestSizesNeverContradictTheAmounts(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	w := newWindow()
	var near, far int
	for range 20_000 {
		// The second is about 125% of the first, or about 80%. There are more currencies than a size can name.
		first := r.IntN(1 << r.IntN(40))
		percent := []int{80, 125}[r.IntN(2)] + r.IntN(5) - 2
		a := worth{money.Whole(first), currencyOf(fmt.Sprint(r.IntN(300)))}
		b := worth{money.Whole(first*percent/100 + r.IntN(2)), a.currency}
		if r.IntN(10) == 0 {
			b.currency = currency{}
		}
		sizeOfA, sizeOfB := w.sizeOf(&a), w.sizeOf(&b)
		isNear, isFar := sizeOfA.isNear(sizeOfB), sizeOfA.isFarFrom(sizeOfB)
		if isNear && !a.agrees(b) || isFar && a.agrees(b) {
			t.Fatalf("%v and %v: near %v, far %v", a, b, isNear, isFar)
		}
		near += oneIf(isNear)
		far += oneIf(isFar)
	}
	if near < 1000 || far < 1000 {
		t.Errorf("only %d were near, and %d far", near, far)
	}
}

package patterns

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"paygraph/engine"
	"paygraph/internal/decode/money"
)

func TestRoughAmountsNeverContradictTheAmounts(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	w := newWindow()
	var near, far int
	for range 20_000 {
		// The second is about 125% of the first, or about 80%.
		first := r.IntN(1 << r.IntN(40))
		percent := []int{80, 125}[r.IntN(2)] + r.IntN(5) - 2
		a := worth{money.Whole(first), currencyOf(fmt.Sprint(r.IntN(300)))}
		b := worth{money.Whole(first*percent/100 + r.IntN(2)), a.currency}
		if r.IntN(10) == 0 {
			b.currency = currency{}
		}
		roughA, roughB := w.roughly(&a), w.roughly(&b)
		isNear, isFar := roughA.surelyAgrees(roughB), roughA.surelyDisagrees(roughB)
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

func TestACurrencyHasANumberHoweverManyHaveExpired(t *testing.T) {
	w := newWindow()
	pay := func(second engine.Time, currency string) roughAmount {
		added := w.add(&payment{
			actor:  nameOf([]byte("Ana")),
			target: nameOf([]byte("Bo")),
			worth:  worth{money.Whole(1), currencyOf(currency)},
			time:   second,
		})
		return w.link(added).rough
	}
	for second := range engine.Time(math.MaxUint16 + 1) {
		pay(second, fmt.Sprint(int64(second)))
		w.expire(second - 2)
	}
	euro, yen := pay(math.MaxUint16, "EUR"), pay(math.MaxUint16, "JPY")
	if !euro.surelyAgrees(yen) || pay(math.MaxUint16, "EUR") != euro {
		t.Errorf("got %v and %v", euro, yen)
	}
}

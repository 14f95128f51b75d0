package patterns

// shortList is how many payees an account may have before its pairs are put in the window's index.
// Most accounts have fewer, and it is quicker to go through their lists than to keep an index of them.
const shortList = 12

func pairHash(payer, payee accountID) uint32 {
	const oddAndIrregular = 0x9e3779b97f4a7c15
	h := (uint64(payer)<<32 | uint64(payee)) * oddAndIrregular
	return uint32((h ^ h>>32) * oddAndIrregular >> 32)
}

// indexPairsOf puts in the index those pairs of a payer that are not there. They are the newest.
func (w *window) indexPairsOf(payer accountID) {
	for p, payee := range w.pairsOf(payer, out) {
		e := w.entry(ref(p))
		if e.isIndexed {
			return
		}
		w.pairIndex.Add(pairHash(payer, payee), p)
		e.isIndexed = true
	}
}

// pair returns the pair from one account to another, if the window has such a payment.
func (w *window) pair(payer, payee accountID) (pair, bool) {
	if w.pairs(payer, out) <= shortList {
		for p, other := range w.pairsOf(payer, out) {
			if other == payee {
				return p, true
			}
		}
		return 0, false
	}
	for p := range w.pairIndex.With(pairHash(payer, payee)) {
		l := w.link(ref(p))
		if l.payer() == payer && l.payee() == payee {
			return p, true
		}
	}
	return 0, false
}

// pairWith returns the pair that leads from an account to another in a direction, if there is one.
func (w *window) pairWith(a accountID, d direction, other accountID) (pair, bool) {
	if d == in {
		return w.pair(other, a)
	}
	return w.pair(a, other)
}

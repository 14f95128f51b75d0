package pipeline

import "runtime/debug"

// A trimmer gives memory back after a burst has left the window. The engine lets go of
// its large tables, but a pipeline that allocates nothing would never collect them.
type trimmer struct{ peak int }

func (t *trimmer) check(edges int) {
	const worthIt = 100_000
	t.peak = max(t.peak, edges)
	if t.peak > worthIt && edges < t.peak/16 {
		t.peak = edges
		go debug.FreeOSMemory()
	}
}

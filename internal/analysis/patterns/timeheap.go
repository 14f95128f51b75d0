package patterns

import (
	"container/heap"

	"paygraph/engine"
)

// A timedRef is a payment and its time.
type timedRef struct {
	time engine.Time
	ref  ref
}

// A timeHeap is a heap of payments, with the earliest first.
// [heap.Push] and [heap.Pop] allocate, so add and removeEarliest use [heap.Fix] instead.
type timeHeap []timedRef

func (h *timeHeap) add(p timedRef) {
	*h = append(*h, p)
	heap.Fix(h, len(*h)-1)
}

func (h *timeHeap) removeEarliest() {
	last := len(*h) - 1
	(*h)[0] = (*h)[last]
	*h = (*h)[:last]
	heap.Fix(h, 0)
}

func (h timeHeap) Len() int           { return len(h) }
func (h timeHeap) Less(i, j int) bool { return h[i].time < h[j].time }
func (h timeHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *timeHeap) Push(p any)        { *h = append(*h, p.(timedRef)) }

func (h *timeHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

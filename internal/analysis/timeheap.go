package analysis

import (
	"container/heap"

	"paygraph/engine"
)

// A Timed is a value and its time.
type Timed[Value any] struct {
	Time  engine.Time
	Value Value
}

// A TimeHeap is a heap with the earliest value first.
// [heap.Push] and [heap.Pop] allocate, so it has Add and RemoveEarliest in their place.
type TimeHeap[Value any] []Timed[Value]

// Add adds a value.
func (h *TimeHeap[Value]) Add(t engine.Time, v Value) {
	*h = append(*h, Timed[Value]{t, v})
	heap.Fix(h, len(*h)-1)
}

// RemoveEarliest removes the first value, and returns it.
func (h *TimeHeap[Value]) RemoveEarliest() Value {
	earliest := (*h)[0].Value
	last := len(*h) - 1
	(*h)[0] = (*h)[last]
	*h = (*h)[:last]
	heap.Fix(h, 0)
	return earliest
}

func (h *TimeHeap[Value]) Len() int           { return len(*h) }
func (h *TimeHeap[Value]) Less(i, j int) bool { return (*h)[i].Time < (*h)[j].Time }
func (h *TimeHeap[Value]) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }

// Push implements [heap.Interface].
func (h *TimeHeap[Value]) Push(timed any) { *h = append(*h, timed.(Timed[Value])) }

// Pop implements [heap.Interface].
func (h *TimeHeap[Value]) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

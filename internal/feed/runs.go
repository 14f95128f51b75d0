package feed

import (
	"bufio"
	"container/heap"
	"encoding/binary"
	"io"
	"slices"

	"paygraph/engine"
)

// A run is sorted records that are being read from a spill.
type run struct {
	spill       *spill
	number      int
	in          *bufio.Reader
	size, taken int64 // bytes; the next record is not taken

	next []byte      // the record that is not taken yet
	time engine.Time // by which it is sorted
}

// read reads the next record.
func (r *run) read() error {
	length, err := r.in.Peek(lengthSize)
	if err != nil {
		return r.spill.failed(err)
	}
	size := int(binary.LittleEndian.Uint32(length))
	r.next = slices.Grow(r.next[:0], size)[:size]
	if _, err := io.ReadFull(r.in, r.next); err != nil {
		return r.spill.failed(err)
	}
	r.time = engine.Time(binary.LittleEndian.Uint64(r.next[lengthSize:]))
	return nil
}

// A runHeap merges runs. It implements [heap.Interface] over those that have records left.
type runHeap struct{ all, left []*run }

func (h *runHeap) Len() int      { return len(h.left) }
func (h *runHeap) Swap(i, j int) { h.left[i], h.left[j] = h.left[j], h.left[i] }
func (h *runHeap) Push(r any)    { h.left = append(h.left, r.(*run)) }

// Less lets the earlier run win a tie, which makes the sort stable.
func (h *runHeap) Less(i, j int) bool {
	a, b := h.left[i], h.left[j]
	return a.time < b.time || a.time == b.time && a.number < b.number
}

func (h *runHeap) Pop() any {
	last := h.left[len(h.left)-1]
	h.left = h.left[:len(h.left)-1]
	return last
}

// oldest returns the encoded row that comes next. It lasts until advance.
func (h *runHeap) oldest() []byte { return h.left[0].next[headSize:] }

// advance takes the oldest record.
func (h *runHeap) advance() error {
	r := h.left[0]
	r.taken += int64(len(r.next))
	if r.taken == r.size {
		heap.Pop(h)
		return nil
	}
	err := r.read()
	heap.Fix(h, 0)
	return err
}

// taken returns how many bytes of each run are taken.
func (h *runHeap) taken() (bytes []int64) {
	for _, r := range h.all {
		bytes = append(bytes, r.taken)
	}
	return bytes
}

// shareLeft returns how much of all the runs is not taken, from 0 to 1.
func (h *runHeap) shareLeft() float64 {
	var size, taken int64
	for _, r := range h.all {
		size += r.size
		taken += r.taken
	}
	return float64(size-taken) / float64(max(1, size))
}

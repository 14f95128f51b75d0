package feed

// A laneHeap has the lanes with a line to give. The one whose turn it is comes first.
type laneHeap []*lane

func (l *lane) before(other *lane) bool {
	return l.next < other.next || l.next == other.next && l.index < other.index
}

// These run for every line, so they spare it the calls through container/heap's interface.

func (h *laneHeap) push(l *lane) {
	*h = append(*h, l)
	all := *h
	for i := len(all) - 1; i > 0; {
		parent := (i - 1) / 2
		if !all[i].before(all[parent]) {
			return
		}
		all[i], all[parent] = all[parent], all[i]
		i = parent
	}
}

// pop removes the first lane.
func (h *laneHeap) pop() {
	last := len(*h) - 1
	(*h)[0] = (*h)[last]
	*h = (*h)[:last]
	h.sink()
}

// sink moves the first lane down to where it belongs.
func (h laneHeap) sink() {
	for i, child := 0, 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].before(h[child]) {
			child++
		}
		if !h[child].before(h[i]) {
			return
		}
		h[i], h[child] = h[child], h[i]
	}
}

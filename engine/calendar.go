package engine

import (
	"container/heap"
	"iter"
	"slices"
)

// A calendar files edges under the second of their payment, and hands the seconds
// back oldest first. It knows only the seconds that had a payment, so neither a
// long window nor a jump of years costs anything.
//
// A refreshed edge is filed again and its old entry stays. The entry is stale,
// which shows in that the edge's stamp is no longer the time that it was filed under.
type calendar struct {
	isIdle bool // nothing expires, so nothing is filed

	// Nearly every payment is of the newest second so far, and joins a queue.
	edges   queue[edgeID]
	seconds queue[second]
	newest  *second // nil if the queues are empty

	// The others go on a page for their second.
	pages  map[Time]*page
	oldest pageHeap
	spare  []*page // emptied, and kept for their memory
}

// A second is the time of so many edges in the queue.
type second struct {
	time  Time
	edges int
}

type page struct {
	time  Time
	edges []edgeID
}

// maxSpare covers the few seconds that usually expire together.
const maxSpare = 8

func newCalendar(lifetime Time) calendar {
	return calendar{isIdle: lifetime == foreverLifetime, pages: map[Time]*page{}}
}

func (c *calendar) file(t Time, id edgeID) {
	switch {
	case c.newest == nil || t > c.newest.time:
		if c.isIdle {
			return
		}
		c.seconds.push(second{time: t})
		c.newest = c.seconds.back()
	case t < c.newest.time:
		p := c.page(t)
		p.edges = append(p.edges, id)
		return
	}
	c.newest.edges++
	c.edges.push(id)
}

func (c *calendar) page(t Time) *page {
	if p := c.pages[t]; p != nil {
		return p
	}
	var p *page
	if n := len(c.spare); n > 0 {
		p, c.spare = c.spare[n-1], c.spare[:n-1]
	} else {
		p = new(page)
	}
	p.time = t
	p.edges = p.edges[:0]
	c.pages[t] = p
	heap.Push(&c.oldest, p)
	return p
}

// all yields every entry with the time that it is filed under. Filed in this order, they make the same calendar.
func (c *calendar) all(yield func(edgeID, Time) bool) {
	seconds := slices.Concat(c.seconds.chunks...)
	for _, chunk := range c.edges.chunks {
		for _, id := range chunk {
			if seconds[0].edges == 0 {
				seconds = seconds[1:]
			}
			seconds[0].edges--
			if !yield(id, seconds[0].time) {
				return
			}
		}
	}
	for _, p := range c.oldest {
		for _, id := range p.edges {
			if !yield(id, p.time) {
				return
			}
		}
	}
}

// takeUpTo removes the edges that are filed up to a time. It yields them in runs, each with its time: the
// oldest second first, and each second in the order of filing.
func (c *calendar) takeUpTo(t Time) iter.Seq2[[]edgeID, Time] {
	return func(yield func([]edgeID, Time) bool) {
		for {
			if run, at := c.takeRun(t); run == nil || !yield(run, at) {
				return
			}
		}
	}
}

// takeRun returns nil if the oldest second is later than t.
func (c *calendar) takeRun(t Time) ([]edgeID, Time) {
	if c.newest == nil { // a page is always older than the newest second
		return nil, 0
	}
	s := c.seconds.front()
	switch {
	case len(c.oldest) > 0 && c.oldest[0].time < s.time && c.oldest[0].time <= t:
		return c.takePage()
	case s.time > t:
		return nil, 0
	}
	edges := c.edges.take(s.edges)
	s.edges -= len(edges)
	if s.edges == 0 {
		c.seconds.take(1)
	}
	if c.seconds.empty() {
		c.newest = nil
	}
	return edges, s.time
}

func (c *calendar) takePage() ([]edgeID, Time) {
	p := heap.Pop(&c.oldest).(*page)
	delete(c.pages, p.time)
	// A page left over from a burst is let go, or it would be handed round for good.
	if len(c.spare) < maxSpare && cap(p.edges) <= 4*len(p.edges)+64 {
		c.spare = append(c.spare, p)
	}
	return p.edges, p.time
}

// pageHeap implements [heap.Interface], with the oldest page on top.
type pageHeap []*page

func (h pageHeap) Len() int           { return len(h) }
func (h pageHeap) Less(i, j int) bool { return h[i].time < h[j].time }
func (h pageHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *pageHeap) Push(p any)        { *h = append(*h, p.(*page)) }

func (h *pageHeap) Pop() any {
	last := len(*h) - 1
	p := (*h)[last]
	(*h)[last] = nil
	*h = (*h)[:last]
	return p
}

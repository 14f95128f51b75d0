package engine

import "container/heap"

// A calendar files edges under the second of their payment, and hands the seconds
// back oldest first. It knows only the seconds that had a payment, so neither a
// long window nor a jump of years costs anything.
//
// A refreshed edge is filed again and its old entry stays. The entry is stale,
// which shows in that the edge's stamp is no longer that of its page.
type calendar struct {
	pages  map[Time]*page
	oldest pageHeap
	newest *page   // nearly every payment goes here
	spare  []*page // emptied, and kept for their memory
}

type page struct {
	time  Time
	edges []edgeID
}

// maxSpare covers the few seconds that usually expire together.
const maxSpare = 8

func newCalendar() calendar { return calendar{pages: map[Time]*page{}} }

func (c *calendar) file(t Time, id edgeID) {
	p := c.newest
	if p == nil || p.time != t {
		p = c.page(t)
	}
	p.edges = append(p.edges, id)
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
	p.time, p.edges = t, p.edges[:0]
	c.pages[t] = p
	heap.Push(&c.oldest, p)
	if c.newest == nil || t > c.newest.time {
		c.newest = p
	}
	return p
}

// takeUpTo removes the oldest page and returns it, or nil if it is later than t.
// The page is valid until the next call of file.
func (c *calendar) takeUpTo(t Time) *page {
	if len(c.oldest) == 0 || c.oldest[0].time > t {
		return nil
	}
	p := heap.Pop(&c.oldest).(*page)
	delete(c.pages, p.time)
	if p == c.newest {
		c.newest = nil
	}
	// A page left over from a burst is let go, or it would be handed round for good.
	if len(c.spare) < maxSpare && cap(p.edges) <= 4*len(p.edges)+64 {
		c.spare = append(c.spare, p)
	}
	return p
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
	(*h)[last], *h = nil, (*h)[:last]
	return p
}

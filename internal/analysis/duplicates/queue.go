package duplicates

import (
	"iter"
	"slices"
)

// A serial numbers the sightings in their order. It may wrap around.
type serial uint32

// A queue has sightings, oldest first. They never change, and are kept in pages, so none is ever copied.
type queue struct {
	first, next serial  // of the oldest, and of the one to come
	pages       []*page // from the one that has first
}

const pageSize = 512

type page [pageSize]sighting

func (q *queue) len() int { return int(q.next - q.first) }

func (q *queue) at(n serial) *sighting {
	startOfPages := q.first - q.first%pageSize
	return &q.pages[(n-startOfPages)/pageSize][n%pageSize]
}

func (q *queue) push(s sighting) {
	if q.next%pageSize == 0 {
		q.pages = append(q.pages, new(page))
	}
	*q.at(q.next) = s
	q.next++
}

func (q *queue) pop() {
	q.first++
	if q.first%pageSize == 0 {
		q.pages[0] = nil
		q.pages = q.pages[1:]
	}
}

// snapshot returns the sightings as they are now. Another goroutine may go through them while the queue changes.
func (q *queue) snapshot() iter.Seq[*sighting] {
	frozen := queue{first: q.first, next: q.next, pages: slices.Clone(q.pages)}
	return func(yield func(*sighting) bool) {
		for n := frozen.first; n != frozen.next; n++ {
			if !yield(frozen.at(n)) {
				return
			}
		}
	}
}

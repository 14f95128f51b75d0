package engine

// A queue is first in, first out. It is kept in chunks, so it never copies, and its memory follows its length.
type queue[T any] struct {
	chunks [][]T // none is empty; the values that were taken are cut off the first
	first  []T   // the first chunk before any was cut off, so that all of it can be used again
	spare  []T   // an emptied chunk, or nil
}

const chunkSize = 1024

func (q *queue[T]) empty() bool { return len(q.chunks) == 0 }

// front and back return the two ends of a queue that is not empty.
func (q *queue[T]) front() *T { return &q.chunks[0][0] }

func (q *queue[T]) back() *T {
	last := q.chunks[len(q.chunks)-1]
	return &last[len(last)-1]
}

func (q *queue[T]) push(value T) {
	n := len(q.chunks) - 1
	if n < 0 || len(q.chunks[n]) == cap(q.chunks[n]) {
		q.chunks = append(q.chunks, q.spare)
		q.spare = nil
		n++
		if q.chunks[n] == nil {
			q.chunks[n] = make([]T, 0, chunkSize)
		}
	}
	q.chunks[n] = append(q.chunks[n], value)
}

// take removes up to n values, and at least one. They are valid until the next push.
func (q *queue[T]) take(n int) []T {
	chunk := q.chunks[0]
	if q.first == nil {
		q.first = chunk
	}
	n = min(n, len(chunk))
	q.chunks[0] = chunk[n:]
	if n == len(chunk) {
		q.chunks[0] = nil
		q.chunks = q.chunks[1:]
		q.spare = q.first[:0]
		q.first = nil
	}
	return chunk[:n]
}

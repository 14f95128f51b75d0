package kafka

import (
	"context"
	"maps"
	"slices"
	"time"
)

// A broker answers the requests on a socket in turn, so no fetch may wait there for records.
// Instead one request asks where all the quiet partitions end, every so often.
const (
	watchEvery  = 50 * time.Millisecond
	longestWait = 2 * time.Second
)

// A waiter is a reader at the end of its partition.
type waiter struct {
	end  int64
	wake chan struct{}
}

// await returns when the committed records of a partition may no longer end at an offset.
func (c *connection) await(ctx context.Context, number int32, end int64) {
	w := waiter{end, make(chan struct{})}
	c.mu.Lock()
	c.waiting[number] = w
	if !c.watching {
		c.watching = true
		go c.watch()
	}
	c.mu.Unlock()

	select {
	case <-w.wake:
	case <-time.After(longestWait):
	case <-ctx.Done():
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.waiting, number)
}

// watch wakes the waiters whose partitions have changed, until none is left.
// A failure wakes all, to meet it themselves.
func (c *connection) watch() {
	for watching := true; watching; {
		time.Sleep(watchEvery)
		c.mu.Lock()
		numbers := slices.Collect(maps.Keys(c.waiting))
		c.mu.Unlock()
		ends, err := c.offsets(c.client.Context(), numbers, Latest, readCommitted)

		c.mu.Lock()
		for _, number := range numbers {
			w, ok := c.waiting[number]
			if ok && (err != nil || ends[number] != w.end) {
				close(w.wake)
				delete(c.waiting, number)
			}
		}
		watching = len(c.waiting) > 0
		c.watching = watching
		c.mu.Unlock()
	}
}

package kafka

import (
	"context"
	"slices"
	"sync"

	"paygraph/internal/source"
)

// A past is some of the cursors that a partition's reader has passed, oldest first, and its latest.
//
// Compaction removes records and leaves no sign but a gap in the offsets. Transactions leave gaps too, and so does a
// compaction before the first reading. So a later reader counts its lines from one cursor to another.
type past struct {
	mu      sync.Mutex // guards cursors
	cursors []cursor
}

// note adds the latest cursor.
func (p *past) note(at cursor) {
	const linesApart, most = 4096, 256
	p.mu.Lock()
	defer p.mu.Unlock()
	switch n := len(p.cursors); {
	case n > 0 && p.cursors[n-1].Jumps != at.Jumps:
		p.cursors = nil
	case n > 1 && p.cursors[n-1].Lines-p.cursors[n-2].Lines < linesApart:
		p.cursors = p.cursors[:n-1]
	case n == most: // every other one goes
		for i := range most / 2 {
			p.cursors[i] = p.cursors[2*i+1]
		}
		p.cursors = p.cursors[:most/2]
	}
	p.cursors = append(p.cursors, at)
}

// from returns the first cursor at or after an offset, or else the latest. It reports false if there is none.
func (p *past) from(offset int64) (cursor, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.cursors) == 0 {
		return cursor{}, false
	}
	i := slices.IndexFunc(p.cursors, func(c cursor) bool { return c.Offset >= offset })
	if i < 0 {
		i = len(p.cursors) - 1
	}
	return p.cursors[i], true
}

// checkPast fails if the page that was just fetched after a cursor is not what the run read there.
func (r *reader) checkPast(ctx context.Context, from cursor) error {
	known, ok := r.past.from(r.page.next)
	hasGap := r.page.next-from.Offset > int64(len(r.page.lines))
	switch {
	case !ok || from.Lines == unknown:
		return nil
	case known.Jumps != from.Jumps:
		return r.gone("the partition has lost records since")
	case !hasGap || r.page.next <= r.checkedTo || known.Offset <= from.Offset:
		return nil
	}
	lines, err := r.count(ctx, from, known.Offset)
	if err != nil {
		return err
	}
	if lines != known.Lines-from.Lines {
		return r.gone("the topic was compacted since")
	}
	r.checkedTo = known.Offset
	return nil
}

// count returns how many lines there are now from a cursor up to an offset.
func (r *reader) count(ctx context.Context, from cursor, end int64) (lines int64, err error) {
	ahead := *r // a copy, so that r keeps its cursor and its page
	ahead.at = from
	for ahead.at.Offset < min(end, ahead.stable) {
		if err := ahead.fetch(ctx); err != nil {
			return 0, err
		}
		for _, l := range ahead.page.lines {
			if l.offset < end {
				lines++
			}
		}
		ahead.at.Offset = ahead.page.next
	}
	return lines, nil
}

func (r *reader) gone(cause string) error {
	return source.Gone("those records of " + r.Name() + " are gone: " + cause)
}

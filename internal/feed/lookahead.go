package feed

import (
	"slices"
	"time"

	"paygraph/internal/batch"
	"paygraph/internal/guard"
	"paygraph/internal/source"
)

// A lookahead has the blocks of one input that have come and are not passed on: the one that its guard is judging, and
// then those that were taken early, for their witnesses.
type lookahead struct {
	guard  guard.Guard
	blocks []*Block
	free   pool // of the input's reader

	anchored *bool // shared by a feed's inputs; see [guard.Evidence]

	behind  bool      // the newest block said that more lines are there already
	latest  time.Time // when that came
	stopped bool      // no block will come any more
}

// These limit the text that is held back for witnesses. A doubted payment is believed when its input's share is full.
const (
	lookaheadBytes = 16 << 20 // between all inputs
	leastShare     = 256 << 10
)

func newLookahead(input *Single, from position, free pool, anchored *bool) lookahead {
	g := guard.Guard{Options: input.options.Guard, Newest: from.newest, Record: input.ahead}
	g.Live = g.Live || input.input.Access() == source.Once
	*anchored = *anchored || g.HasPlausibleDate(time.Now())
	return lookahead{guard: g, free: free, anchored: anchored}
}

// add takes the next block of the input.
func (l *lookahead) add(b *Block) {
	l.behind = b.Len() > 0 && (b.Behind > 0 || b.Lag > 0)
	l.latest = b.arrived
	l.stopped = l.stopped || b.Last
	if n := len(l.blocks); n > 0 && b.Len() == 0 && !b.Last {
		l.blocks[n-1].absorb(b)
		l.free.put(b)
		return
	}
	if len(l.blocks) >= 2 { // the reader must not run out of blocks
		original := b
		b = original.part(original.All())
		l.free.put(original)
	}
	l.blocks = append(l.blocks, b)
}

// drop lets go of the first block.
func (l *lookahead) drop() {
	l.blocks = slices.Delete(l.blocks, 0, 1)
}

// judge judges some rows of the first block, for one of so many inputs, while so many more blocks have come.
// It returns the rows that need more evidence.
func (l *lookahead) judge(rows batch.Rows, inputs int64, unreceived int) (undecided batch.Rows) {
	e := guard.Evidence{Now: time.Now(), Behind: l.behind || unreceived > 0, Anchored: *l.anchored}
	var held int64
	for _, b := range l.blocks[1:] {
		e.Later = append(e.Later, &b.Batch)
		held += int64(len(b.Text))
	}
	e.Final = held > max(lookaheadBytes/inputs, leastShare)
	if unreceived == 0 {
		due, isDue := l.deadline()
		e.Waited = isDue && !e.Now.Before(due)
		e.Final = e.Final || l.stopped
	}
	undecided = l.guard.Judge(rows, e)
	*l.anchored = *l.anchored || l.guard.HasPlausibleDate(e.Now)
	return undecided
}

// deadline returns when a doubted payment of the first block has waited long enough, if the input is live.
func (l *lookahead) deadline() (time.Time, bool) {
	const forABacklog = 5 * time.Second // whose next block is sure to come, unless its server fails
	if len(l.blocks) == 0 {
		return time.Time{}, false
	}
	if l.behind {
		return l.latest.Add(forABacklog), l.guard.Live
	}
	return l.blocks[0].arrived.Add(l.guard.MaxWait), l.guard.Live
}

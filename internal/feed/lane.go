package feed

import (
	"context"
	"hash/crc32"
	"math"
	"sync/atomic"
	"time"

	"paygraph/engine"
	"paygraph/internal/decode"
	"paygraph/internal/decode/lines"
	"paygraph/internal/panics"
	"paygraph/internal/source"
)

// A lane is one input on its way into a merge. It reads and decodes on a goroutine of its own, a block ahead.
type lane struct {
	input  *Single
	index  int
	blocks chan *Block // nil until it has started
	free   pool

	// quietSince is when the last line came, while the reader has looked and found no other. It is nil at any other time.
	quietSince atomic.Pointer[time.Time]

	// The rest is the merger's.
	at              laneCursor // the start of block, and how many lines after that are merged
	block           *Block     // nil while it has no line to give
	ahead           []*Block   // those after it that were received early, to check a date
	inDoubt         bool       // the next line's date cannot be checked until more lines come
	next            engine.Time
	news            source.News
	half            bool // a line has begun, and its end has not come
	absent          bool // the merge goes on without it
	absenceRecorded bool // the registry has an absence of it that has not ended
	ended           bool
	passed          int64 // how often a wait for it ran out
}

// notAPayment stands for the time of a line that has none, or a wrong one, so that it comes first.
const notAPayment = engine.Time(math.MinInt64)

// readSize returns how much each of so many inputs reads at a time.
func readSize(inputs int64) int {
	const between, least = 8 << 20, 8 << 10
	return int(max(least, min(lines.ReadSize, between/inputs)))
}

// read sends the input's blocks to the merger, until ctx or the input ends.
func (l *lane) read(ctx context.Context, r *reader, m *merger) {
	defer r.source.Close()
	decoder, lastLine := decode.New(l.input.options), time.Now()
	isPipe, first := l.input.input.Access() == source.Once, true
	for b := l.free.get(ctx); b != nil; {
		if isPipe { // which cannot be looked into without waiting
			l.quietSince.Store(new(lastLine))
			m.wakeUp()
		}
		before, told := r.cursor, r.news
		chunk, err := r.next(ctx, b, readSize(m.size.Load()))
		if err != nil && ctx.Err() != nil {
			return
		}
		if b.arrived = time.Now(); len(chunk.Text) > 0 {
			lastLine = b.arrived
		}
		nothing := err == nil && r.cursor.read == before.read && !b.Last
		if nothing && b.Behind == 0 && !r.atEOF {
			l.quietSince.Store(new(lastLine))
		} else {
			l.quietSince.Store(nil)
		}
		unchanged := len(b.Events) == 0 && b.Missing == told.Missing && b.Unreachable == told.Unreachable && b.Lag == told.Lag
		if nothing && unchanged && !first && string(r.cursor.source) == string(before.source) {
			m.wakeUp()
			continue
		}
		if first = false; err == nil {
			err = l.decode(decoder, chunk, b)
		}
		last := b.Last || err != nil
		b.decoded <- err
		l.blocks <- b
		if m.wakeUp(); last {
			return
		}
		b = l.free.get(ctx)
	}
}

func (*lane) decode(decoder *decode.Decoder, chunk decode.Chunk, b *Block) (err error) {
	defer panics.Recover(&err)
	decoder.Decode(chunk, &b.Block)
	return nil
}

// hasLine reports whether the lane can take part in the choice of the next line.
func (l *lane) hasLine() bool { return l.block != nil && !l.inDoubt }

// receive takes the blocks that have come, up to the first with a line to give. It adds their events to news.
func (l *lane) receive(news *source.News) (err error) {
	for l.block == nil && !l.ended && len(l.ahead)+len(l.blocks) > 0 {
		if len(l.ahead) > 0 {
			l.block, l.ahead = l.ahead[0], l.ahead[1:]
		} else if l.block, err = l.nextBlock(news, l.at.taken > 0); err != nil {
			return err
		}
		l.skipTaken()
		l.peekNext()
	}
	return nil
}

// nextBlock takes a block that has come, and adds its events to news. An earlier run may have counted its rotations.
func (l *lane) nextBlock(news *source.News, counted bool) (*Block, error) {
	b := <-l.blocks
	if err := b.Wait(); err != nil {
		return nil, err
	}
	l.news, l.half = b.WithoutEvents(), b.HalfLine
	news.Events, news.Losses = append(news.Events, b.Events...), news.Losses+b.Losses
	if !counted {
		news.Rotations += b.Rotations
	}
	return b, nil
}

// readAhead takes a block that has come before its turn. Of one without lines it keeps only the cursor, so that the reader never runs out of blocks.
func (l *lane) readAhead(news *source.News) error {
	b, err := l.nextBlock(news, false)
	switch {
	case err != nil:
		return err
	case b.Len() > 0 || b.Last:
		l.ahead = append(l.ahead, b)
		return nil
	case len(l.ahead) > 0:
		l.ahead[len(l.ahead)-1].After = b.After
	default:
		l.block.After = b.After
	}
	l.free.put(b)
	return nil
}

// skipTaken passes over the lines of a new block that an earlier run has merged.
// If the first is not the one that it was, those lines are gone, and these are others.
func (l *lane) skipTaken() {
	if l.block.Empty() {
		return
	}
	sum := crc32.ChecksumIEEE(l.block.Text(l.block.Line()))
	if l.at.firstSum != 0 && l.at.firstSum != sum {
		l.at.taken = 0
	}
	l.at.firstSum = sum
	var r decode.Record
	for range min(l.at.taken, int64(l.block.Len())) {
		l.block.Next(&r, l.at.previous)
	}
}

// take takes the next line.
func (l *lane) take(r *decode.Record) {
	if l.block.Next(r, l.at.previous); l.next != notAPayment {
		l.at.previous = r.Time
	}
	l.at.taken++
}

// peekNext finds the time of the next line, or hands back a block that has none.
func (l *lane) peekNext() {
	b := l.block
	if reading, ok := b.Peek(); ok {
		l.next = reading.Nearest(l.at.previous)
		return
	}
	if l.next = notAPayment; !b.Empty() {
		return
	}
	if l.block, l.ended = nil, b.Last; b.Last { // its lines are after its cursor
		return
	}
	l.at.inputCursor, l.at.taken = b.After.(*inputCursor), l.at.taken-int64(b.Len())
	if b.Len() > 0 {
		l.at.firstSum = 0
	}
	l.free.put(b)
}

// stalled reports whether a lane that has no line has none on its way either.
func (l *lane) stalled() bool { return l.quietSince.Load() != nil || l.news.Unreachable != "" }

// mayGrow reports whether the next line is the end of a file, and may be only the start of what its writer means.
func (l *lane) mayGrow() bool {
	return l.block.Last && l.input.input.Access() == source.Seekable && (l.next == notAPayment || l.input.options.Format != decode.JSONLines)
}

// A laneHeap has the lanes with a line to give. The one whose turn it is comes first.
type laneHeap []*lane

func (l *lane) before(other *lane) bool {
	return l.next < other.next || l.next == other.next && l.index < other.index
}

// These run for every line, so they spare it the calls through container/heap's interface.

func (h *laneHeap) push(l *lane) {
	*h = append(*h, l)
	for i, all := len(*h)-1, *h; i > 0 && all[i].before(all[(i-1)/2]); i = (i - 1) / 2 {
		all[i], all[(i-1)/2] = all[(i-1)/2], all[i]
	}
}

// pop removes the first lane.
func (h *laneHeap) pop() {
	last := len(*h) - 1
	(*h)[0], *h = (*h)[last], (*h)[:last]
	h.sink()
}

// sink moves the first lane to its place.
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

package feed

import (
	"bytes"
	"context"
	"math"
	"sync/atomic"
	"time"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/decode"
	"paygraph/internal/decode/lines"
	"paygraph/internal/source"
)

// A lane is one input on its way into a merge. It reads and decodes on a goroutine of its own, a block ahead.
type lane struct {
	input  *Single
	index  int         // the id of its member
	blocks chan *Block // nil until it has started
	free   pool

	// quietSince is when the last line came, while the reader has looked and found no other. Else it is nil.
	quietSince atomic.Pointer[time.Time]

	// The rest is the merger's.
	at              laneCursor // the start of block, and how many lines after that are merged
	block           *Block     // the first of the lookahead; nil while the lane has no line to give
	lookahead       lookahead
	undecided       batch.Rows // of block, whose dates are not judged yet
	next            engine.Time
	sourceStatus    source.Status
	half            bool // a line has begun, and its end has not come
	absent          bool // the merge goes on without it
	absenceRecorded bool // the registry has an absence of it that has not ended
	ended           bool
	retired         bool  // it has ended for good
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
func (l *lane) read(ctx context.Context, input *Single, m *merger) {
	r := input.reader
	defer r.source.Close()
	w := newWorker(input.options)
	isPipe := l.input.input.Access() == source.Once
	lastLine, sentOne := time.Now(), false
	for b := l.free.get(ctx); b != nil; {
		if isPipe { // which cannot be looked into without waiting
			l.quietSince.Store(new(lastLine))
			m.wakeUp()
		}
		before, told := r.cursor, r.status
		chunk, err := r.next(ctx, b, readSize(m.size.Load()))
		if err != nil && ctx.Err() != nil {
			return
		}
		b.arrived = time.Now()
		if len(chunk.Text) > 0 {
			lastLine = b.arrived
		}

		noBytes := err == nil && r.cursor.read == before.read && !b.Last
		if noBytes && b.Behind == 0 && !r.atEOF {
			l.quietSince.Store(new(lastLine))
		} else {
			l.quietSince.Store(nil)
		}
		hasMoved := !noBytes || len(chunk.Text) > 0 || !bytes.Equal(r.cursor.source, before.source)
		if sentOne && !hasMoved && !statusChanged(b.Status, told) {
			m.wakeUp()
			continue
		}

		if err == nil {
			err = w.decode(chunk, b, r.takeTurn())
		}
		last := b.Last || err != nil
		b.decoded <- err
		l.blocks <- b
		sentOne = true
		m.wakeUp()
		if last {
			return
		}
		b = l.free.get(ctx)
	}
}

// statusChanged reports whether a read without bytes says anything that the one before did not.
func statusChanged(now, told source.Status) bool {
	return len(now.Events) > 0 || now.Missing != told.Missing || now.Unreachable != told.Unreachable ||
		now.Lag != told.Lag || now.Held != told.Held
}

// hasLine reports whether the lane can take part in the choice of the next line.
func (l *lane) hasLine() bool { return l.block != nil && l.row() < l.undecided.From }

// inDoubt reports whether the lane's next line is a payment that waits for its witnesses.
func (l *lane) inDoubt() bool { return l.block != nil && !l.hasLine() }

// receive takes the blocks that have come, until it has a line whose date is judged. It adds their events to news.
func (l *lane) receive(news *source.Status, inputs int64) error {
	for !l.ended && !l.hasLine() {
		if l.block == nil && len(l.lookahead.blocks) > 0 {
			l.enterBlock()
			continue
		}
		unreceived := len(l.blocks)
		if l.block != nil {
			l.undecided = l.lookahead.judge(l.undecided, inputs, unreceived)
			l.peekNext()
		}
		if l.hasLine() || unreceived == 0 {
			return nil
		}
		if err := l.takeBlock(news); err != nil {
			return err
		}
	}
	return nil
}

// takeBlock takes a block that has come, and adds its events to news.
func (l *lane) takeBlock(news *source.Status) error {
	b := <-l.blocks
	if err := b.Wait(); err != nil {
		return err
	}
	l.sourceStatus = b.WithoutEvents()
	l.half = b.HalfLine
	news.Events = append(news.Events, b.Events...)
	news.Losses += b.Losses
	countedByAnEarlierRun := l.block == nil && l.at.taken > 0
	if !countedByAnEarlierRun {
		news.Rotations += b.Rotations
	}
	l.lookahead.add(b)
	return nil
}

// enterBlock makes the first block of the lookahead the one that lines are taken from.
func (l *lane) enterBlock() {
	l.block = l.lookahead.blocks[0]
	l.at.enter(l.block)
	l.undecided = l.at.rest(l.block)
	l.peekNext()
}

// row returns the row of the lane's block that is next.
func (l *lane) row() int { return int(l.at.taken) }

// moveTo copies the next line to the end of a batch.
func (l *lane) moveTo(b *batch.Batch) {
	b.AddRow(&l.block.Batch, l.row())
	l.at.newest = max(l.at.newest, l.next)
	l.at.taken++
}

// peekNext finds the time of the next line, or hands back a block that has none.
func (l *lane) peekNext() {
	b := l.block
	if l.row() < b.Len() {
		l.next = timeOf(b, l.row())
		return
	}
	l.next = notAPayment
	l.block = nil
	l.lookahead.drop()
	l.ended = b.Last
	l.retired = b.Last && b.retired
	if b.Last { // its lines are after its cursor
		return
	}
	l.at.leave(b)
	l.free.put(b)
}

// timeOf returns the time by which a row is merged.
func timeOf(b *Block, row int) engine.Time {
	if b.Outcomes[row] != batch.Pending {
		return notAPayment
	}
	return b.Times[row]
}

// stalled reports whether a lane that has no line has none on its way either.
func (l *lane) stalled() bool { return l.quietSince.Load() != nil || l.sourceStatus.Unreachable != "" }

// mayGrow reports whether the next line is the end of a file, and may be only the start of what its writer means.
func (l *lane) mayGrow() bool {
	if !l.block.Last || l.block.retired || l.input.input.Access() != source.Seekable {
		return false
	}
	// A payment in JSON is whole once its braces are closed.
	return l.next == notAPayment || l.input.options.Decode.Format != decode.JSONLines
}

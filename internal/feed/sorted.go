package feed

import (
	"context"
	"math"

	"paygraph/internal/batch"
	"paygraph/internal/source"
)

// A Sorted is the lines of another feed in the order of their times, and among equals in their own.
// Lines that are no payments have no time, and come first.
//
// It reads all of the other feed before it gives a line. It sorts as much as fits its buffer, writes that run
// to a temporary file, and at the end merges the runs. So its memory is bounded, and its past can be read again.
type Sorted struct {
	unsorted Feed // nil in a feed that reads the past again
	spill    *spill
	cursor   *sortedCursor
	free     pool
}

// SortOptions say how to sort.
type SortOptions struct {
	Buffer   int  // bytes of records in each run
	KeepText bool // of payments, for a run that may have to quote one
}

// DefaultSortBuffer leaves a run of 50 million payments well within 300 MiB.
const DefaultSortBuffer = 64 << 20

// A sortedCursor is how much of each run has been merged.
type sortedCursor struct {
	lines int64
	taken []int64 // bytes, by run; nil before the first line
}

func (*sortedCursor) InputMissing() bool { return false }

// Sort returns a feed that must end, in the order of its times.
func Sort(unsorted Feed, o SortOptions) *Sorted {
	spill := &spill{bufferSize: o.Buffer, codec: batch.Codec{KeepText: o.KeepText}}
	return &Sorted{unsorted: unsorted, spill: spill, cursor: new(sortedCursor)}
}

// Open implements [Feed].
func (s *Sorted) Open() error {
	if err := s.unsorted.Open(); err != nil {
		return err
	}
	if err := s.spill.create(); err != nil {
		s.unsorted.Close()
		return err
	}
	return nil
}

// Start implements [Feed].
func (s *Sorted) Start(ctx context.Context) <-chan *Block {
	s.free = newPool(4)
	w := &sorter{feed: s, at: s.cursor}
	if s.unsorted != nil {
		w.unsorted = s.unsorted.Start(ctx)
	}
	return s.free.produce(ctx, func(b *Block) error { return w.fill(ctx, b) }, func() {})
}

// Release implements [Feed].
func (s *Sorted) Release(b *Block) {
	s.cursor = b.After.(*sortedCursor)
	s.free.put(b)
}

// Cursor implements [Feed].
func (s *Sorted) Cursor() Cursor { return s.cursor }

// Unfinished implements [Feed].
func (*Sorted) Unfinished() []*Block { return nil }

// Close implements [Feed].
func (s *Sorted) Close() {
	if s.unsorted != nil {
		s.unsorted.Close()
	}
}

// KeepRecent implements [Feed]. The temporary file has it all.
func (*Sorted) KeepRecent(int64) {}

// InMemory implements [Feed].
func (*Sorted) InMemory(Cursor) bool { return false }

// Reopen implements [Feed].
func (s *Sorted) Reopen(from Cursor) (Feed, error) {
	return &Sorted{spill: s.spill, cursor: from.(*sortedCursor)}, nil
}

// A sorter fills the blocks of a sorted feed: empty ones that tell how the reading goes, and then the merged runs.
type sorter struct {
	feed     *Sorted
	unsorted <-chan *Block // nil once it has ended
	size     int64         // of the input

	at   *sortedCursor
	runs *runHeap // nil until the merging begins
}

func (w *sorter) fill(ctx context.Context, b *Block) error {
	b.Restart(w.at.lines + 1)
	b.Status = source.Status{}
	b.Inputs = nil
	b.Last = false
	var err error
	if w.unsorted != nil {
		err = w.read(ctx, b)
	} else {
		err = w.merge(b)
	}
	b.After = w.at
	return err
}

// read spills one block of the unsorted feed. Reading counts as the first half of the progress.
func (w *sorter) read(ctx context.Context, b *Block) error {
	var in *Block
	select {
	case in = <-w.unsorted:
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := in.Wait(); err != nil {
		return err
	}
	defer w.feed.unsorted.Release(in)
	w.size = in.Done + in.Behind
	b.Status, b.Server, b.Inputs = in.Status, in.Server, in.Inputs
	b.Behind += w.size

	for row := range in.Len() {
		if err := w.feed.spill.add(&in.Batch, row); err != nil {
			return err
		}
	}
	if !in.Last {
		return nil
	}
	w.unsorted = nil
	return w.feed.spill.finish()
}

// merge fills a block with the oldest records of the runs.
func (w *sorter) merge(b *Block) error {
	if w.runs == nil {
		runs, err := w.feed.spill.open(w.at.taken)
		if err != nil {
			return err
		}
		w.runs = runs
	}
	b.Last = w.runs.Len() == 0
	for w.runs.Len() > 0 && !b.isFull() {
		w.feed.spill.codec.AddTo(&b.Batch, w.runs.oldest())
		if err := w.runs.advance(); err != nil {
			return err
		}
	}
	b.Hash()
	w.at = &sortedCursor{w.at.lines + int64(b.Len()), w.runs.taken()}
	b.Behind = int64(math.Ceil(float64(w.size) * w.runs.shareLeft()))
	b.Done = 2*w.size - b.Behind
	return nil
}

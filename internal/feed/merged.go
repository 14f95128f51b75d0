package feed

import (
	"context"
	"fmt"
	"slices"
	"time"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/panics"
	"paygraph/internal/source"
	"paygraph/internal/text"
)

// MaxInputs is how many inputs a feed may have at a time.
const MaxInputs = 10_000

// A Merged is the feed of several inputs. The next line always comes from the input whose next payment is oldest,
// and of equals from the earlier input. A line that is no payment comes as soon as it is the next of its input.
//
// When following, an input that has nothing to give is waited for only so long, and then passed over until it speaks.
// That depends on timing, so each such absence is recorded, and a feed that reads the past again repeats it.
type Merged struct {
	catalogs []Catalog // none in a feed that reads the past again
	options  MergeOptions
	registry *registry
	dropped  storedDropped
	cursor   *mergedCursor
	merger   *merger
	free     pool
	ordered  chan *Block
	stopped  chan struct{}
}

// A Catalog finds inputs, and says how the one with a name is read.
type Catalog struct {
	source.Catalog
	Options func(name string) Options
}

// MergeOptions say how inputs are merged.
type MergeOptions struct {
	Follow  bool
	MaxWait time.Duration // for an input with nothing to give, when following
}

// A mergedCursor is how far each input has been merged. It lacks those that have retired, or were found later.
type mergedCursor struct {
	lines  int64
	latest engine.Time  // of the payments so far
	joined int          // how many inputs had been found
	inputs []laneCursor // in the order of their ids
}

// A laneCursor is the position in one of them.
type laneCursor struct {
	member *member
	position
}

func (c *mergedCursor) InputMissing() bool {
	hasAppeared := func(at laneCursor) bool { return !at.InputMissing() }
	return c.joined == len(c.inputs) && !slices.ContainsFunc(c.inputs, hasAppeared)
}

// Merge returns the feed of the inputs in some catalogs, at its start.
func Merge(catalogs []Catalog, o MergeOptions) *Merged {
	return &Merged{catalogs: catalogs, options: o, registry: new(registry), cursor: &mergedCursor{latest: batch.NoTime}}
}

// Open implements [Feed].
func (f *Merged) Open() error {
	f.merger = newMerger(f.cursor, f.registry, f.options)
	err := f.open()
	if err != nil {
		f.Close()
	}
	f.cursor = f.merger.cursor()
	return err
}

// open opens the inputs of an earlier run first, so that the catalogs know which files those have been in.
func (f *Merged) open() error {
	for _, at := range f.cursor.inputs {
		if err := at.member.Open(); err != nil {
			return err
		}
		at.inputCursor = at.member.cursor.inputCursor
		f.merger.add(at)
	}
	for i := range f.catalogs {
		found, err := f.find(context.Background(), i)
		for _, m := range found {
			f.merger.join(m)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// find returns the open inputs that have appeared in a catalog.
func (f *Merged) find(ctx context.Context, catalog int) (found []*member, err error) {
	surplus := f.registry.surplus(catalog)
	inputs, err := f.catalogs[catalog].More(ctx)
	if forgetter, ok := f.catalogs[catalog].Catalog.(source.Forgetter); ok && err == nil {
		gone := map[*member]bool{}
		for _, m := range surplus {
			if forgetter.Forget(m.input) {
				gone[m] = true
			}
		}
		f.registry.forget(gone)
	}
	if n := f.registry.countActive() + len(inputs); n > MaxInputs {
		return nil, fmt.Errorf("there are %s inputs, and a run takes at most %s at a time; move some files away",
			text.Number(n), text.Number(MaxInputs))
	}
	for _, input := range inputs {
		m := &member{Single: New(input, f.catalogs[catalog].Options(input.Name())), catalog: catalog}
		if err := m.Open(); err != nil {
			return found, err
		}
		found = append(found, m)
	}
	return found, err
}

// lookEvery is how often a feed that follows looks for new inputs.
const lookEvery = 500 * time.Millisecond

// discover hands the merger each input that appears, until ctx ends.
func (f *Merged) discover(ctx context.Context, catalog int) {
	defer f.catalogs[catalog].Close()
	for f.catalogs[catalog].Grows() {
		select {
		case <-time.After(lookEvery):
		case <-ctx.Done():
			return
		}
		var d discovery
		func() {
			defer panics.Recover(&d.err)
			d.members, d.err = f.find(ctx, catalog)
		}()
		if len(d.members) > 0 || d.err != nil {
			select {
			case f.merger.found <- d:
			case <-ctx.Done():
			}
		}
	}
}

// Start implements [Feed].
func (f *Merged) Start(ctx context.Context) <-chan *Block {
	ctx, stop := context.WithCancel(ctx)
	f.free = newPool(4)
	f.stopped = make(chan struct{})
	for i, catalog := range f.catalogs {
		f.merger.grows = f.merger.grows || catalog.Grows()
		go f.discover(ctx, i)
	}
	f.ordered = f.free.produce(ctx, func(b *Block) error { return f.merger.fill(ctx, b) }, func() {
		stop()
		f.merger.close()
		close(f.stopped)
	})
	return f.ordered
}

// Release implements [Feed].
func (f *Merged) Release(b *Block) {
	f.cursor = b.After.(*mergedCursor)
	f.free.put(b)
}

// Cursor implements [Feed].
func (f *Merged) Cursor() Cursor { return f.cursor }

// Unfinished implements [Feed].
func (f *Merged) Unfinished() (blocks []*Block) {
	if len(f.catalogs) == 0 {
		return nil
	}
	<-f.stopped
	for len(f.ordered) > 0 {
		blocks = append(blocks, <-f.ordered)
	}
	return append(blocks, f.merger.held()...)
}

// Close implements [Feed].
func (f *Merged) Close() {
	f.merger.close()
	f.closeCatalogs()
}

func (f *Merged) closeCatalogs() {
	for _, catalog := range f.catalogs {
		catalog.Close()
	}
}

// KeepRecent implements [Feed].
func (f *Merged) KeepRecent(bytes int64) {
	f.registry.mu.Lock()
	defer f.registry.mu.Unlock()
	f.registry.recent = bytes
	f.registry.shareRecent()
}

// InMemory implements [Feed].
func (f *Merged) InMemory(from Cursor) bool {
	f.registry.mu.Lock()
	defer f.registry.mu.Unlock()
	for _, at := range f.registry.lanesAt(from.(*mergedCursor)) {
		if !at.member.InMemory(&at.position) {
			return false
		}
	}
	return true
}

// Reopen implements [Feed].
func (f *Merged) Reopen(from Cursor) (Feed, error) {
	at := from.(*mergedCursor)
	f.registry.mu.Lock()
	defer f.registry.mu.Unlock()
	changes, ok := f.registry.absences.since(at.lines + 1)
	if !ok {
		return nil, source.ErrGone
	}
	again := &Merged{options: f.options, registry: f.registry, cursor: at}
	again.merger = newMerger(at, nil, MergeOptions{})
	again.merger.changes = changes
	for _, lane := range f.registry.lanesAt(at) {
		again.merger.add(lane)
	}
	return again, nil
}

package feed

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"paygraph/engine"
	"paygraph/internal/source"
)

// A merger fills the blocks of a merged feed. Each of its lanes is ready, needed or absent.
type merger struct {
	options MergeOptions
	lanes   []*lane // in the order of their ids
	joined  int     // see [mergedCursor]
	ready   laneHeap
	needed  []*lane // no line can be chosen until each of them has one, or is absent
	lines   int64
	latest  engine.Time

	anchored bool // see [guard.Evidence]

	registry *registry // in which absences are recorded; nil when the past is read again
	changes  []change  // the absences to repeat, when it is

	grows       bool // more inputs may be found
	found       chan discovery
	wake        chan struct{}
	size        atomic.Int64 // of lanes, for their goroutines
	provisional bool         // see [Block.Provisional]
	changed     bool         // something has changed since a block said that the merge waits
	describedAt time.Time

	// Of the inputs that have retired.
	retiring    bool          // some still have their lanes
	retired     []InputStatus // the latest
	retiredDone int64         // bytes
}

// isReplay reports whether the merger reads the past again.
func (m *merger) isReplay() bool { return m.registry == nil }

// A discovery is inputs that have appeared, or why no more can be found.
type discovery struct {
	members []*member
	err     error
}

func newMerger(from *mergedCursor, r *registry, o MergeOptions) *merger {
	return &merger{
		options:  o,
		lines:    from.lines,
		latest:   from.latest,
		joined:   from.joined,
		registry: r,
		found:    make(chan discovery),
		wake:     make(chan struct{}, 1),
		changed:  true,
	}
}

// add adds a lane, which starts to read when it is first needed.
func (m *merger) add(at laneCursor) {
	l := &lane{input: at.member.Single, index: at.member.id, at: at, absenceRecorded: !m.isReplay()}
	m.lanes = append(m.lanes, l)
	m.needed = append(m.needed, l)
	m.joined = max(m.joined, l.index+1)
	m.size.Add(1)
}

// join adds an input that is new to the feed.
func (m *merger) join(input *member) {
	m.registry.join(input)
	m.add(laneCursor{member: input, position: *input.cursor})
}

// dropRetired removes the lanes of the inputs that have ended for good.
func (m *merger) dropRetired() {
	const shown = 100 // in a feed that may go on for years
	if !m.retiring || m.isReplay() {
		return
	}
	m.retiring = false
	m.lanes = slices.DeleteFunc(m.lanes, func(l *lane) bool {
		if l.retired {
			m.registry.retire(l.at.member, retirement{at: l.at.source, lines: m.lines})
			m.retired = append(m.retired, l.status())
			m.retiredDone += l.sourceStatus.Done
		}
		return l.retired
	})
	if m.grows {
		m.retired = m.retired[max(0, len(m.retired)-shown):]
	}
	m.size.Store(int64(max(1, len(m.lanes))))
}

func (m *merger) start(ctx context.Context, l *lane) error {
	input := l.input
	if m.isReplay() {
		var err error
		input, err = input.reopen(l.at.position)
		if err != nil {
			return err
		}
	}
	const ahead = 3
	l.blocks = make(chan *Block, ahead)
	l.free = newPool(ahead)
	l.lookahead = newLookahead(input, l.at.position, l.free, &m.anchored)
	go l.read(ctx, input, m)
	return nil
}

// close closes the inputs that are open and have no goroutine to do so.
func (m *merger) close() {
	for _, l := range m.lanes {
		if l.blocks == nil && !m.isReplay() {
			l.input.Close()
		}
	}
}

// wakeUp ends the merger's wait. Any goroutine may call it.
func (m *merger) wakeUp() {
	select {
	case m.wake <- struct{}{}:
	default: // it will look anyway
	}
}

func (m *merger) cursor() *mergedCursor {
	c := &mergedCursor{lines: m.lines, latest: m.latest, joined: m.joined, inputs: make([]laneCursor, len(m.lanes))}
	for i, l := range m.lanes {
		c.inputs[i] = l.at
	}
	return c
}

// fill waits until it has lines or news to put in a block.
func (m *merger) fill(ctx context.Context, b *Block) error {
	b.Restart(m.lines + 1)
	b.Status = source.Status{}
	for {
		if err := m.merge(ctx, b); err != nil {
			return err
		}
		idle := len(m.needed)+len(m.ready) == 0
		b.Last = idle && b.Len() == 0 && m.hasEnded()
		b.Waiting = idle && m.options.Follow || m.allStalled()
		if b.Len() > 0 || len(b.Events) > 0 || b.Last || b.Waiting && m.changed {
			m.finish(b)
			return nil
		}
		if err := m.wait(ctx, b); err != nil {
			return err
		}
	}
}

// hasEnded reports whether no line can come any more to a merger that is idle.
func (m *merger) hasEnded() bool {
	mayGoOn := func(l *lane) bool { return !l.ended }
	return !m.grows && (m.isReplay() || !slices.ContainsFunc(m.lanes, mayGoOn))
}

// merge adds lines to a block until that is full, or some lane has to be waited for.
func (m *merger) merge(ctx context.Context, b *Block) error {
	if err := m.readmit(b); err != nil {
		return err
	}
	for !b.isFull() {
		if len(m.changes) > 0 && m.changes[0].line <= m.lines+1 {
			m.repeatChanges()
		}
		if len(m.needed) > 0 {
			if err := m.supply(ctx, b); err != nil || len(m.needed) > 0 {
				return err
			}
		}
		if len(m.ready) == 0 {
			return nil
		}
		l := m.ready[0]
		if l.block.Last && !m.provisional && l.mayGrow() {
			if b.Len() > 0 {
				return nil
			}
			m.provisional = true
		}
		l.moveTo(&b.Batch)
		m.lines++
		m.latest = max(m.latest, l.next)
		l.peekNext()
		if l.hasLine() {
			m.ready.sink()
		} else {
			m.ready.pop()
			m.needed = append(m.needed, l)
		}
	}
	return nil
}

// readmit takes in the inputs that have appeared, and the absent ones that have spoken.
func (m *merger) readmit(b *Block) error {
	select {
	case d := <-m.found:
		if err := m.welcome(d, b); err != nil {
			return err
		}
	default:
	}
	for _, l := range m.lanes {
		if m.isReplay() || !l.absent || len(l.blocks) == 0 && !l.inDoubt() {
			continue
		}
		m.changed = m.changed || len(l.blocks) > 0
		if err := m.receive(l, b); err != nil {
			return err
		}
		if l.hasLine() {
			m.admit(l)
		}
	}
	return nil
}

// receive gets a lane its next line, if that has come. The news goes into a block.
func (m *merger) receive(l *lane, b *Block) error {
	err := l.receive(&b.Status, m.size.Load())
	m.retiring = m.retiring || l.retired
	return err
}

func (m *merger) welcome(d discovery, b *Block) error {
	for _, input := range d.members {
		m.join(input)
		b.Events = append(b.Events, "reading the new input "+input.input.Name())
	}
	return d.err
}

// supply gets a line from each needed lane that has one.
// It goes on without those that have ended, or were waited for long enough.
func (m *merger) supply(ctx context.Context, b *Block) error {
	for _, l := range m.needed {
		if l.blocks == nil {
			if err := m.start(ctx, l); err != nil {
				return err
			}
		}
		m.changed = m.changed || len(l.blocks) > 0
		if err := m.receive(l, b); err != nil {
			return err
		}
		if l.hasLine() {
			m.admit(l)
		} else if l.ended {
			m.passOver(l)
		}
	}
	now := time.Now()
	m.needed = slices.DeleteFunc(m.needed, func(l *lane) bool {
		due, isWaitedFor := m.deadline(l)
		isSilent := l.block == nil && !l.absent && len(l.blocks) == 0
		if isWaitedFor && isSilent && !now.Before(due) {
			l.passed++
			m.passOver(l)
		}
		return l.hasLine() || l.absent
	})
	return nil
}

// deadline returns when the wait for a lane runs out, if one is running. It counts from the lane's last line, or from
// when the line that waits was read if that is later. So waits for several lanes do not add up.
func (m *merger) deadline(l *lane) (time.Time, bool) {
	if l.inDoubt() {
		return l.lookahead.deadline()
	}
	since := l.quietSince.Load()
	if l.absent || l.hasLine() || since == nil || len(m.ready) == 0 || !m.options.Follow {
		return time.Time{}, false
	}
	if arrived := m.ready[0].block.arrived; arrived.After(*since) {
		since = &arrived
	}
	return since.Add(m.options.MaxWait), true
}

// allStalled reports whether lanes are needed, and none of them has a line on its way.
func (m *merger) allStalled() bool {
	isReading := func(l *lane) bool { return !l.stalled() }
	return m.options.Follow && len(m.needed) > 0 && !slices.ContainsFunc(m.needed, isReading)
}

// wait returns when a lane has news, an input has appeared, or a wait has run out.
func (m *merger) wait(ctx context.Context, b *Block) error {
	var soonest time.Time
	for _, l := range m.lanes {
		if due, ok := m.deadline(l); ok && (soonest.IsZero() || due.Before(soonest)) {
			soonest = due
		}
	}
	var timeout <-chan time.Time
	if !soonest.IsZero() {
		timeout = time.After(time.Until(soonest))
	}
	select {
	case <-m.wake:
	case <-timeout:
	case d := <-m.found:
		return m.welcome(d, b)
	case <-ctx.Done():
	}
	return ctx.Err()
}

// admit makes a lane that has a line ready.
func (m *merger) admit(l *lane) {
	m.ready.push(l)
	l.absent = false
	if !l.absenceRecorded {
		return
	}
	l.absenceRecorded = false
	m.registry.mu.Lock()
	defer m.registry.mu.Unlock()
	m.registry.absences.end(l.index, m.lines+1, l.next <= m.latest)
}

// passOver goes on without a lane.
func (m *merger) passOver(l *lane) {
	l.absent = true
	m.changed = true
	if !m.isReplay() {
		m.registry.mu.Lock()
		defer m.registry.mu.Unlock()
		m.registry.absences.begin(l.index, m.lines+1)
		l.absenceRecorded = true
	}
}

// repeatChanges makes the same lanes absent from the next line as when it was first merged.
func (m *merger) repeatChanges() {
	for len(m.changes) > 0 && m.changes[0].line <= m.lines+1 {
		next := m.changes[0]
		m.changes = m.changes[1:]
		byID := func(l *lane, id int) int { return cmp.Compare(l.index, id) }
		if i, found := slices.BinarySearchFunc(m.lanes, next.input, byID); found { // or else it had retired
			m.lanes[i].absent = next.leaves
		}
	}
	m.ready = m.ready[:0]
	m.needed = slices.DeleteFunc(slices.Clone(m.lanes), func(l *lane) bool { return l.absent })
}

// held returns the lines that wait for quiet lanes, once the lanes have stopped.
func (m *merger) held() (blocks []*Block) {
	m.options.MaxWait = 0
	for _, l := range m.lanes {
		l.lookahead.stopped = true
	}
	if slices.ContainsFunc(m.lanes, func(l *lane) bool { return l.blocks == nil }) {
		return nil
	}
	for {
		b := newBlock()
		b.Restart(m.lines + 1)
		if err := m.merge(context.Background(), b); err != nil || b.Len() == 0 {
			return blocks
		}
		m.finish(b)
		b.decoded <- nil
		blocks = append(blocks, b)
	}
}

package feed

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/batch"
)

// A payment dated 2066 would stay at the head of its input until the others reach 2066, and hold back all the lines
// behind it. So under [MergeOptions.MaxSkew], a payment that jumps ahead is checked against the lines that follow it
// in its input. If they go back again its date is wrong, and it comes at once, for the engine to ignore. If not, the
// input had a real gap.

// witnesses is how many of the following lines are checked. The engine, too, ignores up to two wrong dates in a row.
const witnesses = 2

// jumps reports whether a lane's next line is a payment too far ahead of the one before it.
func (m *merger) jumps(l *lane) bool {
	skew := m.options.MaxSkew
	return skew > 0 && l.next != notAPayment && l.at.previous != batch.NoTime && l.next-l.at.previous > skew
}

// checkDate puts a lane's next line first if its date is wrong, and sets the lane in doubt if that cannot be told yet.
func (m *merger) checkDate(l *lane, b *Block) error {
	l.inDoubt = false
	if l.block == nil || !m.jumps(l) || l.next-m.latest <= m.options.MaxSkew {
		return nil
	}
	goesBack := func(t engine.Time) bool { return t != notAPayment && l.next-t > m.options.MaxSkew }
	for {
		following, ends := l.following()
		switch {
		case slices.ContainsFunc(following, goesBack):
			l.next = notAPayment
			return nil
		case len(following) == witnesses || ends:
			return nil
		case len(l.blocks) == 0:
			l.inDoubt = true
			return nil
		}
		if err := l.readAhead(&b.Status); err != nil {
			return err
		}
	}
}

// following returns the times of the witnesses that have come, and reports whether the input ends after them.
func (l *lane) following() (found []engine.Time, ends bool) {
	from := l.row() + 1
	for _, b := range append([]*Block{l.block}, l.ahead...) {
		for row := from; row < b.Len() && len(found) < witnesses; row++ {
			found = append(found, timeOf(b, row))
		}
		from, ends = 0, b.Last
	}
	return found, ends
}

package kafka

import (
	"fmt"
	"time"

	"paygraph/internal/text"
)

// heldTooLong is how long a transaction may be open before it is reported. Most last a moment.
const heldTooLong = 3 * time.Second

// noteEnds takes in where the committed records end, and where all do.
func (r *reader) noteEnds(stable, written int64) {
	if r.held == 0 || stable != r.stable {
		r.heldSince = time.Now()
	}
	r.stable = stable
	if !r.follows() {
		return
	}
	r.held = max(0, written-stable)
	if r.held > 0 && !r.heldSince.IsZero() && time.Since(r.heldSince) > heldTooLong {
		r.heldSince = time.Time{}
		r.warn("%s; they are read when it ends", r.describeHeld(stable))
	}
}

// reportHeldAtEnd says what a run that does not follow has left unread.
func (r *reader) reportHeldAtEnd() {
	if !r.rereads && r.held != r.heldAtStart {
		r.held = r.heldAtStart
		r.warn("%s; this run ends before them", r.describeHeld(r.end))
	}
}

func (r *reader) describeHeld(from int64) string {
	return fmt.Sprintf("an open transaction at offset %s has held back %s of %s",
		text.Number(from), text.Count(r.held, "record"), r.Name())
}

package kafka

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"paygraph/internal/source"
	"paygraph/internal/text"
)

// A reader gives the records of a partition as lines.
type reader struct {
	*partition
	conn    *connection // nil once it is closed
	rereads bool        // it reads the past, so a gap is an error and not a warning
	at      cursor
	status  source.Status

	leader    *leader // nil until the partition is located
	page      page    // fetched, and not read yet
	fetchSize int32
	checkedTo int64 // see [reader.checkPast]

	// As last heard.
	stable    int64     // the offset after the last committed record
	held      int64     // offsets after that, which an open transaction holds back
	heldSince time.Time // since when that transaction has; zero once it was reported

	lines        int64     // that were read
	atEnd        bool      // the last read gave nothing
	failingSince time.Time // zero while fetching works
}

func (r *reader) Read(ctx context.Context, p []byte) (source.Read, error) {
	told := r.status
	var read source.Read
	for r.page.isEmpty() {
		if r.at.Offset >= r.stop() && r.leader != nil {
			r.reportHeldAtEnd()
			return r.withStatus(read), io.EOF
		}
		if r.atEnd {
			r.conn.await(ctx, r.number, r.stable)
		}
		before := r.at.Offset
		if err := r.refill(ctx); err != nil {
			return r.withStatus(read), err
		}
		if !r.page.isEmpty() {
			break
		}
		hasUpdate := len(r.status.Events) > 0 || r.status.Missing != told.Missing ||
			r.status.Unreachable != told.Unreachable
		caughtUp := r.follows() && r.at.Offset >= r.stable
		changed := !r.atEnd || r.at.Offset != before || r.lag() != told.Lag
		r.atEnd = caughtUp && r.leader != nil
		if hasUpdate || caughtUp && changed {
			return r.withStatus(read), nil
		}
	}
	r.atEnd = false
	read = r.page.copyTo(p, &r.at)
	r.status.Done += int64(read.N)
	r.lines += int64(len(read.Offsets))
	return r.withStatus(read), nil
}

func (r *reader) follows() bool { return r.topic.options.Follow && !r.rereads }

// stop returns the offset at which reading ends.
func (r *reader) stop() int64 {
	switch {
	case r.rereads:
		return r.stable
	case r.follows():
		return math.MaxInt64
	}
	return r.end
}

// unread returns how many offsets could be read now.
func (r *reader) unread() int64 {
	if r.stable == math.MaxInt64 {
		return 0
	}
	return max(0, min(r.stable, r.stop())-r.at.Offset)
}

func (r *reader) lag() int64 { return r.unread() + r.held }

// withStatus adds the status to a read.
func (r *reader) withStatus(read source.Read) source.Read {
	if !r.rereads {
		r.past.note(r.at)
	}
	r.status.Lag = r.lag()
	r.status.Held = r.held
	bytesPerLine := max(1, r.status.Done/max(1, r.lines))
	r.status.Behind = r.unread() * bytesPerLine
	read.Status = r.status
	r.status = r.status.WithoutEvents()
	return read
}

func (r *reader) warn(format string, args ...any) {
	r.status.Events = append(r.status.Events, "warning: "+fmt.Sprintf(format, args...))
}

// A broker is said to be away after so long, since a leader that moves is away for a moment too.
const (
	awayAfter  = time.Second
	retryEvery = 250 * time.Millisecond
)

// refill fetches once. A failure that may pass is no error: it waits a little,
// and puts the failure in the status if it has lasted.
func (r *reader) refill(ctx context.Context) error {
	began := time.Now()
	from := r.at
	err := r.fetch(ctx)
	if err == nil && r.rereads {
		err = r.checkPast(ctx, from)
	}
	r.status.Missing = errors.Is(err, errNoTopic)
	if err == nil || r.status.Missing {
		r.failingSince = time.Time{}
		r.status.Unreachable = ""
	} else if r.failingSince.IsZero() {
		r.failingSince = began
	}
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, source.ErrGone):
		return err
	case r.status.Missing && r.rereads:
		return r.gone("the topic was deleted")
	case r.status.Missing && !r.follows() && r.at.Offset >= r.end:
		return io.EOF // the topic was made again with fewer partitions
	case r.status.Missing && !r.follows():
		return r.topic.explain(errors.New("the topic was deleted"))
	case isFinal(err), r.rereads, !r.follows() && time.Since(r.failingSince) > r.topic.options.Patience:
		return r.topic.explain(err)
	case r.status.Missing:
		r.noteEnds(r.at.Offset, r.at.Offset)
	case time.Since(r.failingSince) > awayAfter && r.status.Unreachable == "":
		r.status.Unreachable = r.topic.explain(err).Error()
	}
	r.leader = nil
	select {
	case <-time.After(retryEvery):
	case <-ctx.Done():
	}
	return ctx.Err()
}

func (r *reader) Cursor() source.Cursor { return text.JSON(r.at, "") }

func (r *reader) Close() {
	if r.conn != nil {
		r.conn = nil
		r.topic.disconnect()
	}
}

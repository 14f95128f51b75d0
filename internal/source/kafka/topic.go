// Package kafka is the source for a topic. Each partition is an input, and each committed record's value a line.
//
// It joins no consumer group and commits nothing: the offsets are in the run's own state, beside the graph that they
// led to.
package kafka

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"paygraph/internal/source"
)

// A Topic is the catalog of a topic's partitions.
type Topic struct {
	address Address
	options Options
	dial    []kgo.Opt

	partitions map[int32]*partition
	size       atomic.Int64 // of partitions, for their readers
	listed     bool
	closed     bool

	mu    sync.Mutex  // guards the rest
	conn  *connection // nil while it has no users
	users int         // the catalog until it is closed, and each open reader
}

// NewTopic returns the catalog of a topic. It does not reach the cluster yet.
func NewTopic(a Address, o Options) (*Topic, error) {
	dial, err := o.clientOptions(a.Brokers)
	if err != nil {
		return nil, err
	}
	t := &Topic{address: a, options: o, dial: dial, partitions: map[int32]*partition{}}
	_, err = t.connect()
	return t, err
}

// connect returns the shared connection, for use until a call of disconnect.
func (t *Topic) connect() (*connection, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.users == 0 {
		conn, err := newConnection(t.address.Topic, t.dial)
		if err != nil {
			return nil, err
		}
		t.conn = conn
	}
	t.users++
	return t.conn, nil
}

func (t *Topic) disconnect() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.users--
	if t.users == 0 {
		t.conn.client.Close()
		t.conn = nil
	}
}

// Grows implements [source.Catalog].
func (t *Topic) Grows() bool { return t.options.Follow }

// Close implements [source.Catalog].
func (t *Topic) Close() {
	if !t.closed {
		t.closed = true
		t.disconnect()
	}
}

func (t *Topic) add(number int32, start cursor) *partition {
	p := &partition{topic: t, number: number, start: start}
	t.partitions[number] = p
	t.size.Store(int64(len(t.partitions)))
	return p
}

// Known implements [source.Catalog].
func (t *Topic) Known(name string, _ source.Cursor) source.Input {
	// The name is one that a partition gave.
	number, _ := strconv.ParseInt(name[strings.LastIndexByte(name, '/')+1:], 10, 32)
	return t.add(int32(number), cursor{Epoch: unknown})
}

// More implements [source.Catalog]. Only its first call fails: later the partitions tell of a broker that is away.
func (t *Topic) More(ctx context.Context) ([]source.Input, error) {
	first := !t.listed
	t.listed = true
	inputs, err := t.more(ctx, first)
	switch {
	case err == nil, !first, errors.Is(err, errNoTopic) && t.options.Follow:
		return inputs, nil
	case errors.Is(err, errNoTopic):
		//nolint:staticcheck // a proper name
		return nil, fmt.Errorf("Kafka at %s has no topic %s", t.brokers(), t.address.Topic)
	}
	return nil, t.explain(err)
}

func (t *Topic) more(ctx context.Context, first bool) (inputs []source.Input, err error) {
	layout, err := t.conn.layout(ctx)
	if err != nil {
		return nil, err
	}
	var all, added []int32
	for _, p := range layout.Partitions {
		all = append(all, p.Partition)
		if t.partitions[p.Partition] == nil {
			added = append(added, p.Partition)
		}
	}
	slices.Sort(added)

	// In this order, a record that is committed between the two is not taken for one that is held back.
	var written, ends map[int32]int64
	if first {
		written, err = t.conn.offsets(ctx, all, Latest, readUncommitted)
		if err != nil {
			return nil, err
		}
		ends, err = t.conn.offsets(ctx, all, Latest, readCommitted)
		if err != nil {
			return nil, err
		}
	}
	// --from is for a run's first sight of the topic. All that a later partition holds is newer than that.
	from := Earliest
	if first && len(t.partitions) == 0 {
		from = t.options.From
	}
	starts, err := t.conn.offsets(ctx, added, from, readCommitted)
	if err != nil {
		return nil, err
	}
	for _, number := range added {
		if starts[number] < 0 { // no record is as new as the time
			starts[number] = ends[number]
		}
		inputs = append(inputs, t.add(number, cursor{Topic: idOf(layout), Offset: starts[number], Epoch: unknown}))
	}
	for number, end := range ends {
		t.partitions[number].end = end
		t.partitions[number].heldAtStart = max(0, written[number]-end)
	}
	return inputs, nil
}

func (t *Topic) brokers() string { return strings.Join(t.address.Brokers, ",") }

// isFinal reports whether trying again cannot help.
func isFinal(err error) bool {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, tooLarge := errors.AsType[*kgo.ErrDecompressTooLarge](err)
	return untrusted || tooLarge ||
		errors.Is(err, kerr.SaslAuthenticationFailed) ||
		errors.Is(err, kerr.TopicAuthorizationFailed) ||
		errors.Is(err, kerr.CorruptMessage)
}

// explain words a failure to read the topic, with the way out if there is one.
func (t *Topic) explain(err error) error {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, hungUp := errors.AsType[*kgo.ErrFirstReadEOF](err)
	hungUp = hungUp || errors.Is(err, io.EOF)
	switch {
	case errors.Is(err, context.Canceled):
		return err
	case errors.Is(err, kerr.SaslAuthenticationFailed):
		err = fmt.Errorf("it refused the password of %s", t.options.User)
	case errors.Is(err, kerr.TopicAuthorizationFailed):
		err = errors.New("this user may not read the topic")
	case untrusted:
		err = fmt.Errorf("%w; --kafka-ca names the authority to trust", err)
	case hungUp && t.options.SASL != "":
		err = errors.New("it hung up; check the password, --kafka-sasl and --kafka-tls")
	case hungUp:
		err = errors.New("it hung up; it may need --kafka-tls or --kafka-sasl")
	}
	return fmt.Errorf("cannot read %s from Kafka at %s: %w", t.address.Topic, t.brokers(), err)
}

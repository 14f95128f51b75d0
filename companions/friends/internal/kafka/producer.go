package kafka

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"friends/internal/ingest"
	"friends/internal/wire"
)

// producerBatchBytes is well below partitionFetchBytes, since a broker cannot split a batch.
const producerBatchBytes = 64 << 10

// A Producer is an ingest.Sink that publishes meetings, and the ingest.DeadLetters beside it.
type Producer struct {
	client *kgo.Client
	topic  Topic
	log    *slog.Logger
}

// NewProducer returns a producer for topics that exist.
func NewProducer(topic Topic, log *slog.Logger) (*Producer, error) {
	client, err := topic.client(
		kgo.ProducerBatchMaxBytes(producerBatchBytes),
		kgo.RecordDeliveryTimeout(time.Minute),
		kgo.UnknownTopicRetries(-1),  // A new topic takes a moment to reach every broker.
		kgo.DisableIdempotentWrite(), // A repeat is harmless, and an idempotent write cannot be cancelled.
	)
	if err != nil {
		return nil, err
	}
	return &Producer{client, topic, log}, nil
}

func (p *Producer) admin() *kadm.Client { return kadm.NewClient(p.client) }

// Close closes the connections.
func (p *Producer) Close() error {
	p.client.Close()
	return nil
}

// Write implements ingest.Sink. It accepts every valid meeting: the processors see who is friends.
func (p *Producer) Write(ctx context.Context, b ingest.Batch) (ingest.Outcome, error) {
	records := make([]*kgo.Record, len(b.Entries))
	for i, e := range b.Entries {
		// This key gives each pair one processor. That saves work, but no answer depends on it.
		pair := fmt.Appendf(nil, "%d:%d", min(e.User1, e.User2), max(e.User1, e.User2))
		records[i] = &kgo.Record{Topic: p.topic.Name, Key: pair, Value: wire.EncodeMeeting(e.Meeting)}
	}
	if err := p.client.ProduceSync(ctx, records...).FirstErr(); err != nil {
		return ingest.Outcome{}, fmt.Errorf("publish meetings: %w", err)
	}
	if err := p.SetAside(ctx, b.Rejects); err != nil {
		return ingest.Outcome{}, err
	}
	return ingest.Outcome{Accepted: len(b.Entries), SetAside: b.Rejects}, nil
}

// HasMeetings reports whether the topic holds any record.
func (p *Producer) HasMeetings(ctx context.Context) (bool, error) {
	ends, err := p.filledEnds(ctx, p.topic.Name)
	return len(ends) > 0, err
}

// filledEnds returns the end offset of each partition of a topic that holds records.
func (p *Producer) filledEnds(ctx context.Context, topic string) (map[int32]int64, error) {
	admin := p.admin()
	starts, err := listed(admin.ListStartOffsets(ctx, topic))
	if err != nil {
		return nil, fmt.Errorf("find the start of %s: %w", topic, err)
	}
	ends, err := listed(admin.ListEndOffsets(ctx, topic))
	if err != nil {
		return nil, fmt.Errorf("find the end of %s: %w", topic, err)
	}
	filled := make(map[int32]int64)
	for partition, end := range ends[topic] {
		if end.Offset > starts[topic][partition].Offset {
			filled[partition] = end.Offset
		}
	}
	return filled, nil
}

// listed counts the failure of any partition as that of the whole request.
func listed(offsets kadm.ListedOffsets, err error) (kadm.ListedOffsets, error) {
	if err != nil {
		return nil, err
	}
	return offsets, offsets.Error()
}

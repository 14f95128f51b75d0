package kafka

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"friends/internal/ingest"
	"friends/internal/rules"
	"friends/internal/wire"
)

const (
	// longestDeadLetter keeps an oversized record from being refused again, and blocking its partition.
	longestDeadLetter = 32 << 10
	// fetchTimeout is the longest wait for dead letters that are known to be there.
	fetchTimeout = time.Minute

	reasonHeader = "reason"
)

// SetAside implements ingest.DeadLetters.
func (p *Producer) SetAside(ctx context.Context, rejects []ingest.Reject) error {
	records := make([]*kgo.Record, len(rejects))
	for i, r := range rejects {
		records[i] = &kgo.Record{
			Topic: p.topic.DeadLetters(),
			Key:   []byte(r.Source),
			Value: r.Record[:min(len(r.Record), longestDeadLetter)],
			Headers: []kgo.RecordHeader{
				{Key: reasonHeader, Value: []byte(r.Reason)},
				{Key: "detail", Value: []byte(r.Detail)},
				{Key: "length", Value: []byte(strconv.Itoa(len(r.Record)))},
			},
		}
	}
	if err := p.client.ProduceSync(ctx, records...).FirstErr(); err != nil {
		// Someone may have cleared the dead letters by deleting their topic. The next try gets a new one.
		p.client.PurgeTopicsFromClient(p.topic.DeadLetters())
		recreated := ensure(ctx, p.admin(), p.topic.DeadLetters(), 1, p.log)
		return fmt.Errorf("publish dead letters: %w", errors.Join(err, recreated))
	}
	return nil
}

// OfUnknownUsers implements ingest.DeadLetters. It stops at what was the topic's end when it began.
func (p *Producer) OfUnknownUsers(ctx context.Context, size int) iter.Seq2[[]ingest.Entry, error] {
	return func(yield func([]ingest.Entry, error) bool) {
		ends, err := p.filledEnds(ctx, p.topic.DeadLetters())
		if err != nil {
			yield(nil, err)
			return
		}
		reader, err := p.topic.client(kgo.ConsumeTopics(p.topic.DeadLetters()), kgo.KeepControlRecords())
		if err != nil {
			yield(nil, err)
			return
		}
		defer reader.Close()

		for len(ends) > 0 {
			limited, cancel := context.WithTimeout(ctx, fetchTimeout)
			fetches := reader.PollRecords(limited, size)
			cancel()
			if err := fetches.Err(); err != nil {
				yield(nil, fmt.Errorf("read dead letters: %w", err))
				return
			}
			var entries []ingest.Entry
			for r := range fetches.RecordsAll() {
				if r.Offset+1 >= ends[r.Partition] {
					delete(ends, r.Partition)
				}
				if entry, ok := ofUnknownUser(r); ok {
					entries = append(entries, entry)
				}
			}
			if !yield(entries, nil) {
				return
			}
		}
	}
}

// ofUnknownUser returns the meeting in a dead letter, if all that was wrong with it was an unknown user.
func ofUnknownUser(r *kgo.Record) (ingest.Entry, bool) {
	meeting, invalid := wire.DecodeMeeting(r.Value)
	unknown := slices.ContainsFunc(r.Headers, func(h kgo.RecordHeader) bool {
		return h.Key == reasonHeader && rules.Reason(h.Value) == rules.UnknownUser
	})
	origin := ingest.Origin{Source: string(r.Key), Record: r.Value}
	return ingest.Entry{Origin: origin, Meeting: meeting}, unknown && invalid == nil
}

// Discard implements ingest.DeadLetters. Kafka cannot delete single records, so they stay.
func (p *Producer) Discard(context.Context, []ingest.Entry) error { return nil }

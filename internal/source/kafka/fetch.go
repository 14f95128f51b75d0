package kafka

import (
	"context"
	"encoding/binary"
	"errors"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// A reader sends its own fetch requests, and leaves their parsing to the library. The library's consumer cannot serve a
// merge, which needs the next record of every partition at once:
//
//   - It unpacks all that it fetches, and that is at least a batch. So its memory grows with the number of partitions.
//   - It tells only of records. When the last ones were compacted away, it never says that the end has been reached.

const (
	// topicBudget is about how much text of a topic is in memory at a time. Each partition has its share.
	topicBudget = 64 << 20
	minPage     = 16 << 10
	maxPage     = 1 << 20

	// minFetch is what a reader asks for until it knows how well its records are compressed.
	minFetch = 16 << 10
)

// fetch gets the page at the cursor, which is empty if no record is there. The broker does not wait for one.
func (r *reader) fetch(ctx context.Context) error {
	if r.leader == nil {
		if err := r.locate(ctx); err != nil {
			return err
		}
	}
	// Until it is a page, a whole batch is in memory.
	select {
	case r.conn.fetching <- struct{}{}:
		defer func() { <-r.conn.fetching }()
	case <-ctx.Done():
		return ctx.Err()
	}
	answer, err := r.request(ctx)
	if errors.Is(err, kerr.OffsetOutOfRange) {
		return r.moveIntoRange(ctx)
	}
	if err != nil {
		return err
	}
	r.noteEnds(answer.LastStableOffset, answer.HighWatermark)
	return r.unpack(answer)
}

func (r *reader) request(ctx context.Context) (*kmsg.FetchResponseTopicPartition, error) {
	wanted := kmsg.NewFetchRequestTopicPartition()
	wanted.Partition = r.number
	wanted.FetchOffset = r.at.Offset
	wanted.PartitionMaxBytes = r.fetchSize
	wanted.CurrentLeaderEpoch = r.leader.epoch // so that a new leader refuses, and its log is checked first
	request := kmsg.NewPtrFetchRequest()
	request.IsolationLevel = readCommitted
	request.Topics = []kmsg.FetchRequestTopic{{
		Topic:      r.topic.address.Topic,
		TopicID:    r.leader.topicID,
		Partitions: []kmsg.FetchRequestTopicPartition{wanted},
	}}
	response, err := request.RequestWith(ctx, r.leader)
	switch {
	case err != nil:
		return nil, err
	case response.ErrorCode != 0:
		return nil, kerr.ErrorForCode(response.ErrorCode)
	case len(response.Topics) != 1 || len(response.Topics[0].Partitions) != 1:
		return nil, errNoAnswer
	}
	answer := &response.Topics[0].Partitions[0]
	return answer, kerr.ErrorForCode(answer.ErrorCode)
}

var errNoAnswer = errors.New("the broker's answer lacks the partition")

// unpack makes a page of the first records in an answer. The others will be fetched again.
func (r *reader) unpack(answer *kmsg.FetchResponseTopicPartition) error {
	size := min(maxPage, max(minPage, topicBudget/int(r.topic.size.Load())))
	batches := &limitedDecompressor{room: size}
	options := kgo.ProcessFetchPartitionOpts{Offset: r.at.Offset, IsolationLevel: kgo.ReadCommitted()}
	got, next := kgo.ProcessFetchPartition(options, answer, batches, nil)
	if got.Err != nil && !errors.Is(got.Err, errEnough) {
		return got.Err
	}
	// The next fetch asks for as much as filled this page, or for more if that was not full.
	if batches.room <= 0 {
		r.fetchSize = int32(min(size, max(minFetch, batches.packed)))
	} else {
		r.fetchSize = min(int32(size), 2*r.fetchSize)
	}

	next = min(next, max(r.at.Offset, r.stop()))
	r.page = newPage(got.Records, size, next)
	r.page.nextEpoch = r.at.Epoch
	if r.page.next > r.at.Offset {
		r.page.nextEpoch = epochBefore(r.page.next, answer.RecordBatches)
	}
	if r.page.isEmpty() {
		r.at.moveTo(r.page.next, r.page.nextEpoch)
	}
	return nil
}

// A limitedDecompressor unpacks batches until they have filled some room. A fetch's own limit counts compressed bytes.
type limitedDecompressor struct {
	room   int // that is left, in unpacked bytes
	packed int // the compressed size of the batches so far
}

var (
	decompressor = kgo.DefaultDecompressor()
	errEnough    = errors.New("enough was unpacked")
)

func (d *limitedDecompressor) Decompress(batch []byte, codec kgo.CompressionCodecType) ([]byte, error) {
	if d.room <= 0 {
		return nil, errEnough
	}
	records, err := decompressor.Decompress(batch, codec)
	d.room -= len(records)
	d.packed += len(batch)
	return records, err
}

// epochBefore returns the leader epoch of the last of some batches that starts before an offset.
// That batch may have no record that could tell: it may be aborted, or emptied by compaction.
func epochBefore(offset int64, batches []byte) int32 {
	// A batch starts with its first offset, the length of the rest, its epoch and its format.
	const lengthAt, epochAt, formatAt, formatWithEpochs = 8, 12, 16, 2
	epoch := int32(unknown)
	for len(batches) > formatAt && int64(binary.BigEndian.Uint64(batches)) < offset {
		epoch = unknown
		if batches[formatAt] == formatWithEpochs {
			epoch = int32(binary.BigEndian.Uint32(batches[epochAt:]))
		}
		size := epochAt + int64(binary.BigEndian.Uint32(batches[lengthAt:]))
		batches = batches[min(size, int64(len(batches))):]
	}
	return epoch
}

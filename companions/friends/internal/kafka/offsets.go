package kafka

import (
	"context"
	"strings"
	"sync"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// stampPrefix begins the metadata of each of our commits. The topic's id follows it.
const stampPrefix = "topic "

// An offsetGuard keeps a consumer from skipping records unnoticed, which can happen in two ways:
//
//   - Kafka has deleted records that the group has not read. The guard reports them.
//   - A late commit for a deleted topic counts for the new one of that name. So each commit is stamped
//     with the topic's id, and one with another stamp is ignored.
type offsetGuard struct {
	topic string
	stamp string
	lost  func(partition int32, first, end int64)

	mu   sync.Mutex
	next map[int32]int64 // the offset that each partition should give next
}

func newOffsetGuard(topic string, id kadm.TopicID, lost func(partition int32, first, end int64)) *offsetGuard {
	return &offsetGuard{topic: topic, stamp: stampPrefix + id.String(), lost: lost, next: make(map[int32]int64)}
}

// options fit the guard into a client.
func (g *offsetGuard) options() []kgo.Opt {
	return []kgo.Opt{
		kgo.WithContext(kgo.PreCommitFnContext(context.Background(), g.stampCommit)),
		kgo.OnOffsetsFetched(g.checkCommits),
		kgo.AdjustFetchOffsetsFn(g.dropVoidCommits),
	}
}

func (g *offsetGuard) stampCommit(request *kmsg.OffsetCommitRequest) error {
	for _, topic := range request.Topics {
		for i := range topic.Partitions {
			topic.Partitions[i].Metadata = &g.stamp
		}
	}
	return nil
}

// checkCommits compares the commits of newly assigned partitions with the oldest records that they still have.
func (g *offsetGuard) checkCommits(ctx context.Context, client *kgo.Client, commits *kmsg.OffsetFetchResponse) error {
	starts, err := kadm.NewClient(client).ListStartOffsets(ctx, g.topic)
	if err != nil && ctx.Err() != nil {
		return err
	}
	// After any other failure, advance finds the loss with the partition's first record.

	g.mu.Lock()
	defer g.mu.Unlock()
	for _, topic := range commits.Topics {
		for _, commit := range topic.Partitions {
			g.next[commit.Partition] = max(commit.Offset, 0) // It is -1 if there is no commit.
			if g.isForAnotherTopic(commit.Metadata) {
				g.next[commit.Partition] = 0
			}
			if start, listed := starts.Lookup(g.topic, commit.Partition); listed && start.Err == nil {
				g.skipTo(commit.Partition, start.Offset)
			}
		}
	}
	return nil
}

func (g *offsetGuard) isForAnotherTopic(metadata *string) bool {
	return metadata != nil && strings.HasPrefix(*metadata, stampPrefix) && *metadata != g.stamp
}

// assignment has an offset for each partition of each topic.
type assignment = map[string]map[int32]kgo.Offset

// dropVoidCommits has each newly assigned partition begin where checkCommits decided.
func (g *offsetGuard) dropVoidCommits(_ context.Context, offsets assignment) (assignment, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for partition, offset := range offsets[g.topic] {
		if offset.EpochOffset().Offset > g.next[partition] {
			offsets[g.topic][partition] = kgo.NewOffset().AtStart()
		}
	}
	return offsets, nil
}

// advance notes what was fetched, and finds records that were deleted while the consumer lagged.
func (g *offsetGuard) advance(fetches kgo.Fetches) {
	g.mu.Lock()
	defer g.mu.Unlock()
	fetches.EachPartition(func(p kgo.FetchTopicPartition) {
		if len(p.Records) == 0 {
			return
		}
		// A gap alone is no loss, since an aborted transaction leaves one.
		g.skipTo(p.Partition, min(p.LogStartOffset, p.Records[0].Offset))
		g.next[p.Partition] = p.Records[len(p.Records)-1].Offset + 1
	})
}

// skipTo reports any unread offsets before the oldest that a partition has. The caller holds the lock.
func (g *offsetGuard) skipTo(partition int32, oldest int64) {
	if oldest > g.next[partition] {
		g.lost(partition, g.next[partition], oldest)
		g.next[partition] = oldest
	}
}

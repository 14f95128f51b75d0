package kafka

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"golang.org/x/sync/errgroup"

	"friends/internal/ingest"
	"friends/internal/retry"
	"friends/internal/wire"
)

const (
	// partitionFetchBytes is small, so that a batch of a backlog takes a little from every partition.
	// It then spans a short time, and touches few of each user's buckets.
	partitionFetchBytes = 192 << 10
	// watchInterval is how often a consumer checks that its topic is still the same one.
	watchInterval = 2 * time.Second
)

var errTopicDeleted = errors.New("the topic was deleted")

// A Member says how to take part in a consumer group.
type Member struct {
	Group string
	// Instance, if set, is a name that is unique in the group and survives a restart. The member
	// then gets its partitions back without waiting for its old session to time out.
	Instance  string
	BatchSize int
}

// A Handler is told what a Consumer finds.
type Handler interface {
	// Handle gets one batch at a time.
	Handle(ctx context.Context, b ingest.Batch) error
	// Lost gets the offsets, from first up to but not including end, that Kafka deleted before the
	// group had read them. It may be called while Handle runs.
	Lost(partition int32, first, end int64)
}

// A Consumer reads the meetings on a topic, as a member of a group.
type Consumer struct {
	Topic   Topic
	Member  Member
	Handler Handler
	Log     *slog.Logger
}

// Run ensures the topics, and consumes until ctx ends or the handler fails. A batch's offsets are committed
// only after it has been handled, so a crash repeats meetings and never loses one. If the topic is
// deleted, Run waits for a new one of that name, and reads it from its start.
func (c Consumer) Run(ctx context.Context) error {
	admin, err := c.Topic.admin()
	if err != nil {
		return err
	}
	defer admin.Close()
	for {
		err := retry.Until(ctx,
			func() error { return c.Topic.Ensure(ctx, c.Log) },
			func(err error) { c.Log.Warn("waiting for Kafka", "error", err) })
		if err != nil {
			return err
		}
		id, err := c.awaitTopic(ctx, admin)
		if err != nil {
			return err
		}
		c.Log.Info("processing", "topic", c.Topic.Name, "group", c.Member.Group)
		if err := c.consume(ctx, admin, id); !errors.Is(err, errTopicDeleted) {
			return err
		}
		c.Log.Error("the topic was deleted, with any meetings that were not yet read", "topic", c.Topic.Name)
		c.giveUpPartitions(ctx, admin)
		// Whoever deleted it may be about to create it with settings of their own.
		if _, err := c.awaitTopic(ctx, admin); err != nil {
			return err
		}
	}
}

func (c Consumer) awaitTopic(ctx context.Context, admin *kadm.Client) (kadm.TopicID, error) {
	return retry.Value(ctx,
		func() (kadm.TopicID, error) { return topicID(ctx, admin, c.Topic.Name) },
		func(err error) { c.Log.Warn("waiting for the topic", "error", err) })
}

// consume reads the topic that has an id. A client of franz-go never moves on to its successor.
func (c Consumer) consume(ctx context.Context, admin *kadm.Client, id kadm.TopicID) error {
	offsets := newOffsetGuard(c.Topic.Name, id, c.Handler.Lost)
	client, err := c.Topic.client(append(c.options(), offsets.options()...)...)
	if err != nil {
		return err
	}
	defer client.CloseAllowingRebalance() // This commits what is marked.

	group, polling := errgroup.WithContext(ctx)
	group.Go(func() error { return c.watch(polling, admin, id) })
	group.Go(func() error {
		for {
			fetches := client.PollRecords(polling, c.Member.BatchSize)
			if err := ctx.Err(); err != nil {
				return err
			}
			offsets.advance(fetches)
			// A batch in hand is finished even if its topic is gone, since this is its last copy.
			if records := fetches.Records(); len(records) > 0 {
				if err := c.Handler.Handle(ctx, decode(records)); err != nil {
					return err
				}
				client.MarkCommitRecords(records...)
			}
			if err := polling.Err(); err != nil {
				return err
			}
			fetches.EachError(func(_ string, partition int32, err error) {
				c.Log.Warn("cannot fetch; trying again", "partition", partition, "error", err)
			})
			client.AllowRebalance()
		}
	})
	return group.Wait()
}

func (c Consumer) options() []kgo.Opt {
	options := []kgo.Opt{
		kgo.WithLogger(warnings{c.Log}),
		kgo.ConsumeTopics(c.Topic.Name),
		kgo.ConsumeResetOffset(kgo.NewOffset().AtStart()),
		kgo.FetchIsolationLevel(kgo.ReadCommitted()),
		kgo.KeepControlRecords(), // The end of a transaction has an offset, which would otherwise seem unread.
		kgo.FetchMaxPartitionBytes(partitionFetchBytes),
		kgo.FetchMaxWait(time.Second),
		kgo.ConsumerGroup(c.Member.Group),
		kgo.SessionTimeout(15 * time.Second),
		kgo.HeartbeatInterval(time.Second),
		kgo.AutoCommitMarks(),
		kgo.AutoCommitInterval(time.Second),
		kgo.BlockRebalanceOnPoll(), // A late mark would move back the offsets of a partition's next owner.
		kgo.RebalanceTimeout(5 * time.Minute),
	}
	if c.Member.Instance != "" {
		options = append(options, kgo.InstanceID(c.Member.Instance))
	}
	return options
}

// watch returns errTopicDeleted once no topic has the id. It waits out a cluster that is down.
func (c Consumer) watch(ctx context.Context, admin *kadm.Client, id kadm.TopicID) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(watchInterval):
		}
		current, err := topicID(ctx, admin, c.Topic.Name)
		replaced := err == nil && current != id
		if replaced || errors.Is(err, kerr.UnknownTopicOrPartition) {
			return errTopicDeleted
		}
	}
}

// giveUpPartitions takes a named instance out of its group. It would otherwise come back to the
// partitions that it had, and a new topic may have more.
func (c Consumer) giveUpPartitions(ctx context.Context, admin *kadm.Client) {
	if c.Member.Instance == "" {
		return // It left as its client closed.
	}
	if _, err := admin.LeaveGroup(ctx, kadm.LeaveGroup(c.Member.Group).InstanceIDs(c.Member.Instance)); err != nil {
		c.Log.Warn("cannot leave the group", "error", err)
	}
}

func decode(records []*kgo.Record) ingest.Batch {
	var b ingest.Batch
	for _, r := range records {
		if r.Attrs.IsControl() {
			continue
		}
		origin := ingest.Origin{Source: fmt.Sprintf("%s/%d@%d", r.Topic, r.Partition, r.Offset), Record: r.Value}
		meeting, invalid := wire.DecodeMeeting(r.Value)
		if invalid != nil {
			reject := ingest.Reject{Origin: origin, Invalid: *invalid, Users: wire.UsersIn(r.Value)}
			b.Rejects = append(b.Rejects, reject)
			continue
		}
		b.Entries = append(b.Entries, ingest.Entry{Origin: origin, Meeting: meeting})
	}
	return b
}

// warnings passes on the client's complaints, which are the only sign of a broker that is down.
type warnings struct {
	log *slog.Logger
}

func (warnings) Level() kgo.LogLevel { return kgo.LogLevelWarn }

func (w warnings) Log(_ kgo.LogLevel, message string, attributes ...any) {
	w.log.Warn("kafka: "+message, attributes...)
}

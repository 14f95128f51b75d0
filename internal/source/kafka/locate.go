package kafka

import (
	"context"
	"fmt"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"paygraph/internal/text"
)

// This file finds a partition's leader, and moves a cursor whose offset the partition no longer has.

// A leader is the broker that has a partition, in one epoch.
type leader struct {
	broker  *kgo.Broker
	epoch   int32
	topicID [16]byte
}

// Request tries again if the connection breaks, as it does when another of its readers is cancelled.
func (l *leader) Request(ctx context.Context, request kmsg.Request) (kmsg.Response, error) {
	return l.broker.RetriableRequest(ctx, request)
}

// locate finds the partition's leader, and checks that its log is the one that the cursor is in.
func (r *reader) locate(ctx context.Context) error {
	layout, err := r.conn.layout(ctx)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(layout.Partitions, func(p kmsg.MetadataResponseTopicPartition) bool {
		return p.Partition == r.number
	})
	if i < 0 {
		return errNoTopic
	}
	ours := layout.Partitions[i]
	if ours.Leader < 0 {
		return fmt.Errorf("partition %d has no leader", r.number)
	}
	found := &leader{r.conn.client.Broker(int(ours.Leader)), ours.LeaderEpoch, layout.TopicID}
	if r.at.Topic != "" && idOf(layout) != r.at.Topic {
		err = r.jump(ctx, 0, "the topic was deleted and made again",
			"reading "+r.Name()+" from its start, and any records that were unread are lost")
		if err == nil {
			r.status.Rotations++
		}
	} else {
		err = r.checkEpoch(ctx, found)
	}
	if err != nil {
		return err
	}
	r.leader = found
	r.at.Topic = idOf(layout)
	return nil
}

// checkEpoch goes back to where the log was cut, if it has lost records that were read.
// A power cut does that, and so does the election of a leader that lagged.
func (r *reader) checkEpoch(ctx context.Context, l *leader) error {
	if r.at.Epoch == unknown || r.at.Epoch == l.epoch {
		return nil
	}
	wanted := kmsg.NewOffsetForLeaderEpochRequestTopicPartition()
	wanted.Partition = r.number
	wanted.CurrentLeaderEpoch = l.epoch
	wanted.LeaderEpoch = r.at.Epoch
	request := kmsg.NewPtrOffsetForLeaderEpochRequest()
	request.ReplicaID = -1 // a consumer
	request.Topics = []kmsg.OffsetForLeaderEpochRequestTopic{{
		Topic:      r.topic.address.Topic,
		Partitions: []kmsg.OffsetForLeaderEpochRequestTopicPartition{wanted},
	}}
	response, err := request.RequestWith(ctx, l)
	if err != nil {
		return err
	}
	if len(response.Topics) != 1 || len(response.Topics[0].Partitions) != 1 {
		return errNoAnswer
	}
	answer := response.Topics[0].Partitions[0]
	if err := kerr.ErrorForCode(answer.ErrorCode); err != nil {
		return err
	}
	if answer.EndOffset == unknown || answer.EndOffset >= r.at.Offset {
		return nil
	}
	return r.jump(ctx, answer.EndOffset,
		fmt.Sprintf("the broker has lost %s, which were read", r.describeOffsets(answer.EndOffset, r.at.Offset)),
		"reading the records that took their place, and any after them that were unread are lost")
}

// moveIntoRange moves a cursor whose offset the partition does not have.
func (r *reader) moveIntoRange(ctx context.Context) error {
	start, err := r.conn.offset(ctx, r.number, Earliest)
	if err != nil {
		return err
	}
	if start > r.at.Offset {
		cause := "retention deleted " + r.describeOffsets(r.at.Offset, start)
		if !r.rereads {
			cause += " before they were read"
		}
		return r.jump(ctx, start, cause, "going on from there")
	}
	// Without an id, this is how a topic that was made again shows. With one, the log was cut within an epoch.
	to := start
	if r.at.Topic != "" {
		to, err = r.conn.offset(ctx, r.number, Latest)
	}
	if err != nil || to >= r.at.Offset {
		return err
	}
	return r.jump(ctx, to, fmt.Sprintf("%s no longer reaches offset %s", r.Name(), text.Number(r.at.Offset)),
		fmt.Sprintf("going on from %s, so records may be lost", text.Number(to)))
}

func (r *reader) describeOffsets(from, before int64) string {
	return fmt.Sprintf("offsets %s to %s of %s", text.Number(from), text.Number(before-1), r.Name())
}

// jump goes on from another offset, and reports the loss.
func (r *reader) jump(ctx context.Context, offset int64, cause, effect string) error {
	if r.rereads {
		return r.gone(cause)
	}
	if !r.follows() { // the end that the run found at its start may never come now
		end, err := r.conn.offset(ctx, r.number, Latest)
		if err != nil {
			return err
		}
		r.end = min(r.end, end)
	}
	r.warn("%s; %s", cause, effect)
	r.status.Losses++
	r.at.Offset = offset
	r.at.Skip = 0
	r.at.Epoch = unknown
	r.at.Jumps++
	return nil
}

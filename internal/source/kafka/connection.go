package kafka

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// The protocol's isolation levels. The second hides open and aborted transactions.
const (
	readUncommitted = 0
	readCommitted   = 1
)

// A connection is the client that all the readers of a topic share.
type connection struct {
	client   *kgo.Client
	topic    string
	fetching chan struct{} // one for each fetch that is under way

	mu       sync.Mutex // guards the rest
	waiting  map[int32]waiter
	watching bool
}

func newConnection(topic string, options []kgo.Opt) (*connection, error) {
	const fetchesAtOnce = 4
	client, err := kgo.NewClient(options...)
	if err != nil {
		return nil, err
	}
	fetching := make(chan struct{}, fetchesAtOnce)
	return &connection{client: client, topic: topic, fetching: fetching, waiting: map[int32]waiter{}}, nil
}

var errNoTopic = errors.New("no such topic")

// layout returns the topic's id, partitions and leaders.
func (c *connection) layout(ctx context.Context) (*kmsg.MetadataResponseTopic, error) {
	request := kmsg.NewPtrMetadataRequest()
	request.Topics = []kmsg.MetadataRequestTopic{{Topic: &c.topic}}
	response, err := request.RequestWith(ctx, c.client)
	switch {
	case err != nil:
		return nil, err
	case len(response.Topics) != 1 || response.Topics[0].ErrorCode == kerr.UnknownTopicOrPartition.Code:
		return nil, errNoTopic
	}
	return &response.Topics[0], kerr.ErrorForCode(response.Topics[0].ErrorCode)
}

// idOf returns a topic's id. It is empty before Kafka 2.8, which had none.
func idOf(layout *kmsg.MetadataResponseTopic) string {
	if layout.TopicID == [16]byte{} {
		return ""
	}
	return fmt.Sprintf("%x", layout.TopicID)
}

// offsets returns the offset that a From stands for in each of some partitions.
func (c *connection) offsets(ctx context.Context, numbers []int32, from From, isolation int8) (map[int32]int64, error) {
	if len(numbers) == 0 {
		return nil, nil
	}
	wanted := kmsg.ListOffsetsRequestTopic{Topic: c.topic}
	for _, number := range numbers {
		p := kmsg.NewListOffsetsRequestTopicPartition()
		p.Partition = number
		p.Timestamp = int64(from)
		wanted.Partitions = append(wanted.Partitions, p)
	}
	request := kmsg.NewPtrListOffsetsRequest()
	request.IsolationLevel = isolation
	request.Topics = []kmsg.ListOffsetsRequestTopic{wanted}
	response, err := request.RequestWith(ctx, c.client)
	if err != nil {
		return nil, err
	}
	offsets := map[int32]int64{}
	for _, topic := range response.Topics {
		for _, p := range topic.Partitions {
			if err := kerr.ErrorForCode(p.ErrorCode); err != nil {
				return nil, err
			}
			offsets[p.Partition] = p.Offset
		}
	}
	return offsets, nil
}

// offset is offsets for the committed records of one partition.
func (c *connection) offset(ctx context.Context, number int32, from From) (int64, error) {
	offsets, err := c.offsets(ctx, []int32{number}, from, readCommitted)
	return offsets[number], err
}

// Package broker gives a test a Kafka cluster: a fake one in its own process, or the real one
// that PAYGRAPH_TEST_KAFKA names.
package broker

import (
	"crypto/rand"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"paygraph/internal/test/fixture"
)

// A Topic is one that a test has to itself.
type Topic struct {
	Broker, Name string
	Admin        *kadm.Client

	t      testing.TB
	client *kgo.Client
	real   bool
	fake   *kfake.Cluster // nil unless NewTopic has started one
}

// NewTopic makes a topic on the real broker if there is one, and else on a fake.
func NewTopic(t testing.TB, partitions int32) *Topic {
	if address := os.Getenv("PAYGRAPH_TEST_KAFKA"); address != "" {
		topic := On(t, address, partitions)
		topic.real = true
		return topic
	}
	cluster := Fake(t)
	topic := On(t, cluster.ListenAddrs()[0], partitions)
	topic.fake = cluster
	return topic
}

// Fake starts a fake broker.
func Fake(t testing.TB, options ...kfake.Opt) *kfake.Cluster {
	cluster, err := kfake.NewCluster(append(options, kfake.NumBrokers(1))...)
	fixture.Must(t, err)
	t.Cleanup(cluster.Close)
	return cluster
}

// On makes a topic on a broker.
func On(t testing.TB, address string, partitions int32, options ...kgo.Opt) *Topic {
	topic := &Topic{Broker: address, Name: "pay-" + strings.ToLower(rand.Text()[:8]), t: t}
	topic.client = topic.Client(options...)
	topic.Admin = kadm.NewClient(topic.client)
	topic.Create(partitions)
	return topic
}

// Client returns a client that produces to the partition which each record names.
func (topic *Topic) Client(options ...kgo.Opt) *kgo.Client {
	client, err := kgo.NewClient(append(options,
		kgo.SeedBrokers(topic.Broker),
		kgo.DefaultProduceTopic(topic.Name),
		kgo.RecordPartitioner(kgo.ManualPartitioner()),
		kgo.ProducerLinger(0),
		kgo.MetadataMinAge(20*time.Millisecond),
		kgo.UnknownTopicRetries(-1),
	)...)
	fixture.Must(topic.t, err)
	topic.t.Cleanup(client.Close)
	return client
}

// Create makes the topic, and waits until its partitions have leaders.
func (topic *Topic) Create(partitions int32) {
	fixture.Eventually(topic.t, func() string { // a deletion may be under way
		if _, err := topic.Admin.CreateTopic(topic.t.Context(), partitions, 1, nil, topic.Name); err != nil {
			return err.Error()
		}
		return ""
	})
	topic.Await(int(partitions))
}

// Await waits until the topic has so many partitions that answer.
func (topic *Topic) Await(partitions int) {
	topic.client.PurgeTopicsFromClient(topic.Name)
	fixture.Eventually(topic.t, func() string {
		ends, err := topic.Admin.ListEndOffsets(topic.t.Context(), topic.Name)
		if err != nil || ends.Error() != nil || len(ends[topic.Name]) != partitions {
			return "the partitions do not answer"
		}
		return ""
	})
}

// URL returns the argument that names the topic.
func (topic *Topic) URL() string { return "kafka://" + topic.Broker + "/" + topic.Name }

// Write adds a record for each line of a text.
// On a real broker kcat does that, as a producer that shares no code with ours.
func (topic *Topic) Write(partition int32, text string) {
	topic.t.Helper()
	if topic.real {
		number := strconv.Itoa(int(partition))
		kcat := exec.Command("kcat", "-P", "-b", topic.Broker, "-t", topic.Name, "-p", number, "-z", "lz4")
		kcat.Stdin = strings.NewReader(text)
		if out, err := kcat.CombinedOutput(); err != nil {
			topic.t.Fatalf("kcat: %v: %s", err, out)
		}
		return
	}
	var values [][]byte
	for line := range strings.Lines(text) {
		values = append(values, []byte(strings.TrimSuffix(line, "\n")))
	}
	topic.Put(partition, values...)
}

// Put adds records with any values, of which nil is a tombstone.
func (topic *Topic) Put(partition int32, values ...[]byte) {
	topic.t.Helper()
	var records []*kgo.Record
	for _, value := range values {
		records = append(records, &kgo.Record{Partition: partition, Key: []byte("key"), Value: value})
	}
	fixture.Must(topic.t, topic.client.ProduceSync(topic.t.Context(), records...).FirstErr())
}

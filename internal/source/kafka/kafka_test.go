package kafka_test

import (
	"context"
	"errors"
	"io"
	"net"
	"runtime"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"paygraph/internal/source"
	"paygraph/internal/source/kafka"
	"paygraph/internal/test/broker"
	"paygraph/internal/test/fixture"
	"paygraph/internal/test/sourcetest"
)

func partitions(t *testing.T, url string, o kafka.Options) []source.Input {
	address, err := kafka.ParseAddress(url)
	fixture.Must(t, err)
	topic, err := kafka.NewTopic(address, o)
	fixture.Must(t, err)
	defer topic.Close()
	inputs, err := topic.More(t.Context())
	fixture.Must(t, err)
	return inputs
}

func firstPartition(t *testing.T, url string, o kafka.Options) source.Input {
	return partitions(t, url, o)[0]
}

func TestAPartitionConforms(t *testing.T) {
	for name, follow := range map[string]bool{"read once": false, "followed": true} {
		t.Run(name, func(t *testing.T) {
			sourcetest.Run(t, func(t *testing.T, text string) func() source.Input {
				topic, o := broker.NewTopic(t, 1), kafka.DefaultOptions
				topic.Write(0, text)
				o.Follow = follow
				return func() source.Input { return firstPartition(t, topic.URL(), o) }
			})
		})
	}
}

func TestARunThatDoesNotFollowStopsAtTheEndThatItFound(t *testing.T) {
	topic := broker.NewTopic(t, 1)
	topic.Write(0, "one\ntwo\n")
	r, err := firstPartition(t, topic.URL(), kafka.DefaultOptions).Open(nil)
	fixture.Must(t, err)
	defer r.Close()
	topic.Write(0, "three\n")
	if got, _ := readAll(t, r); got != "one\ntwo\n" {
		t.Errorf("got %q", got)
	}
}

func TestARunThatDoesNotFollowEndsWithATopicThatWasMadeAgain(t *testing.T) {
	topic := broker.NewTopic(t, 1)
	topic.Write(0, "one\ntwo\nthree\n")
	r, err := firstPartition(t, topic.URL(), kafka.DefaultOptions).Open(nil)
	fixture.Must(t, err)
	defer r.Close()
	_, err = topic.Admin.DeleteTopic(t.Context(), topic.Name)
	fixture.Must(t, err)
	topic.Create(1)
	topic.Write(0, "new\n")
	if got, losses := readAll(t, r); got != "new\n" || losses != 1 {
		t.Errorf("got %q, and %d losses", got, losses)
	}
}

func readAll(t *testing.T, r source.Reader) (text string, losses int) {
	ctx, cancel := context.WithTimeout(t.Context(), fixture.Patience)
	defer cancel()
	for buf := make([]byte, 10_000); ; {
		read, err := r.Read(ctx, buf)
		text += string(buf[:read.N])
		losses += read.Losses
		if errors.Is(err, io.EOF) {
			return text, losses
		}
		fixture.Must(t, err)
	}
}

func TestARunThatDoesNotFollowGivesUpOnABrokerThatStaysAway(t *testing.T) {
	cluster, o := broker.Fake(t), kafka.DefaultOptions
	topic := broker.On(t, cluster.ListenAddrs()[0], 1)
	topic.Write(0, "one\n")
	o.Patience = 0
	r, err := firstPartition(t, topic.URL(), o).Open(nil)
	fixture.Must(t, err)
	defer r.Close()
	cluster.Close()
	_, err = r.Read(t.Context(), make([]byte, 100))
	if err == nil {
		t.Fatal("it read on")
	}
	fixture.Contains(t, err.Error(), "cannot read "+topic.Name+" from Kafka at "+topic.Broker)
}

func TestAddresses(t *testing.T) {
	a, err := kafka.ParseAddress("kafka://a:1,[::1]:2/pay.v1")
	if err != nil || a.Topic != "pay.v1" || a.Brokers[1] != net.JoinHostPort("::1", "2") {
		t.Errorf("got %+v, %v", a, err)
	}
	for _, wrong := range []string{
		"kafka://", "kafka://a/pay", "kafka://a:1", "kafka://a:1/", "kafka://a:1/b/c",
		"kafka://a:1,/pay", "kafka://me:hunter2@a:1/pay",
	} {
		if _, err := kafka.ParseAddress(wrong); err == nil || fixture.Lacks(err.Error(), "hunter2") == "" {
			t.Errorf("%s gave %v", wrong, err)
		}
	}
}

func TestAPartitionWithGapsIsReadAgainAsItWas(t *testing.T) {
	topic := broker.NewTopic(t, 1)
	writer := topic.Client(kgo.TransactionalID(topic.Name))
	for _, end := range []kgo.TransactionEndTry{kgo.TryAbort, kgo.TryCommit, kgo.TryAbort} {
		fixture.Must(t, writer.BeginTransaction())
		record := &kgo.Record{Value: []byte("in a transaction")}
		fixture.Must(t, writer.ProduceSync(t.Context(), record).FirstErr())
		fixture.Must(t, writer.EndTransaction(t.Context(), end))
	}
	topic.Put(0, []byte("the last"))
	input := firstPartition(t, topic.URL(), kafka.DefaultOptions)
	first, err := input.Open(nil)
	fixture.Must(t, err)
	defer first.Close()
	want, _ := readAll(t, first)
	again, err := input.Reopen(nil)
	fixture.Must(t, err)
	defer again.Close()
	if got, _ := readAll(t, again); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestManyPartitionsHoldLittleOfTheirCompressedRecords(t *testing.T) {
	const count, each = 100, 2 << 20
	topic := broker.NewTopic(t, count)
	writer := topic.Client(kgo.ProducerBatchCompression(kgo.ZstdCompression()), kgo.MaxBufferedRecords(1<<20))
	value := []byte(strings.Repeat("a payment ", 100))
	for number := range int32(count) {
		var records []*kgo.Record
		for range each / len(value) {
			records = append(records, &kgo.Record{Partition: number, Value: value})
		}
		fixture.Must(t, writer.ProduceSync(t.Context(), records...).FirstErr())
	}
	inUse := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}

	before := inUse()
	var last source.Reader
	for _, input := range partitions(t, topic.URL(), kafka.DefaultOptions) {
		var err error
		last, err = input.Open(nil)
		fixture.Must(t, err)
		defer last.Close()
		_, err = last.Read(t.Context(), make([]byte, len(value)+1))
		fixture.Must(t, err)
	}
	if held := inUse() - before; held > count*each/2 {
		t.Errorf("the readers hold %d MiB", held>>20)
	}
	if rest, _ := readAll(t, last); rest != strings.Repeat(string(value)+"\n", each/len(value)-1) {
		t.Errorf("the rest of a partition has %d bytes", len(rest))
	}
}

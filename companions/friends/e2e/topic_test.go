package e2e

import (
	"errors"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
)

// The tests of internal/cli have more cases, on a Kafka in memory.

func (s site) admin(t *testing.T) *kadm.Client {
	client, err := kgo.NewClient(kgo.SeedBrokers(s.topic.Brokers...), kgo.MetadataMinAge(10*time.Millisecond))
	must(t, err)
	t.Cleanup(client.Close)
	return kadm.NewClient(client)
}

func keepsRecords(t *testing.T, admin *kadm.Client, topic string) bool {
	described, err := admin.DescribeTopicConfigs(t.Context(), topic)
	must(t, err)
	for _, setting := range described[0].Configs {
		if setting.Key == "retention.ms" {
			return setting.MaybeValue() == "-1"
		}
	}
	return false
}

func TestAProcessorOutlivesItsTopic(t *testing.T) {
	s := newSite(t)
	admin := s.admin(t)
	create := func(partitions int32) {
		eventually(t, "the name is free", func() bool {
			_, err := admin.CreateTopic(t.Context(), partitions, -1, nil, s.name)
			if !errors.Is(err, kerr.TopicAlreadyExists) {
				must(t, err)
			}
			return err == nil
		})
		eventually(t, "the topic has leaders", func() bool {
			ends, err := admin.ListEndOffsets(t.Context(), s.name)
			return err == nil && ends.Error() == nil && len(ends[s.name]) == int(partitions)
		})
	}
	create(1)
	processor := s.startProcessor(t, "--instance", "a")
	processor.await("msg=processing")
	s.loadSample(t)
	processor.awaitMetric("friends_meetings_stored_total", 4)

	_, err := admin.DeleteTopic(t.Context(), s.name)
	must(t, err)
	processor.await(`level=ERROR msg="the topic was deleted`)
	create(12)
	eventually(t, "the processor has made both topics keep their records", func() bool {
		return keepsRecords(t, admin, s.name) && keepsRecords(t, admin, s.topic.DeadLetters())
	})
	s.loadSample(t)
	processor.awaitMetric("friends_meetings_stored_total", 8)
	processor.stop()

	ends, err := admin.ListEndOffsets(t.Context(), s.name)
	must(t, err)
	deleted, err := admin.DeleteRecords(t.Context(), ends.Offsets())
	must(t, err)
	must(t, deleted.Error())
	rebuilder := s.startProcessor(t, "--group", s.name+"-rebuild")
	rebuilder.await("MEETINGS ARE LOST")
	rebuilder.awaitMetric("friends_meetings_lost_total", 5)
}

func TestGenerateFillsANewTopicAndRefusesARealOne(t *testing.T) {
	s := newSite(t)
	generate := append([]string{"generate", "--users", "10", "--days", "1"}, s.streamFlags()...)
	run(t, binary(t), generate...)
	s.loadSample(t)
	contains(t, runToFailure(t, binary(t), generate...), "people who were not invented")
}

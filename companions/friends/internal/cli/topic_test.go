package cli_test

import (
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

func (s stream) retention(topic string) string {
	described, err := s.admin().DescribeTopicConfigs(s.t.Context(), topic)
	must(s.t, err)
	for _, setting := range described[0].Configs {
		if setting.Key == "retention.ms" {
			return setting.MaybeValue()
		}
	}
	return ""
}

func TestTopicsKeepTheirRecords(t *testing.T) {
	s := newEmptyStream(t)
	s.restoreFormat1() // Its topics have the cluster's seven days.
	_, err := s.admin().CreateTopic(t.Context(), 1, -1, map[string]*string{"retention.ms": new("86400000")}, "brief")
	must(t, err)

	load := "load --people people.jsonl" + s.kafkaFlag + s.redisFlag
	expect(t, load, 0)
	expect(t, load+" --topic new", 0)
	expect(t, load+" --topic brief", 0, "the topic is set to drop records", "retention.ms=86400000")
	for topic, want := range map[string]string{
		"meetings": "-1", "meetings.dead": "-1",
		"new": "-1", "new.dead": "-1",
		"brief": "86400000",
	} {
		if got := s.retention(topic); got != want {
			t.Errorf("%s has retention.ms=%s, want %s", topic, got, want)
		}
	}
}

// deleteAllRecords does what Kafka does when records expire.
func (s stream) deleteAllRecords() {
	ends, err := s.admin().ListEndOffsets(s.t.Context(), "meetings")
	must(s.t, err)
	deleted, err := s.admin().DeleteRecords(s.t.Context(), ends.Offsets())
	must(s.t, err)
	must(s.t, deleted.Error())
}

func TestAProcessorThatStartsPastLostRecordsSaysSo(t *testing.T) {
	s := newStream(t)
	first := s.process()
	s.awaitCommitted(5)
	first.stop()
	s.deleteAllRecords() // The group has read these, so they are no loss to it.
	friends(t, "load -"+s.kafkaFlag+s.redisFlag, meetingLine(1, 2, time.Now(), 1))
	s.deleteAllRecords()
	friends(t, "load -"+s.kafkaFlag+s.redisFlag, meetingLine(1, 2, time.Now(), 2))

	for group, lost := range map[string]string{"friends": "1", "rebuild": "6"} {
		processor := start(t, "process --store f.db --metrics 127.0.0.1:0 --group "+group+s.kafkaFlag+s.redisFlag)
		processor.awaitMetrics("friends_meetings_stored_total 1\n")
		contains(t, processor.log.String(), `level=ERROR msg="MEETINGS ARE LOST`)
		contains(t, processor.metrics(), "friends_meetings_lost_total "+lost+"\n")
	}
}

func TestAProcessorReadsATopicThatIsCreatedAgain(t *testing.T) {
	s := newEmptyStream(t)
	load := "load" + s.kafkaFlag + s.redisFlag
	expect(t, load+" --people people.jsonl", 0)
	friends(t, load+" -", meetingLine(3, 4, time.Now(), 1))
	processor := s.process()
	s.awaitCommitted(1)

	_, err := s.admin().DeleteTopic(t.Context(), "meetings")
	must(t, err)
	expect(t, load+" meetings.jsonl", 0)
	processor.awaitMetrics("friends_meetings_stored_total 4\n")
	contains(t, processor.log.String(), `level=ERROR msg="the topic was deleted`)
	_, ask := serve(t, "--store f.db"+s.redisFlag)
	checkSampleAnswers(t, ask)
}

func TestACommitForADeletedTopicSkipsNothingInTheNewOne(t *testing.T) {
	s := newStream(t)
	first := s.process()
	s.awaitCommitted(5)
	first.stop()
	commits, err := s.admin().FetchOffsets(t.Context(), "friends")
	must(t, err)

	_, err = s.admin().DeleteTopic(t.Context(), "meetings")
	must(t, err)
	expect(t, "load meetings.jsonl"+s.kafkaFlag+s.redisFlag, 0)
	late := make(kadm.Offsets)
	commits.Each(func(commit kadm.OffsetResponse) { late.Add(commit.Offset) })
	must(t, s.admin().CommitAllOffsets(t.Context(), "friends", late))

	s.process().awaitMetrics("friends_meetings_stored_total 4\n", "friends_meetings_lost_total 0\n")
}

func TestDeadLettersGoToATopicThatIsCreatedAgain(t *testing.T) {
	s := newStream(t)
	s.publish(&kgo.Record{Topic: "meetings", Value: []byte("first")})
	s.process()
	s.awaitCommitted(6)

	_, err := s.admin().DeleteTopic(t.Context(), "meetings.dead")
	must(t, err)
	expect(t, "load --people people.jsonl"+s.kafkaFlag+s.redisFlag, 0)
	s.publish(&kgo.Record{Topic: "meetings", Value: []byte("second")})
	s.awaitCommitted(7)
	if s.recordsIn("meetings.dead") == 0 {
		t.Error("the new topic has no dead letter")
	}
}

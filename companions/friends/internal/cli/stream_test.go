package cli_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
)

// A stream is Kafka and Redis in memory.
type stream struct {
	t     *testing.T
	kafka *kgo.Client
	redis *miniredis.Miniredis

	kafkaFlag, redisFlag string
}

func newEmptyStream(t *testing.T) stream {
	inSampleFolder(t)
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1))
	must(t, err)
	t.Cleanup(cluster.Close)
	s := stream{t: t, redis: miniredis.RunT(t)}
	s.kafkaFlag = " --kafka " + cluster.ListenAddrs()[0]
	s.redisFlag = " --redis redis://" + s.redis.Addr()
	s.kafka, err = kgo.NewClient(kgo.SeedBrokers(cluster.ListenAddrs()...), kgo.MetadataMinAge(10*time.Millisecond))
	must(t, err)
	t.Cleanup(s.kafka.Close)
	return s
}

// newStream returns a stream with the sample published.
func newStream(t *testing.T) stream {
	s := newEmptyStream(t)
	expect(t, "load --people people.jsonl meetings.jsonl"+s.kafkaFlag+s.redisFlag, 0, "4 people; 5 meetings published")
	return s
}

func (s stream) process() *daemon {
	return start(s.t, "process --store f.db --metrics 127.0.0.1:0"+s.kafkaFlag+s.redisFlag)
}

func (s stream) admin() *kadm.Client { return kadm.NewClient(s.kafka) }

func (s stream) publish(record *kgo.Record) {
	must(s.t, s.kafka.ProduceSync(s.t.Context(), record).FirstErr())
}

// recordsIn returns the number of records that a topic has ever had.
func (s stream) recordsIn(topic string) (records int64) {
	ends, err := s.admin().ListEndOffsets(s.t.Context(), topic)
	must(s.t, err)
	must(s.t, ends.Error())
	ends.Each(func(end kadm.ListedOffset) { records += end.Offset })
	return records
}

// committed returns the number of records that the group is done with.
func (s stream) committed() (records int64) {
	offsets, err := s.admin().FetchOffsets(s.t.Context(), "friends")
	if errors.Is(err, kerr.GroupIDNotFound) {
		return 0
	}
	must(s.t, err)
	offsets.Each(func(o kadm.OffsetResponse) { records += max(o.At, 0) })
	return records
}

func (s stream) awaitCommitted(records int64) {
	s.t.Helper()
	eventually(s.t, fmt.Sprint(records, " records are committed"), func() bool { return s.committed() == records })
}

func (d *daemon) metrics() string {
	response, err := http.Get(d.await(`url=(\S+)`))
	must(d.t, err)
	page, err := io.ReadAll(response.Body)
	must(d.t, errors.Join(err, response.Body.Close()))
	return string(page)
}

func (d *daemon) awaitMetrics(lines ...string) {
	d.t.Helper()
	for _, line := range lines {
		eventually(d.t, "the metrics have "+line, func() bool { return strings.Contains(d.metrics(), line) })
	}
}

func TestAnOutageLosesNothing(t *testing.T) {
	s := newStream(t)
	s.redis.SetError("ERR out of order")
	first := s.process()
	first.await("cannot store a batch")
	first.stop()
	if n := s.committed(); n != 0 {
		t.Fatalf("%d records were committed and not stored", n)
	}

	second := s.process()
	second.await("cannot store a batch")
	server, ask := serve(t, "--store f.db --metrics 127.0.0.1:0"+s.redisFlag)
	if r := expect(t, ask+askSample, 1, "Unavailable"); r.stdout != "" {
		t.Errorf("with Redis down, ask printed %s", r.stdout)
	}

	s.redis.SetError("")
	s.awaitCommitted(5)
	checkSampleAnswers(t, ask)
	contains(t, second.metrics(), "friends_meetings_stored_total 4\n", "friends_meetings_not_friends_total 1\n")
	contains(t, server.metrics(),
		`friends_ask_duration_seconds_count{code="OK"} 4`,
		`friends_ask_duration_seconds_count{code="Unavailable"} 1`)
}

func TestBadRecordsBecomeDeadLettersAndStopNothing(t *testing.T) {
	s := newStream(t)
	huge := bytes.Repeat([]byte{0xff}, 900_000)
	for _, value := range [][]byte{[]byte("not protobuf"), nil, huge} {
		s.publish(&kgo.Record{Topic: "meetings", Value: value})
	}
	sameUser := meetingLine(1, 1, time.Now().UTC(), 1)
	contains(t, friends(t, "load -"+s.kafkaFlag+s.redisFlag, sameUser).stderr,
		"1 invalid and set aside in the topic meetings.dead")

	processor := s.process()
	s.awaitCommitted(8)
	contains(t, processor.metrics(),
		"friends_meetings_stored_total 4\n", `friends_meetings_invalid_total{reason="unparsable"} 3`)

	s.kafka.AddConsumeTopics("meetings.dead")
	var letters strings.Builder
	for read := 0; read < 4; {
		fetches := s.kafka.PollFetches(t.Context())
		must(t, fetches.Err())
		for _, r := range fetches.Records() {
			read++
			fmt.Fprintf(&letters, "%s %s %.12q\n", r.Key, r.Headers, r.Value)
		}
	}
	contains(t, letters.String(),
		`stdin:1 [{reason same_user} {detail it has one user twice} {length 108}] "{\"user1\": 1,"`,
		"\nmeetings/",
		`[{reason unparsable} {detail it is not a friends.v1.Meeting in protobuf} {length 12}] "not protobuf"`,
		`{detail it lacks a user} {length 0}] ""`,
		`{length 900000}] "\xff\xff`)
}

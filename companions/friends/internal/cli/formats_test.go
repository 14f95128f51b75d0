package cli_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"
)

// These tests open what a release stored. Its keyspace needs Cassandra, and is opened in e2e.

// oneMoreHour adds to the 344 hours of users 1 and 3 in the sample.
const oneMoreHour = `{"user1":1,"user2":3,"start":"2017-08-14T00:00:00Z","end":"2017-08-15T01:00:00Z","lat":0,"lng":0}`

func TestAFileOfFormat1Opens(t *testing.T) {
	inSampleFolder(t)
	const file = "format-1/friends.sqlite"
	_, ask := serve(t, "--store "+file)
	checkSampleAnswers(t, ask)
	got := selectText(t, file, `SELECT concat_ws(' ', source, reason) FROM invalid`)
	if got != "invalid.jsonl:1 same_user" {
		t.Errorf("the table of invalid lines holds %q", got)
	}

	contains(t, friends(t, "load --store "+file+" meetings.jsonl -", oneMoreHour).stderr, "5 meetings stored")
	contains(t, expect(t, ask+askSample, 0).stdout, `"mutual_love_all_time":{"id":3,"hours":345,`)
}

func TestRecordsOfFormat1AreProcessed(t *testing.T) {
	s := newEmptyStream(t)
	s.restoreFormat1()
	processor := s.process()
	s.awaitCommitted(5)
	contains(t, processor.metrics(), "friends_meetings_stored_total 4\n", "friends_meetings_not_friends_total 1\n")
	_, ask := serve(t, "--store f.db"+s.redisFlag)
	checkSampleAnswers(t, ask)
}

// restoreFormat1 fills Redis, and creates and fills the topics as that release did.
func (s stream) restoreFormat1() {
	saved, err := os.ReadFile("format-1/redis.json")
	must(s.t, err)
	var values map[string][]byte
	must(s.t, json.Unmarshal(saved, &values))
	for key, value := range values {
		must(s.t, s.redis.Set(key, string(value)))
	}

	for topic, partitions := range map[string]int32{"meetings": 12, "meetings.dead": 1} {
		_, err := s.admin().CreateTopic(s.t.Context(), partitions, -1, nil, topic)
		must(s.t, err)
	}
	saved, err = os.ReadFile("format-1/kafka.jsonl")
	must(s.t, err)
	for line := range strings.Lines(string(saved)) {
		var record kgo.Record
		must(s.t, json.Unmarshal([]byte(line), &record))
		s.publish(&record)
	}
}

package cli_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/kgo"
)

// answersWithoutUser2 are the sample's, for users 1, 3 and 4.
const answersWithoutUser2 = `{"user":1,"most_seen":{"id":3,"hours":8,"seconds":28800},` +
	`"mutual_love":{"id":3,"hours":8,"seconds":28800},"mutual_love_all_time":{"id":3,"hours":344,"seconds":1238400}}
{"user":3,"most_seen":{"id":1,"hours":8,"seconds":28800},"best_friend":{"id":1,"hours":8,"seconds":28800},` +
	`"mutual_love":{"id":1,"hours":8,"seconds":28800},"mutual_love_all_time":{"id":1,"hours":344,"seconds":1238400}}
{"user":4}
`

func checkUser2IsGone(t *testing.T, ask string) {
	t.Helper()
	if diff := cmp.Diff(answersWithoutUser2, expect(t, ask+askSample, 1, "no such user: 2\n").stdout); diff != "" {
		t.Errorf("answers (-want +got):\n%s", diff)
	}
}

// filesHoldUser2sHome looks for its latitude as a line, a visit and a person's record have it.
func filesHoldUser2sHome(t *testing.T, pattern string) bool {
	paths, err := filepath.Glob(pattern)
	must(t, err)
	var all []byte
	for _, path := range paths {
		data, err := os.ReadFile(path)
		must(t, err)
		all = append(all, data...)
	}
	bits := math.Float64bits(48.8867)
	return bytes.Contains(all, []byte("48.8867")) ||
		bytes.Contains(all, binary.BigEndian.AppendUint64(nil, bits)) ||
		bytes.Contains(all, binary.LittleEndian.AppendUint64(nil, bits))
}

func TestEraseLeavesNothingInAFile(t *testing.T) {
	inSampleFolder(t)
	must(t, os.Rename("format-1/friends.sqlite", "f.db"))
	const brokenLines = `{"user1": 2, "user2": 1, "lat": 48.8867, "ln` + "\n" + `{"user1": 3, "user2": 1, "st`
	friends(t, "load --store f.db -", brokenLines)
	_, ask := serve(t, "--store f.db")
	if !filesHoldUser2sHome(t, "f.db*") {
		t.Fatal("the search finds nothing even before the erasure")
	}
	check := func() {
		t.Helper()
		checkUser2IsGone(t, ask)
		if filesHoldUser2sHome(t, "f.db*") {
			t.Error("the file still holds the user's home")
		}
		if got := selectText(t, "f.db", `SELECT group_concat(source) FROM invalid`); got != "stdin:2" {
			t.Errorf("the invalid lines are %q, want only the other user's", got)
		}
	}

	expect(t, "erase --store f.db 2 99", 0, "erased user 2\n", "erased user 99, who was not among the people")
	check()
	contains(t, friends(t, loadSample+" -", brokenLines).stderr,
		"3 people, 1 left out as erased; 2 meetings stored", "3 dropped as an erased user's")
	check()
	expect(t, "erase --store f.db 2", 0, "erased user 2, as before")
}

func TestEraseCreatesNoStore(t *testing.T) {
	t.Chdir(t.TempDir())
	expect(t, "erase --store typo.db 2", 1, "typo.db")
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("it left %v behind", left)
	}
}

func TestAReplayDoesNotBringAnErasedUserBack(t *testing.T) {
	s := newStream(t)
	first := s.process()
	s.awaitCommitted(5)
	expect(t, "erase --store f.db 2"+s.redisFlag, 0, "erased user 2\n", "Kafka")
	_, ask := serve(t, "--store f.db"+s.redisFlag)
	checkUser2IsGone(t, ask)

	// The same files again, and a damaged record of user 2, which must not be copied to the dead letters.
	expect(t, "load --people people.jsonl meetings.jsonl"+s.kafkaFlag+s.redisFlag, 0, "1 left out as erased")
	s.publish(&kgo.Record{Topic: "meetings", Value: []byte("\x08\x02\xff")})
	s.awaitCommitted(11)
	checkUser2IsGone(t, ask)
	contains(t, first.metrics(), "friends_meetings_erased_total 3\n", `invalid_total{reason="unparsable"} 0`)
	first.stop()

	// A store that is rebuilt learns of the erasure from Redis.
	rebuilder := start(t, "process --store new.db --group new --metrics 127.0.0.1:0"+s.kafkaFlag+s.redisFlag)
	rebuilder.awaitMetrics("friends_meetings_stored_total 4\n", "friends_meetings_erased_total 5\n")
	_, ask = serve(t, "--store new.db"+s.redisFlag)
	checkUser2IsGone(t, ask)

	// It remembers even if Redis does not.
	s.redis.FlushAll()
	expect(t, "load --people people.jsonl meetings.jsonl"+s.kafkaFlag+s.redisFlag, 0, "4 people;")
	rebuilder.awaitMetrics("friends_meetings_erased_total 7\n")
	if got := expect(t, ask+askSample, 0).stdout; strings.Contains(got, `"id":2`) {
		t.Errorf("user 2 is named again:\n%s", got)
	}
	if filesHoldUser2sHome(t, "new.db*") {
		t.Error("the rebuilt store holds the user's home")
	}
}

package cli_test

import (
	"testing"
	"time"
)

// user1 is the sample's first person.
const user1 = `{"id": 1, "friends": [2, 3]}`

func TestAProcessorWaitsWhileThereAreNoPeople(t *testing.T) {
	s := newStream(t)
	s.redis.FlushAll()
	must(t, s.redis.Set("person:count", "another program's"))
	processor := s.process()
	eventually(t, "it waits, or commits", func() bool { return processor.hasLogged("no people") || s.committed() > 0 })
	if n := s.committed() + s.recordsIn("meetings.dead"); n != 0 {
		t.Fatalf("it gave up on %d meetings", n)
	}

	expect(t, "load --people people.jsonl"+s.kafkaFlag+s.redisFlag, 0)
	s.awaitCommitted(5)
	_, ask := serve(t, "--store f.db"+s.redisFlag)
	checkSampleAnswers(t, ask)
}

func TestMeetingsOfUnknownUsersComeBackFromTheDeadLetters(t *testing.T) {
	s := newEmptyStream(t)
	load := "load" + s.kafkaFlag + s.redisFlag
	friends(t, load+" --people - meetings.jsonl", user1)
	friends(t, load+" -", meetingLine(1, 99, time.Now(), 1)+meetingLine(1, 1, time.Now(), 1))
	processor := s.process()
	s.awaitCommitted(6)
	contains(t, processor.metrics(), `friends_meetings_invalid_total{reason="unknown_user"} 6`)
	contains(t, processor.log.String(), "is not among the people")

	expect(t, load+" --people people.jsonl --dead-letters", 0, "5 meetings published", "unknown users: 1 meeting.")
	s.awaitCommitted(11)
	_, ask := serve(t, "--store f.db"+s.redisFlag)
	checkSampleAnswers(t, ask)
	if got := s.recordsIn("meetings.dead"); got != 7 {
		t.Errorf("there are %d dead letters, want the first 7 and no copy", got)
	}
}

func TestMeetingsOfUnknownUsersComeBackFromTheTable(t *testing.T) {
	inSampleFolder(t)
	expect(t, "load --store f.db --dead-letters", 0, "0 meetings stored")
	contains(t, friends(t, "load --store f.db --people - meetings.jsonl", user1).stderr,
		"meetings.jsonl:1: user 2 is not among the people", "5 invalid", "add --dead-letters")
	friends(t, "load --store f.db -", meetingLine(1, 99, time.Now(), 1))

	expect(t, "load --store f.db --people people.jsonl --dead-letters", 0, "4 meetings stored, 1 dropped")
	_, ask := serve(t, "--store f.db")
	checkSampleAnswers(t, ask)
	got := selectText(t, "f.db", `SELECT group_concat(detail) FROM invalid`)
	if got != "user 99 is not among the people" {
		t.Errorf("the table holds %q", got)
	}
}

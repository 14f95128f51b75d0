package cli_test

import "testing"

const generateSome = "generate --users 12 --days 2 "

func TestGenerateRefusesAFileWithRealPeople(t *testing.T) {
	inSampleFolder(t)
	expect(t, loadSample, 0)
	expect(t, generateSome+"--store f.db", 1, "people who were not invented, such as user 1")
	_, ask := serve(t, "--store f.db")
	checkSampleAnswers(t, ask)
}

func TestGenerateRefusesServersInRealUse(t *testing.T) {
	s := newStream(t)
	before := s.redis.Dump()
	expect(t, generateSome+s.kafkaFlag+s.redisFlag, 1, "people who were not invented")
	if s.redis.Dump() != before {
		t.Error("Redis was changed")
	}
	expect(t, generateSome+s.kafkaFlag+s.redisFlag+"/1", 1, "there are meetings already")
	expect(t, generateSome+"--topic trial"+s.kafkaFlag+s.redisFlag+"/1", 0, "12 people")
	if got := s.recordsIn("meetings"); got != 5 {
		t.Errorf("the real topic has %d records, want its own 5", got)
	}
}

func TestGenerateAddsToWhatItInvented(t *testing.T) {
	t.Chdir(t.TempDir())
	expect(t, generateSome+"--out .", 0)
	expect(t, loadSample, 0)
	expect(t, generateSome+"--store f.db", 0) // The files have no mark, but the people are the same.
	expect(t, generateSome+"--store f.db --seed 2 --users 6", 0)

	friends(t, "load --store f.db --people -", `{"id": 5000}`)
	expect(t, generateSome+"--store f.db", 1, "such as user 5000")
	contains(t, friends(t, "load --store f.db --people -", `{"id": 1}`).stderr, "this replaced 1 invented person")
}

package e2e

import (
	"path/filepath"
	"testing"
)

// The sample has four people. Its five meetings are of users 1 and 2, 1 and 3, and the strangers 3 and 4.
const (
	samplePeople   = "../testdata/people.jsonl"
	sampleMeetings = "../testdata/meetings.jsonl"
	sampleMoment   = "2017-11-20T00:00:00Z"
)

// serveSample starts a server on an SQLite file with the sample.
func serveSample(t *testing.T) *daemon {
	db := filepath.Join(t.TempDir(), "friends.db")
	run(t, binary(t), "load", "--store", db, "--people", samplePeople, sampleMeetings)
	return start(t, binary(t), "serve", "--store", db, "--listen", "127.0.0.1:0", "--timeout", "1m")
}

func embeddedSampleAnswers(t *testing.T) string {
	return askSample(t, serveSample(t))
}

// askSample returns the answers of all four people.
func askSample(t *testing.T, server *daemon) string {
	return askAt(t, server.address(), "1", "2", "3", "4")
}

// askAt returns some users' answers for the sample's week.
func askAt(t *testing.T, address string, users ...string) string {
	args := []string{"ask", "--json", "--timeout", "2m", "--server", address, "--at", sampleMoment}
	return run(t, binary(t), append(args, users...)...)
}

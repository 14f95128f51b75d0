package e2e

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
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
	return askSample(t, serveSample(t).address())
}

// checkSampleAnswers expects of a server the answers that the embedded store gives.
func checkSampleAnswers(t *testing.T, address string) {
	t.Helper()
	if diff := cmp.Diff(embeddedSampleAnswers(t), askSample(t, address)); diff != "" {
		t.Errorf("answers (-embedded +got):\n%s", diff)
	}
}

// loadSample publishes the sample.
func (s site) loadSample(t *testing.T) {
	run(t, binary(t), append([]string{"load", "--people", samplePeople, sampleMeetings}, s.streamFlags()...)...)
}

// askSample returns the answers of all four people.
func askSample(t *testing.T, address string) string {
	return askAt(t, address, "1", "2", "3", "4")
}

// askAt returns some users' answers for the sample's week.
func askAt(t *testing.T, address string, users ...string) string {
	args := []string{"ask", "--json", "--timeout", "2m", "--server", address, "--at", sampleMoment}
	return run(t, binary(t), append(args, users...)...)
}

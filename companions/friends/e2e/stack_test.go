package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

// TestStack starts everything with the manual's one command, and starts it again on the same folder.
func TestStack(t *testing.T) {
	setting(t, "FRIENDS_TEST_SERVERS")
	t.Setenv("PORT_OFFSET", "16000")
	const balancer = "127.0.0.1:23070"
	stream := []string{"--kafka", "127.0.0.1:25092", "--redis", "redis://127.0.0.1:22379"}
	folder := filepath.Join(t.TempDir(), "my data")
	want := embeddedSampleAnswers(t)

	stack := startParent(t, "../deploy/stack", folder)
	stack.await("Ready")
	run(t, binary(t), append([]string{"load", "--people", samplePeople, sampleMeetings}, stream...)...)
	eventually(t, "the stack gives the sample's answers", func() bool { return askSample(t, balancer) == want })

	contains(t, runToFailure(t, "../deploy/stack", folder), "already running")
	stack.stop()
	info, err := os.Stat(folder)
	must(t, err)
	if info.Mode().Perm() != 0o700 {
		t.Errorf("the folder has the mode %v", info.Mode())
	}
	if healthy(t, balancer) {
		t.Error("it still answers after it was stopped")
	}

	startParent(t, "../deploy/stack", folder).await("Ready")
	checkSampleAnswers(t, balancer)
	rebuild := []string{"process", "--group", "new", "--store", "cql://127.0.0.1:25042/new", "--metrics", "127.0.0.1:0"}
	rebuilder := start(t, binary(t), append(rebuild, stream...)...)
	rebuilder.awaitMetric("friends_meetings_stored_total", 4)
}

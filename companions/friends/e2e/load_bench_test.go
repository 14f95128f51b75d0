package e2e

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"friends/internal/jsonl"
)

// BenchmarkLoadEmbedded times "friends load" from files to a new SQLite file.
func BenchmarkLoadEmbedded(b *testing.B) {
	people, meetings := invent(b, workloads[1])
	peopleFile := saveLines(b, jsonl.WritePeople, people)
	meetingsFile := saveLines(b, jsonl.WriteMeetings, meetings)
	friends := binary(b)
	for b.Loop() {
		db := filepath.Join(b.TempDir(), "friends.db")
		load := exec.Command(friends, "load", "--store", db, "--people", peopleFile, meetingsFile)
		output, err := load.CombinedOutput()
		if err != nil || !bytes.Contains(output, fmt.Appendf(nil, " %d meetings stored", len(meetings))) {
			b.Fatalf("%v: %s", err, output)
		}
	}
	reportRate(b, len(meetings))
}

//go:build unix

package e2e

import (
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"paygraph/internal/test/fixture"
)

// A logrotate is the real program, set up for one file.
type logrotate struct {
	program, path, config string
}

func newLogrotate(t *testing.T, path, options string) logrotate {
	program := os.Getenv("PAYGRAPH_TEST_LOGROTATE")
	if program == "" {
		t.Skip("PAYGRAPH_TEST_LOGROTATE does not name logrotate")
	}
	l := logrotate{program, path, filepath.Join(t.TempDir(), "config")}
	config := fmt.Sprintf("%q {\nrotate 200\nmissingok\n%s\n}\n", path, strings.ReplaceAll(options, " ", "\n"))
	fixture.Must(t, os.WriteFile(l.config, []byte(config), 0o600))
	return l
}

// during rotates the file, and calls a function over and over meanwhile.
func (l logrotate) during(t *testing.T, meanwhile func()) {
	var messages strings.Builder
	cmd := exec.Command(l.program, "--force", "--state", l.config+".state", l.config)
	cmd.Stderr = &messages
	for p := background(t, cmd); ; meanwhile() {
		select {
		case <-p.exited:
			if !p.ProcessState.Success() {
				t.Fatalf("logrotate: %s", &messages)
			}
			return
		default:
		}
	}
}

// join returns the text of all pieces, oldest first.
func (l logrotate) join(t *testing.T) string {
	all := fixture.Read(t, l.path)
	for n := 1; n <= 200; n++ {
		name := fmt.Sprint(l.path, ".", n)
		all = fixture.Read(t, name) + all
		if packed := fixture.Read(t, name+".gz"); packed != "" {
			r, err := gzip.NewReader(strings.NewReader(packed))
			fixture.Must(t, err)
			text, err := io.ReadAll(r)
			fixture.Must(t, err)
			all = string(text) + all
		}
	}
	return all
}

func TestUnderLogrotateThePiecesJoinToTheCleanOutput(t *testing.T) {
	t.Parallel()
	for _, options := range []string{
		"create compress", "nocreate compress", "create compress delaycompress",
		"copytruncate", "copytruncate compress",
	} {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			dir, r := newFolder(t), rand.New(rand.NewPCG(7, 8))
			rotation := newLogrotate(t, dir.path("medians"), options)
			whole := strings.Join(fixture.Feed(5, 20_000), "")
			fixture.Write(t, dir.path("whole"), whole)
			feed := &rotator{path: dir.path("feed.txt"), rest: whole}
			write := func() {
				feed.write(t, 2000)
				time.Sleep(time.Duration(r.IntN(2000)) * time.Microsecond) // only to vary the instant
			}

			batch := []string{"--headless", "feed.txt", "-o", "medians", "--state", "state"}
			args := slices.Concat(batch, []string{"--follow"})
			write()
			p := dir.start(t, args...)
			dir.await(t, "medians", "\n")
			for range 30 {
				for range 10 {
					write()
				}
				switch r.IntN(4) {
				case 0: // it resumes during the rotation
					p.end(t, syscall.SIGKILL)
					p = dir.start(t, args...)
				case 1: // it is paused during the rotation
					fixture.Must(t, p.Process.Signal(syscall.SIGSTOP))
				}
				rotation.during(t, write)
				fixture.Must(t, p.Process.Signal(syscall.SIGCONT))
			}
			p.end(t, syscall.SIGKILL)
			feed.write(t, len(whole))
			dir.run(t, batch...)
			want := dir.run(t, "--headless", "whole", "-o", "-").stdout
			if d := difference("medians", rotation.join(t), want); d != "" {
				t.Errorf("%s\n%s", d, fixture.Read(t, dir.path("log")))
			}
		})
	}
}

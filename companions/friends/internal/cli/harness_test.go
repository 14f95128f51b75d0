package cli_test

import (
	"bytes"
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"friends/internal/cli"
)

// A result is what a command did.
type result struct {
	code           int
	stdout, stderr string
}

// friends runs a command line, split at its spaces.
func friends(t *testing.T, line, stdin string) result {
	var stdout, stderr buffer
	code := cli.Run(t.Context(), strings.Fields(line), strings.NewReader(stdin), &stdout, &stderr)
	return result{code, stdout.String(), stderr.String()}
}

// expect fails the test unless a command exits with a code, and says each of some things on standard error.
func expect(t *testing.T, line string, code int, says ...string) result {
	t.Helper()
	r := friends(t, line, "")
	if r.code != code {
		t.Fatalf("friends %s: exit %d, want %d\n%s", line, r.code, code, r.stderr)
	}
	contains(t, r.stderr, says...)
	return r
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inSampleFolder moves the test to a new folder, with a copy of people.jsonl and meetings.jsonl.
func inSampleFolder(t *testing.T) {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(filepath.Join("..", "..", "testdata"))))
	t.Chdir(folder)
}

// selectText returns the one value that a query finds in an SQLite file.
func selectText(t *testing.T, file, query string) string {
	t.Helper()
	db, err := sql.Open("sqlite", file)
	must(t, err)
	defer func() { must(t, db.Close()) }()
	var text sql.NullString
	must(t, db.QueryRowContext(t.Context(), query).Scan(&text))
	return text.String
}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// A daemon is a command that runs until it is stopped, or the test ends.
type daemon struct {
	t    *testing.T
	log  buffer
	done chan struct{}
	stop func()
}

func start(t *testing.T, line string) *daemon {
	d := &daemon{t: t, done: make(chan struct{})}
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer close(d.done)
		if code := cli.Run(ctx, strings.Fields(line), nil, &d.log, &d.log); code != 0 {
			t.Errorf("friends %s: exit %d\n%s", line, code, d.log.String())
		}
	}()
	d.stop = func() { cancel(); <-d.done }
	t.Cleanup(func() {
		d.stop()
		if t.Failed() {
			t.Logf("friends %s logged:\n%.4000s", line, d.log.String())
		}
	})
	return d
}

func (d *daemon) hasLogged(text string) bool { return strings.Contains(d.log.String(), text) }

// await returns the last group of a pattern, once the log has it.
func (d *daemon) await(pattern string) string {
	d.t.Helper()
	var match []string
	eventually(d.t, "the log has "+pattern, func() bool {
		select {
		case <-d.done:
			d.t.FailNow()
		default:
		}
		match = regexp.MustCompile(pattern).FindStringSubmatch(d.log.String())
		return match != nil
	})
	return match[len(match)-1]
}

// serve starts a server, and returns the beginning of a command that asks it.
func serve(t *testing.T, flags string) (*daemon, string) {
	d := start(t, "serve --listen 127.0.0.1:0 --timeout 1m "+flags)
	return d, "ask --timeout 2m --server " + d.await(`address=(\S+)`) + " "
}

// A buffer is safe for concurrent use.
type buffer struct {
	mu   sync.Mutex
	data bytes.Buffer
}

func (b *buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.data.Write(p)
}

func (b *buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.data.String()
}

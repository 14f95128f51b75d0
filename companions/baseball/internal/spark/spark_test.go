package spark

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"baseball/internal/fixture"
)

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]string{"sc://spark": "sc://spark:15002", "sc://[::1]:7/": "sc://[::1]:7"} {
		if got, err := ParseAddress(text); err != nil || got.String() != want {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"spark:15002", "spark://master:7077", "sc://", "sc://spark/;token=secret"} {
		_, err := ParseAddress(text)
		fixture.WantError(t, err, "sc://HOST:PORT")
	}
}

func TestCause(t *testing.T) {
	const message = "Job aborted due to stage failure: Task 2 in stage 9.0 failed 1 times, most recent failure: " +
		"Lost task 2.0 in stage 9.0 (TID 31) (127.0.0.1 executor driver): " +
		"java.io.IOException: disk full\n\tat a.B.c(B.java:1)"
	err := fmt.Errorf("failed to execute sql: SELECT 1: %w", status.Error(codes.Internal, message))
	if got, want := cause(err), "java.io.IOException: disk full"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestJavaTooNew(t *testing.T) {
	err := new(Session).explain(status.Error(codes.Internal, "getSubject is not supported"))
	fixture.WantError(t, err, "Java 17 or 21")
}

func connect(t *testing.T) *Session {
	t.Helper()
	address, err := ParseAddress(fixture.Need(t, "BASEBALL_TEST_SPARK"))
	fixture.Must(t, err)
	session, err := Connect(t.Context(), address)
	fixture.Must(t, err)
	t.Cleanup(session.Close)
	return session
}

func cell(t *testing.T, session *Session, query string) string {
	t.Helper()
	result, err := session.Query(t.Context(), query)
	fixture.Must(t, err)
	return result.Rows[0][0]
}

func TestQuote(t *testing.T) {
	const text = "it's \\n ${spark.app.name} \"é\"\n"
	if got := cell(t, connect(t), "SELECT "+Quote(text)); got != text {
		t.Errorf("got %q, want %q", got, text)
	}
}

func TestSnapshotIsReadOnceAndNotShared(t *testing.T) {
	read := func(session *Session) string { return cell(t, session, "SELECT * FROM frozen") }
	dir := t.TempDir()
	query := fmt.Sprintf("SELECT value FROM text.`%s`", filepath.Join(dir, "file"))
	snapshot := func(content string) *Session {
		fixture.Must(t, os.WriteFile(filepath.Join(dir, "file"), []byte(content), 0o666))
		session := connect(t)
		fixture.Must(t, session.Snapshot(t.Context(), "frozen", query))
		read(session)
		return session
	}
	first, second := snapshot("old"), snapshot("new")
	if got := read(first) + " " + read(second); got != "old new" {
		t.Errorf("the sessions see %s, want old new", got)
	}
}

func TestRedactionKeepsTheServersOwn(t *testing.T) {
	session := connect(t)
	config := session.client.Config()
	fixture.Must(t, config.Set(t.Context(), redactionSetting, "card-[0-9]+"))
	fixture.Must(t, session.redactPasswords(t.Context()))
	pattern, err := config.Get(t.Context(), redactionSetting)
	fixture.Must(t, err)

	const request = "card-17\nkey: \"password\"\n  value: \"a\\\"b\"\n}"
	if got := regexp.MustCompile(pattern).ReplaceAllString(request, "*"); got != "*\n*\n}" {
		t.Errorf("%s leaves %q", pattern, got)
	}
}

func TestReleaseSession(t *testing.T) {
	session := connect(t)
	fixture.Must(t, session.channel.releaseSession(t.Context()))
	fixture.WantError(t, session.Exec(t.Context(), "SELECT 1"), "SESSION_CLOSED")
}

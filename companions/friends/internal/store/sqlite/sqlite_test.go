package sqlite

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"friends/internal/ingest"
	"friends/internal/rules"
	"friends/internal/store"
	"friends/internal/store/storetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func create(t *testing.T, path string) *Store {
	s, err := Create(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func TestConformance(t *testing.T) {
	s := create(t, filepath.Join(t.TempDir(), "friends.db"))
	storetest.Run(t, s, s)
}

func TestANewFileIsPrivateAndHasTheNameGiven(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my #1 100%25 é.db")
	must(t, create(t, path).Close())
	info, err := os.Stat(path)
	must(t, err)
	if info.Size() == 0 {
		t.Error("the schema went to another file")
	}
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestOthersFilesAreRefusedAndLeftAlone(t *testing.T) {
	folder := t.TempDir()
	text, database := filepath.Join(folder, "meetings.jsonl"), filepath.Join(folder, "other.db")
	must(t, os.WriteFile(text, bytes.Repeat([]byte("{}\n"), 100), 0o600))
	db, err := sql.Open("sqlite", database)
	must(t, err)
	_, err = db.Exec(`CREATE TABLE recipes (name TEXT)`)
	must(t, errors.Join(err, db.Close()))

	for _, path := range []string{text, database} {
		before, err := os.ReadFile(path)
		must(t, err)
		if _, err := Create(t.Context(), path); err == nil {
			t.Errorf("%s was opened", path)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%s was changed", path)
		}
	}
}

func TestANewerSchemaIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "friends.db")
	_, err := create(t, path).db.Exec(`PRAGMA user_version = 99`)
	must(t, err)
	if _, err := Open(t.Context(), path); !errors.Is(err, store.ErrNewerSchema) {
		t.Errorf("got %v", err)
	}
}

func TestAnInvalidLineIsKeptOnce(t *testing.T) {
	s := create(t, filepath.Join(t.TempDir(), "friends.db"))
	reject := ingest.Reject{
		Origin:  ingest.Origin{Source: "a:1", Record: []byte("{\xff")},
		Invalid: rules.Invalid{Reason: rules.TooLong, Detail: "why"},
	}
	for range 2 {
		must(t, s.SetAside(t.Context(), []ingest.Reject{reject}))
	}
	var got string
	const query = `SELECT group_concat(concat_ws(' ', source, hex(record), reason, detail)) FROM invalid`
	must(t, s.db.QueryRow(query).Scan(&got))
	if want := "a:1 7BFF too_long why"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestErasingNoOneErasesNoOne(t *testing.T) {
	s := create(t, filepath.Join(t.TempDir(), "friends.db"))
	must(t, s.Erase(t.Context(), nil))
	erased, err := s.Erased(t.Context(), []rules.UserID{0, 1})
	must(t, err)
	if len(erased) > 0 {
		t.Errorf("the erased are %v", erased)
	}
}

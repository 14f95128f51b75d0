package publish_test

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"testing"
	"time"

	"baseball/internal/fixture"
	"baseball/internal/publish"
	"baseball/internal/publish/folder"
	"baseball/internal/publish/s3"
)

func TestFolder(t *testing.T) { testStore(t, folder.Store(t.TempDir()+"/not yet #there")) }

func TestS3(t *testing.T) {
	bucket := fixture.Need(t, "BASEBALL_TEST_BUCKET")
	address, err := s3.ParseAddress("s3://" + bucket + "/" + rand.Text() + "/a b+é/")
	fixture.Must(t, err)
	fixture.Need(t, "AWS_ENDPOINT_URL") // never Amazon's own
	store, err := s3.Open(t.Context(), address)
	fixture.Must(t, err)
	testStore(t, store)
}

// testStore checks the contract of [publish.Store].
func testStore(t *testing.T, store publish.Store) {
	const key = "day/file.csv"
	if _, err := store.Get(t.Context(), key); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("before a Put, Get gives %v", err)
	}
	for _, want := range []string{"a long first text", "short", ""} {
		fixture.Must(t, store.Put(t.Context(), key, []byte(want)))
		if got, err := store.Get(t.Context(), key); err != nil || string(got) != want {
			t.Errorf("Get gives %q, %v; want %q", got, err, want)
		}
		link, err := store.Link(t.Context(), key, time.Hour)
		fixture.Must(t, err)
		if got := fixture.Download(t, link); got != want {
			t.Errorf("%s gives %q, want %q", link, got, want)
		}
	}
}

package publish_test

import (
	"os"
	"path"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"baseball/internal/fixture"
	"baseball/internal/publish"
	"baseball/internal/publish/folder"
)

// released is what the release 89594d1 published for the invented league. It must never be changed.
const (
	released        = "testdata/89594d1"
	releasedDay     = "2017-03-01"
	releasedVersion = "versions/2017-03-01.4d6555be4f23fb70"
)

func copyOfReleased(t *testing.T) folder.Store {
	t.Helper()
	dir := t.TempDir()
	fixture.Must(t, os.CopyFS(dir, os.DirFS(released)))
	return folder.Store(dir)
}

func wantReleasedFiles(t *testing.T, store publish.Store, day publish.Day) {
	t.Helper()
	links, err := publish.Links(t.Context(), store, day, time.Hour)
	fixture.Must(t, err)
	got := fixture.Files{}
	for _, link := range links {
		got[path.Base(link)] = fixture.Download(t, link)
	}
	want := fixture.Read(t, path.Join(released, releasedVersion))
	if diff := cmp.Diff(want, got); diff != "" || len(got) != 5 {
		t.Errorf("%d files (-want +got):\n%s", len(got), diff)
	}
}

func TestReleasedLayoutOpens(t *testing.T) {
	store := copyOfReleased(t)
	wantReleasedFiles(t, store, "")
	wantReleasedFiles(t, store, releasedDay)

	files := []publish.File{{Name: "a.csv", Rows: 1, Content: []byte("a\n1\n")}}
	for day, want := range map[publish.Day]publish.Day{"2017-02-28": releasedDay, "2017-03-02": "2017-03-02"} {
		store := copyOfReleased(t)
		_, err := publish.Publish(t.Context(), store, day, files)
		fixture.Must(t, err)
		latest, err := publish.Latest(t.Context(), store)
		fixture.Must(t, err)
		if latest != want {
			t.Errorf("after a run for %s, latest is at %s, want %s", day, latest, want)
		}
		wantReleasedFiles(t, store, releasedDay)
	}
}

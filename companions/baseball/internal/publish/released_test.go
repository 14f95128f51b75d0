package publish_test

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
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

// TestReleasedConsumer publishes the released reports again. A program that
// reads latest and the manifest must see no change but the version's name.
func TestReleasedConsumer(t *testing.T) {
	store := copyOfReleased(t)
	get := func(key string) string {
		content, err := store.Get(t.Context(), key)
		fixture.Must(t, err)
		return string(content)
	}
	oldManifest := get(releasedDay + "/manifest.json")
	reports := fixture.Read(t, path.Join(released, releasedDay))
	var files []publish.File
	for _, name := range slices.Sorted(maps.Keys(reports)) {
		rows := strings.Count(reports[name], "\n") - 1
		files = append(files, publish.File{Name: name, Rows: rows, Content: []byte(reports[name])})
	}
	_, err := publish.Publish(t.Context(), store, releasedDay, files)
	fixture.Must(t, err)

	version := strings.TrimSuffix(get("latest"), "\n")
	want := strings.Replace(oldManifest, releasedVersion, version, 1)
	for _, folder := range []string{version, releasedDay} {
		if diff := cmp.Diff(want, get(folder+"/manifest.json")); diff != "" {
			t.Errorf("the manifest of %s (-want +got):\n%s", folder, diff)
		}
		if diff := cmp.Diff(reports, fixture.Read(t, path.Join(string(store), folder))); diff != "" {
			t.Errorf("the reports of %s (-want +got):\n%s", folder, diff)
		}
	}
	if _, err := store.Get(t.Context(), releasedVersion+"/index.html"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the released version has changed: reading a page in it gives %v", err)
	}
}

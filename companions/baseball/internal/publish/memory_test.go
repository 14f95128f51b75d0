package publish

import (
	"context"
	"errors"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"baseball/internal/fixture"
)

// A memory is a store that asks before each Put whether that may succeed.
type memory struct {
	files     map[string]string
	beforePut func(key string) error
}

func newMemory() *memory {
	return &memory{files: map[string]string{}, beforePut: func(string) error { return nil }}
}

func (m *memory) String() string { return "memory" }

func (m *memory) Put(ctx context.Context, key string, content []byte) error {
	if err := errors.Join(m.beforePut(key), ctx.Err()); err != nil {
		return err
	}
	m.files[key] = string(content)
	return nil
}

func (m *memory) Get(_ context.Context, key string) ([]byte, error) {
	if content, ok := m.files[key]; ok {
		return []byte(content), nil
	}
	return nil, os.ErrNotExist
}

func (m *memory) Link(_ context.Context, key string, _ time.Duration) (string, error) {
	return key, nil
}

const (
	monday  Day = "2017-02-27"
	tuesday Day = "2017-02-28"
)

var names = []string{"a.csv", "b.csv", "c.csv"}

// filesOf returns files that all have the same content, which names the run that made them.
func filesOf(run string) (files []File) {
	for _, name := range names {
		files = append(files, File{Name: name, Rows: 1, Content: []byte(run)})
	}
	return files
}

func (m *memory) publish(t *testing.T, day Day, run string) Outcome {
	t.Helper()
	outcome, err := Publish(t.Context(), m, day, filesOf(run))
	fixture.Must(t, err)
	return outcome
}

// runIn returns the run whose files a folder has, and fails if they are a mix, or not those of its manifest.
func (m *memory) runIn(t *testing.T, folder string) string {
	t.Helper()
	run := m.files[path.Join(folder, names[0])]
	for _, name := range names {
		if got := m.files[path.Join(folder, name)]; got != run {
			t.Errorf("%s mixes %q and %q", folder, run, got)
		}
	}
	manifest, err := readManifest(t.Context(), m, folder)
	fixture.Must(t, err)
	want, err := newVersion(manifest.Day, filesOf(run))
	fixture.Must(t, err)
	if diff := cmp.Diff(want.manifest, manifest); diff != "" {
		t.Errorf("the manifest of %s (-want +got):\n%s", folder, diff)
	}
	return run
}

var pageLink = regexp.MustCompile(`href="([^#"]+)"`)

// runOnPage returns the run that a folder's page shows, and fails unless its links lead to all of that run.
func (m *memory) runOnPage(t *testing.T, folder string) string {
	t.Helper()
	html := m.files[path.Join(folder, "index.html")]
	var targets []string
	for _, match := range pageLink.FindAllStringSubmatch(html, -1) {
		targets = append(targets, path.Join(folder, match[1]))
	}
	if len(targets) == 0 {
		t.Fatalf("%s has no page with links", folder)
	}
	version := path.Dir(targets[0])
	var want []string
	for _, name := range append(slices.Clone(names), manifestName) {
		want = append(want, path.Join(version, name))
	}
	run := m.runIn(t, version)
	if !slices.Equal(targets, want) || !strings.Contains(html, ">"+run+"<") {
		t.Errorf("the page of %s links to %v, or does not show %q", folder, targets, run)
	}
	return run
}

func (m *memory) latestRun(t *testing.T) string {
	t.Helper()
	return m.runIn(t, strings.TrimSpace(m.files[latestKey]))
}

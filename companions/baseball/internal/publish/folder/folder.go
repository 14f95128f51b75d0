// Package folder publishes to a folder.
package folder

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"
)

// A Store is the path of a folder, which the first Put creates.
type Store string

func (s Store) String() string { return filepath.Clean(string(s)) }

func (s Store) path(key string) string { return filepath.Join(string(s), key) }

// Put writes a file under another name, and renames it once it is on the disk.
func (s Store) Put(ctx context.Context, key string, content []byte) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	dir := filepath.Dir(s.path(key))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(s.path(key), content, 0o666, renameio.WithTempDir(dir))
}

// Get reads a file.
func (s Store) Get(_ context.Context, key string) ([]byte, error) { return os.ReadFile(s.path(key)) }

// Link returns a file: URL, which does not expire.
func (s Store) Link(_ context.Context, key string, _ time.Duration) (string, error) {
	path, err := filepath.Abs(s.path(key))
	if err != nil {
		return "", err
	}
	link := url.URL{Scheme: "file", Path: path}
	return link.String(), nil
}

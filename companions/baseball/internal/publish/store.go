package publish

import (
	"context"
	"time"
)

// A Store holds files under keys that are separated by slashes.
type Store interface {
	// Put creates or replaces a file. A reader gets the old content or the new, never a part.
	Put(ctx context.Context, key string, content []byte) error
	// Get returns a file, or an error that is [io/fs.ErrNotExist] if a Put would create it.
	Get(ctx context.Context, key string) ([]byte, error)
	// Link returns a URL that gives the file to whoever has it, for at least that long.
	Link(ctx context.Context, key string, lifetime time.Duration) (string, error)
	// String says where the store is.
	String() string
}

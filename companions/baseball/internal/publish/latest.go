package publish

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
)

const latestKey = "latest"

// versionName matches the name of a version, and captures it and its day.
var versionName = regexp.MustCompile(`^(versions/(\d{4}-\d\d-\d\d)\.[0-9a-f]+)\s*$`)

// Latest returns the day that latest is at, or "" if nothing is published.
func Latest(ctx context.Context, store Store) (Day, error) {
	_, day, err := readLatest(ctx, store)
	return day, err
}

func readLatest(ctx context.Context, store Store) (version string, day Day, err error) {
	content, err := store.Get(ctx, latestKey)
	if errors.Is(err, fs.ErrNotExist) {
		return "", "", nil
	}
	if err != nil {
		return "", "", err
	}
	match := versionName.FindStringSubmatch(string(content))
	if match == nil {
		return "", "", fmt.Errorf("%s/%s holds %.60q, which names no version; remove it, or publish elsewhere",
			store, latestKey, content)
	}
	return match[1], Day(match[2]), nil
}

func putLatest(ctx context.Context, store Store, version string) error {
	return store.Put(ctx, latestKey, []byte(version+"\n"))
}

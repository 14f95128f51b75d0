package publish

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
)

// replacingKey holds a day while its folder is being replaced, and is empty otherwise.
// It outlives a run that is killed or loses the store, and tells the next which folder may mix two runs.
const replacingKey = ".replacing"

// putDay writes a version into the folder of its day. If that fails, it puts back what was published there.
func putDay(ctx context.Context, store Store, v version) error {
	day := v.manifest.Day
	old, published, err := findManifest(ctx, store, string(day))
	if err != nil {
		return err
	}
	if !published || old.Version == v.manifest.Version { // there are no two runs to mix
		return v.putFolder(ctx, store, string(day))
	}

	if err := store.Put(ctx, replacingKey, []byte(day)); err != nil {
		return err
	}
	if err := v.putFolder(ctx, store, string(day)); err != nil {
		if _, restoreErr := restoreInterrupted(ctx, store); restoreErr != nil {
			return fmt.Errorf("%w; the folder %s may mix two runs until the next run, but latest is whole", err, day)
		}
		return err
	}
	return store.Put(ctx, replacingKey, nil)
}

// restoreInterrupted restores the day whose replacement did not end, and returns it, or "" if there is none.
func restoreInterrupted(ctx context.Context, store Store) (Day, error) {
	content, err := store.Get(ctx, replacingKey)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if len(content) == 0 {
		return "", nil
	}
	day, err := ParseDay(string(content))
	if err != nil {
		return "", fmt.Errorf("%s/%s names no day; remove it", store, replacingKey)
	}

	err = restore(ctx, store, day)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, errDamaged):
		day = "" // someone removed what it would be restored from, which must not stop all later runs
	case err != nil:
		return "", err
	}
	return day, store.Put(ctx, replacingKey, nil)
}

// restore makes a day's folder agree with its manifest again. It goes in the order of
// writing, so a file that the store keeps refusing does not hold up those that changed.
func restore(ctx context.Context, store Store, day Day) error {
	m, err := readManifest(ctx, store, string(day))
	if err != nil {
		return err
	}
	v, err := readVersion(ctx, store, m)
	if err != nil {
		return err
	}
	return v.putFolder(ctx, store, string(day))
}

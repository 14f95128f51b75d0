// Package publish puts a day's files where consumers find them:
//
//	latest                      one line: the version of the newest day
//	index.html                  the page of that version
//	2017-03-01/                 the day's reports, index.html and manifest.json
//	versions/2017-03-01.DIGEST/ the same, under a name that no other content gets
//
// An object store replaces one file at a time, so running a day again shows a mix of two
// runs in its folder for a while. That is why latest, manifests and pages point to a version.
package publish

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"baseball/internal/publish/page"
)

// A File is a report.
type File struct {
	Name    string
	Rows    int
	Content []byte
}

// An Outcome says what [Publish] did, besides writing the day.
type Outcome struct {
	Latest      Day  // the day that latest is at now
	Restored    Day  // a day that an earlier run left half replaced, or ""
	ForeignPage bool // the index.html at the top is someone else's, and was left as it is
}

// Publish writes a day's files, and then moves latest to them unless it is at a later day.
// After a failure it can run again.
func Publish(ctx context.Context, store Store, day Day, files []File) (Outcome, error) {
	latestVersion, latestDay, err := readLatest(ctx, store)
	if err != nil {
		return Outcome{}, err
	}
	// A day after tomorrow is a mistake, which must not hold latest until that day comes.
	movesLatest := day >= latestDay || latestDay.AfterTomorrow()

	if err := refuseEmptied(ctx, store, string(day), files); err != nil {
		return Outcome{}, err
	}
	if movesLatest && latestVersion != "" {
		if err := refuseEmptied(ctx, store, latestVersion, files); err != nil {
			return Outcome{}, err
		}
	}

	restored, err := restoreInterrupted(ctx, store)
	if err != nil {
		return Outcome{}, err
	}
	v, err := newVersion(day, files)
	if err != nil {
		return Outcome{}, err
	}
	if err := v.putFolder(ctx, store, v.manifest.Version); err != nil {
		return Outcome{}, err
	}

	// From here on, consumers see the change. An interruption must not stop it halfway.
	ctx = context.WithoutCancel(ctx)
	if err := putDay(ctx, store, v); err != nil {
		return Outcome{}, err
	}
	if !movesLatest {
		return Outcome{Latest: latestDay, Restored: restored}, nil
	}
	foreign, err := putTopPage(ctx, store, v)
	if err != nil {
		return Outcome{}, err
	}
	if err := putLatest(ctx, store, v.manifest.Version); err != nil {
		return Outcome{}, err
	}
	return Outcome{Latest: day, Restored: restored, ForeignPage: foreign}, nil
}

// refuseEmptied returns an error if a report has no rows, and the one that it would supersede in a folder has some.
func refuseEmptied(ctx context.Context, store Store, folder string, files []File) error {
	old, found, err := findManifest(ctx, store, folder)
	if err != nil || !found {
		return err
	}
	for _, file := range files {
		if file.Rows == 0 && old.rowsOf(file.Name) > 0 {
			return fmt.Errorf("%s would have no rows, but that of %s has some; check the source, or publish elsewhere",
				file.Name, old.Day)
		}
	}
	return nil
}

// putTopPage writes the page at the top of the store, unless someone else's is there.
func putTopPage(ctx context.Context, store Store, v version) (foreign bool, err error) {
	old, err := store.Get(ctx, page.Name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if err == nil && !page.IsOurs(old) {
		return true, nil
	}
	return false, v.putPage(ctx, store, ".")
}

package publish

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"time"
)

// Links returns a link to each report of a day, or of the latest if day is "".
// They lead to a version, so they give the same bytes even if the day runs again.
func Links(ctx context.Context, store Store, day Day, lifetime time.Duration) ([]string, error) {
	folder := string(day)
	if day == "" {
		latestVersion, latestDay, err := readLatest(ctx, store)
		if err != nil {
			return nil, err
		}
		if latestDay == "" {
			return nil, fmt.Errorf("nothing is published in %s", store)
		}
		folder, day = latestVersion, latestDay
	}
	manifest, err := readManifest(ctx, store, folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not published in %s", day, store)
	}
	if err != nil {
		return nil, err
	}
	var links []string
	for _, file := range manifest.Files {
		link, err := store.Link(ctx, path.Join(manifest.Version, file.Name), lifetime)
		if err != nil {
			return nil, err
		}
		links = append(links, link)
	}
	return links, nil
}

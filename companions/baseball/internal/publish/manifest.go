package publish

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
)

const manifestName = "manifest.json"

var errDamaged = errors.New("is damaged; run that day again")

// A manifest lists a day's reports. It has no time in it, so the same files give the same manifest.
// The page is not listed: consumers take each entry for a CSV file.
type manifest struct {
	Day     Day     `json:"day"`
	Version string  `json:"version"`
	Files   []entry `json:"files"`
}

type entry struct {
	Name   string `json:"name"`
	Rows   int    `json:"rows"`
	SHA256 string `json:"sha256"`
}

func (m manifest) encode() []byte {
	text, _ := json.MarshalIndent(m, "", "  ") // strings and integers always have an encoding
	return append(text, '\n')
}

func readManifest(ctx context.Context, store Store, folder string) (manifest, error) {
	key := path.Join(folder, manifestName)
	text, err := store.Get(ctx, key)
	if err != nil {
		return manifest{}, err
	}
	var m manifest
	if err := json.Unmarshal(text, &m); err != nil || !m.valid() {
		return manifest{}, fmt.Errorf("%s/%s %w", store, key, errDamaged)
	}
	return m, nil
}

// findManifest is [readManifest] for a run, to which a missing or damaged manifest is no error.
func findManifest(ctx context.Context, store Store, folder string) (m manifest, found bool, err error) {
	m, err = readManifest(ctx, store, folder)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errDamaged) {
		return manifest{}, false, nil
	}
	return m, err == nil, err
}

// valid tells whether the manifest lists files, and none outside a version.
func (m manifest) valid() bool {
	for _, file := range m.Files {
		if path.Dir(path.Join(m.Version, file.Name)) != m.Version {
			return false
		}
	}
	return len(m.Files) > 0 && versionName.MatchString(m.Version)
}

// rowsOf returns the number of rows in a report, or 0 if it is not listed.
func (m manifest) rowsOf(name string) int {
	for _, file := range m.Files {
		if file.Name == name {
			return file.Rows
		}
	}
	return 0
}

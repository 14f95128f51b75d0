package publish

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"

	"baseball/internal/publish/page"
)

// A version is the files of one run.
type version struct {
	manifest manifest
	files    []File
}

// newVersion names a run's files after all that their folder will hold, so the content under a name never changes.
func newVersion(day Day, files []File) (version, error) {
	v := version{manifest: manifest{Day: day}, files: files}
	var listing []byte
	for _, file := range files {
		sum := checksum(file.Content)
		v.manifest.Files = append(v.manifest.Files, entry{Name: file.Name, Rows: file.Rows, SHA256: sum})
		listing = fmt.Appendln(listing, sum, file.Name)
	}
	html, err := v.render(".")
	if err != nil {
		return version{}, err
	}
	listing = fmt.Appendln(listing, checksum(html), page.Name)
	v.manifest.Version = fmt.Sprintf("versions/%s.%.16s", day, checksum(listing))
	return v, nil
}

func checksum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// readVersion fetches the files that a manifest lists.
func readVersion(ctx context.Context, store Store, m manifest) (version, error) {
	v := version{manifest: m}
	for _, entry := range m.Files {
		content, err := store.Get(ctx, path.Join(m.Version, entry.Name))
		if err != nil {
			return version{}, err
		}
		v.files = append(v.files, File{Name: entry.Name, Rows: entry.Rows, Content: content})
	}
	return v, nil
}

// putFolder writes the manifest last, so that it vouches for the files.
func (v version) putFolder(ctx context.Context, store Store, folder string) error {
	for _, file := range v.files {
		if err := store.Put(ctx, path.Join(folder, file.Name), file.Content); err != nil {
			return err
		}
	}
	if err := v.putPage(ctx, store, folder); err != nil {
		return err
	}
	return store.Put(ctx, path.Join(folder, manifestName), v.manifest.encode())
}

// putPage writes the page into a folder. Wherever it is, its links lead to the version, and so to the rows it shows.
func (v version) putPage(ctx context.Context, store Store, folder string) error {
	toVersion, err := filepath.Rel(folder, v.manifest.Version)
	if err != nil {
		return err
	}
	html, err := v.render(toVersion)
	if err != nil {
		return err
	}
	return store.Put(ctx, path.Join(folder, page.Name), html)
}

// render returns the page, with links that go through the given relative path.
func (v version) render(toVersion string) ([]byte, error) {
	p := page.Page{Day: string(v.manifest.Day), ManifestLink: path.Join(toVersion, manifestName)}
	for _, file := range v.files {
		report := page.Report{Name: file.Name, Link: path.Join(toVersion, file.Name), CSV: file.Content}
		p.Reports = append(p.Reports, report)
	}
	return p.Render()
}

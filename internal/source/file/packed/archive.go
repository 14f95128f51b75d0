package packed

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"paygraph/internal/source/file/packed/xlsx"
	"paygraph/internal/text"
)

// openZip opens the one file in a zip archive, or the one that the options name.
func openZip(t *Text, _ *bufio.Reader) (io.Reader, error) {
	if err := t.needFile("a zip archive or a workbook"); err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(t.file, t.Size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is extracted, so no path is insecure
		return nil, fmt.Errorf("the zip archive is damaged or %w (%s)", ErrCutShort, err.Error())
	}
	if xlsx.IsOffice(archive) {
		return openWorkbook(t, archive)
	}
	member, err := t.options.chooseInZip(archive.File)
	if err != nil {
		return nil, err
	}
	const encrypted = 1 // a bit of the flags
	const deflate64 = 9 // a method
	method := fmt.Sprint("method ", member.Method)
	if member.Method == deflate64 {
		method = "Deflate64"
	}
	switch {
	case member.Flags&encrypted != 0:
		return nil, errors.New("the zip archive has a password; unpack it first")
	case member.Method != zip.Store && member.Method != zip.Deflate:
		return nil, fmt.Errorf("the zip archive is compressed with %s, which is not read; pipe it through unzip -p",
			method)
	}
	t.Member = member.Name
	t.Size = int64(member.CompressedSize64)
	t.Done = 0
	return member.Open()
}

func (o Options) chooseInZip(files []*zip.File) (*zip.File, error) {
	files = slices.DeleteFunc(files, func(f *zip.File) bool { return !f.Mode().IsRegular() || isMacMetadata(f.Name) })
	var all listing
	var named []*zip.File
	for _, f := range files {
		switch {
		case f.Name == "mimetype":
			return nil, errors.New("it is an OpenDocument file, such as an .ods workbook; save it as .xlsx or CSV")
		case f.Name == o.Member:
			return f, nil
		case o.Member == "" || o.isMember(f.Name):
			named = append(named, f)
		}
		all.add(f.Name)
	}
	if len(named) != 1 {
		return nil, o.noMember(all)
	}
	return named[0], nil
}

// openTar opens the file in a tar archive that the options name. With no index, even an only file must be named.
func openTar(t *Text, r *bufio.Reader) (io.Reader, error) {
	var all listing
	archive := tar.NewReader(r)
	for {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil, t.options.noMember(all)
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return nil, err
		case header.Typeflag != tar.TypeReg && header.Typeflag != tar.TypeGNUSparse, isMacMetadata(header.Name):
		case !t.options.isMember(header.Name):
			all.add(header.Name)
		case header.Typeflag == tar.TypeGNUSparse:
			return nil, fmt.Errorf("%s is a sparse file, which is not read from an archive; pipe it through tar -xOf",
				text.Quote(header.Name))
		default:
			t.Member = header.Name
			return archive, nil
		}
	}
}

// isMacMetadata reports whether a file in an archive is one that macOS adds unasked.
func isMacMetadata(name string) bool {
	base := path.Base(name)
	return strings.HasPrefix(name, "__MACOSX/") || strings.HasPrefix(base, "._") || base == ".DS_Store"
}

// isMember reports whether --member names a file, with or without its folder.
func (o Options) isMember(file string) bool { return file == o.Member || path.Base(file) == o.Member }

// A listing is as much of an archive's names as a message shows.
type listing struct {
	first []string
	more  int
}

func (l *listing) add(name string) {
	const most, longest = 30, 60
	if len(l.first) == most {
		l.more++
		return
	}
	l.first = append(l.first, strings.Clone(text.Clip(name, longest)))
}

func (l listing) String() string {
	if l.more > 0 {
		return strings.Join(l.first, ", ") + ", and " + text.Number(l.more) + " more"
	}
	return strings.Join(l.first, ", ")
}

// noMember is the error for an archive with some files, of which --member does not name one.
func (o Options) noMember(all listing) error {
	switch {
	case len(all.first) == 0:
		return errors.New("the archive is empty")
	case o.Member == "":
		return fmt.Errorf("the archive holds %s; choose with --member", all)
	}
	return fmt.Errorf("--member %s is not the name of one file in the archive, which holds %s",
		text.Quote(o.Member), all)
}

package file_test

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"paygraph/internal/report"
	"paygraph/internal/source"
	"paygraph/internal/source/file"
	"paygraph/internal/test/fixture"
	"paygraph/internal/test/sourcetest"
)

func zipped(t *testing.T, text string) string {
	var b strings.Builder
	w := gzip.NewWriter(&b)
	_, err := w.Write([]byte(text))
	fixture.Must(t, err)
	fixture.Must(t, w.Close())
	return b.String()
}

func utf16(t *testing.T, order unicode.Endianness, text string) string {
	encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	fixture.Must(t, err)
	return encoded
}

// inZip returns an archive of some names and texts, in turn.
func inZip(t *testing.T, files ...string) string {
	var b strings.Builder
	w := zip.NewWriter(&b)
	for pair := range slices.Chunk(files, 2) {
		f, err := w.Create(pair[0])
		fixture.Must(t, err)
		_, err = io.WriteString(f, pair[1])
		fixture.Must(t, err)
	}
	fixture.Must(t, w.Close())
	return b.String()
}

func inTar(t *testing.T, files ...string) string {
	var b strings.Builder
	w := tar.NewWriter(&b)
	for pair := range slices.Chunk(files, 2) {
		fixture.Must(t, w.WriteHeader(&tar.Header{Name: pair[0], Size: int64(len(pair[1]))}))
		_, err := io.WriteString(w, pair[1])
		fixture.Must(t, err)
	}
	fixture.Must(t, w.Close())
	return b.String()
}

func inZstd(t *testing.T, text string) string {
	w, err := zstd.NewWriter(nil)
	fixture.Must(t, err)
	return string(w.EncodeAll([]byte(text), nil))
}

// zstdWithWindow returns a frame of one line that asks for a window of 2 to some power, as zstd --long does.
func zstdWithWindow(power byte) string {
	const magic, lastRawBlockOfFour = "\x28\xb5\x2f\xfd", "\x21\x00\x00"
	return magic + string([]byte{0, (power - 10) << 3}) + lastRawBlockOfFour + "one\n"
}

func inDeflate64Zip(t *testing.T) string {
	var b strings.Builder
	w := zip.NewWriter(&b)
	_, err := w.CreateRaw(&zip.FileHeader{Name: "a.txt", Method: 9})
	fixture.Must(t, err)
	fixture.Must(t, w.Close())
	return b.String()
}

func inSparseTar(t *testing.T) string {
	var b strings.Builder
	w := tar.NewWriter(&b)
	fixture.Must(t, w.WriteHeader(&tar.Header{Name: "a.txt", Typeflag: tar.TypeGNUSparse, Format: tar.FormatGNU}))
	fixture.Must(t, w.Close())
	return b.String()
}

func read(t *testing.T, content string) (got string, err error) { return readMember(t, content, "") }

func readMember(t *testing.T, content, member string) (got string, err error) {
	path := filepath.Join(t.TempDir(), "input")
	fixture.Write(t, path, content)
	input := file.New(path, file.Options{Member: member})
	err = report.EachLine(t.Context(), input, nil, func(report.Progress) {}, func(line *report.Line) error {
		got += fmt.Sprintf("%d:%s ", line.Number, line.Text)
		return nil
	})
	return got, err
}

func TestEncodingsGiveTheSameLines(t *testing.T) {
	const text = "José\r\n\r\n美玲🙂\nlast"
	for name, content := range map[string]string{
		"plain":            text,
		"BOM":              "\ufeff" + text,
		"gzip":             zipped(t, text),
		"gzip in two":      zipped(t, text[:4]) + zipped(t, text[4:]),
		"padded gzip":      zipped(t, text[:4]) + "\x00\x00" + zipped(t, text[4:]) + strings.Repeat("\x00", 100_000),
		"zstd in two":      inZstd(t, text[:4]) + inZstd(t, text[4:]),
		"bzip2":            fixture.Read(t, "testdata/text.bz2"),
		"zip":              inZip(t, "folder/", "", "folder/a.txt", text, "__MACOSX/folder/._a.txt", "litter"),
		"CR alone":         strings.NewReplacer("\r\n", "\r", "\n", "\r").Replace(text),
		"UTF-16 LE":        utf16(t, unicode.LittleEndian, text),
		"UTF-16 BE":        utf16(t, unicode.BigEndian, text),
		"UTF-16 in a gzip": zipped(t, utf16(t, unicode.LittleEndian, text)),
	} {
		if got, err := read(t, content); err != nil || got != "1:José 3:美玲🙂 4:last " {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestACutGzipIsAnError(t *testing.T) {
	whole := zipped(t, "one\ntwo\n")
	if _, err := read(t, whole[:len(whole)-5]); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("got %v", err)
	}
}

func TestAGzipIsResumedOnlyIfItsStartIsTheSame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "input")
	var from source.Cursor
	for _, c := range []struct{ holds, want string }{
		{"one\n", "one\n"},
		{"one\ntwo\n", "two\n"},
		{"six\ntwo\nten\n", "six\ntwo\nten\n"},
	} {
		fixture.Write(t, path, zipped(t, c.holds))
		reader, err := file.New(path, file.Options{}).Open(from)
		fixture.Must(t, err)
		text := make([]byte, 100)
		read, err := reader.Read(t.Context(), text)
		fixture.Must(t, err)
		reader.Close()
		from = reader.Cursor()
		if string(text[:read.N]) != c.want {
			t.Errorf("from %q: got %q, want %q", c.holds, text[:read.N], c.want)
		}
	}
}

func TestAGzipThatAppearsLaterIsUnpacked(t *testing.T) {
	path := filepath.Join(t.TempDir(), "input")
	reader, err := file.New(path, file.Options{Follow: true}).Open(nil)
	fixture.Must(t, err)
	defer reader.Close()
	fixture.Write(t, path, zipped(t, "one\n"))
	var read source.Read
	text := make([]byte, 100)
	for read.N == 0 {
		read, err = reader.Read(t.Context(), text)
		fixture.Must(t, err)
	}
	if got := string(text[:read.N]); got != "one\n" {
		t.Errorf("got %q", got)
	}
}

func TestEachKindOfFileConforms(t *testing.T) {
	inFile := func(follow bool, encode func(*testing.T, string) string) sourcetest.Maker {
		return func(t *testing.T, text string) func() source.Input {
			path := filepath.Join(t.TempDir(), "input")
			fixture.Write(t, path, encode(t, text))
			return func() source.Input { return file.New(path, file.Options{Follow: follow}) }
		}
	}
	asIs := func(_ *testing.T, text string) string { return text }
	for name, maker := range map[string]sourcetest.Maker{
		"plain":    inFile(false, asIs),
		"followed": inFile(true, asIs),
		"gzip":     inFile(false, zipped),
		"zstd":     inFile(false, inZstd),
		"zip":      inFile(false, func(t *testing.T, text string) string { return inZip(t, "a", text) }),
		"UTF-16":   inFile(false, func(t *testing.T, text string) string { return utf16(t, unicode.BigEndian, text) }),
	} {
		t.Run(name, func(t *testing.T) { sourcetest.Run(t, maker) })
	}
}

func TestArchivesAndWhatIsRefused(t *testing.T) {
	two := []string{"2018/a.txt", "one\n", "2018/b.txt", "two\n"}
	for _, c := range []struct{ content, member, want string }{
		{inZip(t, two...), "2018/b.txt", "1:two "},
		{inZip(t, two...), "b.txt", "1:two "},
		{zipped(t, inTar(t, two...)), "b.txt", "1:two "},
		{inZip(t, two...), "", "the archive holds 2018/a.txt, 2018/b.txt; choose with --member"},
		{inTar(t, two...), "", "the archive holds 2018/a.txt, 2018/b.txt; choose with --member"},
		{inZip(t, two[:2]...), "c.txt", "is not the name of one file in the archive"},
		{inZip(t, "x/a", "", "y/a", ""), "a", "is not the name of one file in the archive"},
		{inZip(t), "", "the archive is empty"},
		{inZip(t, "[Content_Types].xml", "", "xl/workbook.xml", ""), "", "the workbook is damaged"},
		{inZip(t, "mimetype", ""), "", "OpenDocument"},
		{"\xd0\xcf\x11\xe0", "", "an old .xls workbook"},
		{"\xd0\xcf\x11\xe0" + strings.Join(strings.Split("EncryptedPackage", ""), "\x00"), "", "locked"},
		{"PAR1\x15 and no end", "", "the Parquet data is cut short"},
		{"PAR1\x15 PARE", "", "encrypted"},
		{"Obj\x01", "", "Avro is not read"},
		{inZip(t, two...)[:100], "", "damaged or cut short"},
		{"plain\n", "a.txt", "this is none"},
		{inZstd(t, "one\ntwo\n")[:12], "", "cut short"},
		{zipped(t, "one\n") + "and some more text", "", "something other than gzip follows"},
		{"\xfd7zXZ\x00\x00", "", "xz -dc"},
		{inDeflate64Zip(t), "", "compressed with Deflate64, which is not read; pipe it through unzip -p"},
		{zstdWithWindow(27), "", "1:one "},
		{zstdWithWindow(28), "", "wider than the limit of 128 MiB; pipe the file through zstd -dc --long=31"},
		{inSparseTar(t), "a.txt", "is a sparse file, which is not read from an archive; pipe it through tar -xOf"},
		{zipped(t, zipped(t, zipped(t, zipped(t, zipped(t, "one\n"))))), "", "packed more than"},
		{"BZh, a name\nPK,another\n", "", "1:BZh, a name 2:PK,another "},
	} {
		got, err := readMember(t, c.content, c.member)
		if err != nil {
			got = err.Error()
		}
		fixture.Contains(t, got, c.want)
	}
}

func TestOnlyAFewShortNamesOfAnArchiveAreKept(t *testing.T) {
	var files []string
	for i := range 100 {
		files = append(files, fmt.Sprint(i, strings.Repeat("a", 100_000)), "")
	}
	_, err := read(t, inZstd(t, inTar(t, files...)))
	if err == nil || len(err.Error()) > 3000 || !strings.Contains(err.Error(), "and 70 more") {
		t.Errorf("the error is %.3000v", err)
	}
}

func TestAPathThatEndsInASlashIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Write(t, "feed.log", "one\n")
	for _, path := range []string{"missing/", "feed.log/", "./"} {
		_, err := file.New(path, file.Options{}).Open(nil)
		fixture.Contains(t, fmt.Sprint(err), "cannot read "+path)
	}
}

func TestCopiesAreFoundInAFolderWhoseNameHasWildcards(t *testing.T) {
	for _, folder := range []string{"old", "old[eu]", `old\?*`} {
		t.Chdir(t.TempDir())
		archive := filepath.Join(t.TempDir(), folder)
		if os.Mkdir(archive, 0o777) != nil {
			continue // the system allows no such name
		}
		options := file.Options{Rotated: archive}
		fixture.Write(t, "feed.log", "one\ntwo\n")
		_, from := readFrom(t, file.New("feed.log", options), nil)

		fixture.Append(t, "feed.log", "three\n")
		fixture.Must(t, os.Rename("feed.log", filepath.Join(archive, "feed.log.1")))
		fixture.Write(t, "feed.log", "four\n")
		if got, _ := readFrom(t, file.New("feed.log", options), from); got != "three\nfour\n" {
			t.Errorf("with the copy in %s: got %q", folder, got)
		}
	}
}

// readFrom returns an input's text after a cursor, and the cursor at its end.
func readFrom(t *testing.T, input source.Input, from source.Cursor) (text string, end source.Cursor) {
	reader, err := input.Open(from)
	fixture.Must(t, err)
	defer reader.Close()
	buf := make([]byte, 100)
	for {
		read, err := reader.Read(t.Context(), buf)
		if errors.Is(err, io.EOF) {
			return text, reader.Cursor()
		}
		fixture.Must(t, err)
		text += string(buf[:read.N])
	}
}

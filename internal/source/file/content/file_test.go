package content_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/packed"
	"paygraph/internal/test/fixture"
)

// Packed files pass their decoders on to each other, and give their first bytes again from memory.
func TestPackedFilesGiveTheirOwnTextAtAnyOffset(t *testing.T) {
	encoder, err := zstd.NewWriter(nil)
	fixture.Must(t, err)
	var files []*content.File
	var texts []string
	for i, lines := range []int{1, 10, 40, 2000} {
		text := fixture.FanOut(i, strings.Repeat("A", i+1), lines)
		path := filepath.Join(t.TempDir(), fmt.Sprint(i))
		fixture.Write(t, path, string(encoder.EncodeAll([]byte(text), nil)))
		f, err := content.Open(path, packed.Options{})
		fixture.Must(t, err)
		t.Cleanup(f.Close)
		files = append(files, f)
		texts = append(texts, text)
	}

	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		i := r.IntN(len(files))
		f, text := files[i], texts[i]
		if r.IntN(5) == 0 {
			f.Close()
			f.Reopen()
		}
		reach := []int{100, 1100, len(text)}[r.IntN(3)]
		offset := r.IntN(min(reach, len(text)))
		got := make([]byte, r.IntN(reach))
		n, err := f.ReadAt(got, int64(offset))
		if want := text[offset:min(offset+len(got), len(text))]; string(got[:n]) != want || err != nil {
			t.Fatalf("file %d at %d: got %.80q, %v; want %.80q", i, offset, got[:n], err, want)
		}
	}
}

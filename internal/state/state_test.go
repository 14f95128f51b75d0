package state

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// A note is a section that holds a text.
type note struct {
	label Label
	text  Text
}

func (n *note) Label() Label          { return n.label }
func (n *note) Save() (Encode, error) { return JSON(n.text), nil }

func (n *note) Restore(_ int, saved []byte) error { return json.Unmarshal(saved, &n.text) }

func fileOf(t testing.TB, sections ...Section) (file []byte) {
	draft, err := Save(sections...)
	if err != nil {
		t.Fatal(err)
	}
	draft.Encode().write(func(p []byte) { file = append(file, p...) })
	return file
}

func TestSectionsAreRestoredByName(t *testing.T) {
	file := fileOf(t,
		&note{Label{"a", 1}, "Jos\xe9\n"},
		&note{Label{"dropped", 1}, "x"},
		&note{Label{"b", 1}, "é"})
	s, err := parse(file)
	if err != nil {
		t.Fatal(err)
	}
	a := &note{label: Label{"a", 2}}
	b := &note{label: Label{"b", 1}}
	added := &note{Label{"added", 1}, "fresh"}
	if err := s.Restore(b, added, a); err != nil || a.text != "Jos\xe9\n" || b.text != "é" || added.text != "fresh" {
		t.Errorf("got %q, %q, %q and %v", a.text, b.text, added.text, err)
	}
}

func TestANewerSectionIsRefused(t *testing.T) {
	s, err := parse(fileOf(t, &note{label: Label{"a", 2}}))
	if err == nil {
		err = s.Restore(&note{label: Label{"a", 1}})
	}
	if err == nil || !strings.Contains(err.Error(), `section "a" has version 2, from a newer paygraph`) {
		t.Errorf("got %v", err)
	}
}

func FuzzNumbers(f *testing.F) {
	f.Add(int64(0), int64(math.MinInt64), int64(math.MaxInt64), int64(-1))
	f.Fuzz(func(t *testing.T, a, b, c, d int64) {
		rows, err := PackNumbers(2, []int64{a, b, c, d}).Rows(2)
		if err != nil || !reflect.DeepEqual(rows, [][]int64{{a, b}, {c, d}}) {
			t.Errorf("got %d, %v", rows, err)
		}
	})
}

// A body that passes its checksum is either refused, or gives sections that can be written and read again.
func FuzzParse(f *testing.F) {
	bodyOf := func(file []byte) []byte { return file[bytes.IndexByte(file, '\n')+1 : len(file)-crc32.Size] }
	f.Add(Version, bodyOf(fileOf(f, &note{Label{"a", 1}, "text"})))
	for i, path := range []string{"../cli/run/testdata/v1/state", "../test/e2e/testdata/state-v2/state"} {
		file, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(i+1, bodyOf(file))
	}
	f.Fuzz(func(t *testing.T, version int, body []byte) {
		file := append(fmt.Appendf(nil, firstLine, version), body...)
		s, err := parse(binary.LittleEndian.AppendUint32(file, crc32.Checksum(file, castagnoli)))
		if err != nil {
			return
		}
		again, err := s.Pack().Unpack()
		same := func(a, b Encoded) bool { return a.Label == b.Label && bytes.Equal(a.Data, b.Data) }
		if err != nil || !slices.EqualFunc(s, again, same) {
			t.Errorf("%+v came back as %+v, %v", s, again, err)
		}
	})
}

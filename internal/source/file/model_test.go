package file_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"paygraph/internal/source"
	"paygraph/internal/source/file"
	"paygraph/internal/source/file/content"
	"paygraph/internal/test/fixture"
	"paygraph/internal/test/seeded"
)

// The model takes turns, at random, between what happens to a folder and a run that follows it.
// The run lists, reads, saves, pauses and is killed. No two lines that are written are the same.
// In the end it must have read what a batch run finds in all the files that were ever there.
func TestModelEachLineOfAFolderIsReadOnce(t *testing.T) {
	seeded.Each(t, 8, func(t *testing.T, r *rand.Rand) {
		run := &modelRun{t: t, rand: r, dir: t.TempDir()}
		folder := newModelFolder(t, r, run)
		defer run.kill()
		run.start()
		for range 150 {
			switch turn := r.IntN(100); {
			case turn < 40:
				folder.act()
			case run.catalog == nil:
				if turn > 75 {
					run.start()
				}
			case turn < 55:
				run.list()
			case turn < 85:
				run.readSome()
			case turn < 94:
				run.save()
			case turn < 99:
				run.kill()
			case r.IntN(3) == 0:
				time.Sleep(content.SettleTime)
			}
		}
		folder.finish()
		if run.catalog == nil {
			run.start()
		}
		want := readInBatch(t, run.dir, folder.deleted)
		if len(want) != folder.written {
			t.Fatalf("a batch run read %d lines, and %d were written", len(want), folder.written)
		}
		fixture.Eventually(t, func() string {
			time.Sleep(20 * time.Millisecond)
			run.catchUp()
			return run.lacks(want, folder)
		})

		// Nor does a later run find anything to add.
		run.save()
		run.kill()
		run.start()
		run.catchUp()
		if fault := run.lacks(want, folder); fault != "" {
			t.Error(fault)
		}
	})
}

// readInBatch returns the lines of some folders, as a run that does not follow them reads them.
func readInBatch(t *testing.T, dirs ...string) map[string]string {
	isStray := func(path string) bool { return strings.HasSuffix(path, ".xz") } // it would end the run
	run := &modelRun{t: t, catalog: file.NewCatalog(dirs, file.Options{}, isStray)}
	defer run.kill()
	t.Log("batch")
	run.catchUp()
	return run.readers()
}

// A modelRun reads the inputs of a catalog as a feed does, but on one goroutine.
type modelRun struct {
	t    *testing.T
	rand *rand.Rand
	dir  string

	catalog *file.Catalog // nil while it is down
	inputs  []*modelInput
	saved   []modelInput
	events  []string
}

// A modelInput is what was read of one input.
type modelInput struct {
	name    string
	reader  source.Reader // nil once it has ended
	cursor  source.Cursor
	retired bool
	half    string
	lines   []string
}

func (m *modelRun) start() {
	m.t.Log("start")
	m.catalog = file.NewCatalog([]string{m.dir}, file.Options{Follow: true}, func(string) bool { return false })
	var known []source.Input
	for _, saved := range m.saved {
		known = append(known, m.catalog.Known(saved.name, saved.cursor))
	}
	for i, saved := range m.saved {
		saved.lines = slices.Clone(saved.lines)
		m.open(&saved, known[i])
	}
	m.list()
}

func (m *modelRun) open(in *modelInput, input source.Input) {
	m.inputs = append(m.inputs, in)
	in.reader = nil
	if !in.retired {
		reader, err := input.Open(in.cursor)
		fixture.Must(m.t, err)
		in.reader = reader
		in.cursor = reader.Cursor()
	}
}

func (m *modelRun) list() {
	found, err := m.catalog.More(m.t.Context())
	fixture.Must(m.t, err)
	for _, input := range found {
		m.t.Log("found", input.Name())
		m.open(&modelInput{name: input.Name()}, input)
	}
}

// read reads once from an input, without waiting, and reports whether that gave anything.
func (m *modelRun) read(in *modelInput, size int) bool {
	if in.reader == nil {
		return false
	}
	ctx, cancel := context.WithCancel(m.t.Context())
	cancel()
	buf := make([]byte, size)
	read, err := in.reader.Read(ctx, buf)
	if !errors.Is(err, io.EOF) && !errors.Is(err, context.Canceled) {
		fixture.Must(m.t, err)
	}
	in.cursor = in.reader.Cursor()
	m.events = append(m.events, read.Events...)
	if read.N > 0 || len(read.Events) > 0 || read.Retired {
		m.t.Logf("read %s: %.12q %d %v retired=%v", in.name, buf[:read.N], read.N, read.Events, read.Retired)
	}

	text := in.half + string(buf[:read.N])
	isLastLine := read.N == 0 && (read.Deleted || errors.Is(err, io.EOF))
	if isLastLine && strings.HasSuffix(text, "}") { // a feed counts any other half as invalid
		text += "\n"
	}
	lines := strings.Split(text, "\n")
	in.half = lines[len(lines)-1]
	if !read.Repeated {
		in.lines = append(in.lines, lines[:len(lines)-1]...)
	}
	if errors.Is(err, io.EOF) {
		in.retired = read.Retired
		in.reader.Close()
		in.reader = nil
	}
	return read.N > 0 || len(read.Events) > 0
}

func (m *modelRun) readSome() {
	for _, in := range m.inputs {
		for range m.rand.IntN(4) {
			m.read(in, 1+m.rand.IntN(3000))
		}
	}
}

func (m *modelRun) catchUp() {
	m.list()
	for _, in := range m.inputs {
		for more := true; more; {
			more = m.read(in, 4096)
		}
	}
}

func (m *modelRun) save() {
	m.t.Log("save")
	m.saved = nil
	for _, in := range m.inputs {
		m.saved = append(m.saved, *in)
	}
}

func (m *modelRun) kill() {
	m.t.Log("kill")
	for _, in := range m.inputs {
		if in.reader != nil {
			in.reader.Close()
		}
	}
	m.catalog = nil
	m.inputs = nil
}

// hasSaved reports whether no kill can make the run need some text again.
func (m *modelRun) hasSaved(text string) bool {
	for line := range strings.Lines(text) {
		has := func(in modelInput) bool {
			return in.half == line || slices.Contains(in.lines, strings.TrimSuffix(line, "\n"))
		}
		if !slices.ContainsFunc(m.saved, has) {
			return false
		}
	}
	return true
}

// readers returns the name of the input that gave each line. It fails the test if a line was read twice.
func (m *modelRun) readers() map[string]string {
	readers := map[string]string{}
	for _, in := range m.inputs {
		for _, line := range in.lines {
			if other, ok := readers[line]; ok {
				m.t.Fatalf("%s was read from %s and from %s", line, other, in.name)
			}
			readers[line] = in.name
		}
	}
	return readers
}

// lacks returns what the run has yet to read or to name. It fails the test if it has read any other line.
func (m *modelRun) lacks(want map[string]string, folder *modelFolder) string {
	got := m.readers()
	for line := range got {
		if want[line] == "" {
			m.t.Fatalf("%q was read, and never written", line)
		}
	}
	said := strings.Join(m.events, "\n")
	for number := range folder.written {
		line := lineOf(number)
		isExcused := folder.excused[line] != "" && strings.Contains(said, folder.excused[line])
		if got[line] == "" && !isExcused {
			return line + " was not read"
		}
	}
	return fixture.Lacks(said, folder.strays...)
}

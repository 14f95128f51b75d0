package file_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"paygraph/internal/test/fixture"
)

// A modelFolder is where writers append and rotate, and people drop, copy, unpack and delete files.
type modelFolder struct {
	t    *testing.T
	rand *rand.Rand
	run  *modelRun

	deleted string // a folder that keeps each file that is deleted, for the batch run

	clock   time.Time // of the files; it is in the past, so that none of them has to settle
	written int       // lines
	names   int
	logs    []*modelLog
	dropped map[string]string // the text of each file that is no log
	upload  func()            // finishes the one that is under way
	unended string            // a file whose last line has no newline
	strays  []string
	excused map[string]string // for each line that could not be read, the file that must be named
}

// A modelLog is a file that grows and is rotated.
type modelLog struct {
	name   string
	copies []string // their names, oldest first
	texts  []string
	next   func() // the second step of a write, a rotation or a compression
}

func newModelFolder(t *testing.T, r *rand.Rand, run *modelRun) *modelFolder {
	return &modelFolder{
		t: t, rand: r, run: run,
		deleted: t.TempDir(),
		clock:   time.Now().Add(-time.Hour),
		logs:    []*modelLog{{name: "a.log"}, {name: "pay.jsonl"}},
		dropped: map[string]string{},
		excused: map[string]string{},
	}
}

func (f *modelFolder) path(name string) string { return filepath.Join(f.run.dir, name) }

func (f *modelFolder) read(name string) string { return fixture.Read(f.t, f.path(name)) }

func lineOf(number int) string {
	return fmt.Sprintf(`{"n": %d, "actor": "Ana", "target": "Bo"}`, number)
}

// lines returns a few new lines, or more than a fingerprint's head.
func (f *modelFolder) lines() string {
	most := []int{3, 80}[f.rand.IntN(2)]
	return f.nextLines(1 + f.rand.IntN(most))
}

func (f *modelFolder) nextLines(n int) string {
	var text strings.Builder
	for range n {
		text.WriteString(lineOf(f.written) + "\n")
		f.written++
	}
	return text.String()
}

func (f *modelFolder) touch(name string) {
	f.clock = f.clock.Add(1234567 * time.Microsecond)
	fixture.Must(f.t, os.Chtimes(f.path(name), time.Time{}, f.clock))
}

func (f *modelFolder) append(name, text string) {
	f.t.Logf("append %s: %.12q %d", name, text, len(text))
	fixture.Append(f.t, f.path(name), text)
	f.touch(name)
}

// write writes a file, which it compresses if the name says so.
func (f *modelFolder) write(name, text string) {
	f.t.Logf("write %s: %.12q %d", name, text, len(text))
	put(f.t, f.path(name), text)
	f.touch(name)
}

func (f *modelFolder) rename(from, to string) {
	f.t.Log("rename", from, to)
	fixture.Must(f.t, os.Rename(f.path(from), f.path(to)))
}

func (f *modelFolder) remove(name string) {
	f.t.Log("remove", name)
	fixture.Write(f.t, filepath.Join(f.deleted, f.newName("deleted%d")), f.read(name))
	fixture.Must(f.t, os.Remove(f.path(name)))
	delete(f.dropped, name)
}

func (f *modelFolder) newName(format string) string {
	f.names++
	return fmt.Sprintf(format, f.names)
}

func (f *modelFolder) act() {
	log := f.logs[f.rand.IntN(len(f.logs))]
	switch turn := f.rand.IntN(22); {
	case turn == 21:
		f.append("pay.1.jsonl", f.lines()) // another worker's file, though it is named like a copy
	case turn == 20:
		f.dropOrDeleteUnended()
	case turn >= 12:
		f.actOnDropped()
	case log.next != nil:
		log.next()
		log.next = nil
	case turn < 5:
		f.append(log.name, f.lines())
	case turn < 6:
		text := f.lines()
		half := 1 + f.rand.IntN(len(text)-1)
		f.append(log.name, text[:half])
		log.next = func() { f.append(log.name, text[half:]) }
	case turn < 9:
		f.rotate(log)
	case turn < 10:
		f.compress(log)
	case turn < 11 && len(log.copies) > 1 && f.run.hasSaved(log.texts[0]+log.texts[1]):
		f.remove(log.copies[0])
		log.copies = log.copies[1:]
		log.texts = log.texts[1:]
	case f.read(log.name) != "":
		f.write(f.newName("backup%d"), f.read(log.name))
	}
}

func (f *modelFolder) rotate(log *modelLog) {
	if _, err := os.Stat(f.path(log.name)); err != nil {
		return
	}
	for i, name := range log.copies {
		extension := name[len(strings.TrimSuffix(name, ".gz")):]
		log.copies[i] = fmt.Sprint(log.name, ".", len(log.copies)-i+1, extension)
		f.rename(name, log.copies[i])
	}
	newest, text := log.name+".1", f.read(log.name)
	log.copies = append(log.copies, newest)
	log.texts = append(log.texts, text)
	switch f.rand.IntN(3) {
	case 0:
		f.write(newest, text)
		log.next = func() { f.write(log.name, "") }
	case 1:
		f.rename(log.name, newest)
		log.next = func() { f.write(log.name, "") }
	default:
		f.rename(log.name, newest)
	}
}

// compress does as gzip does, which keeps the file's time.
func (f *modelFolder) compress(log *modelLog) {
	i := slices.IndexFunc(log.copies, func(name string) bool { return !strings.HasSuffix(name, ".gz") })
	if i < 0 {
		return
	}
	name, packed := log.copies[i], zipped(f.t, log.texts[i])
	f.t.Log("begin to compress", name)
	fixture.Write(f.t, f.path(name+".gz"), packed[:f.rand.IntN(len(packed))&^1]) // never half of the magic number
	log.next = func() {
		info, err := os.Stat(f.path(name))
		fixture.Must(f.t, err)
		fixture.Write(f.t, f.path(name+".gz"), packed)
		fixture.Must(f.t, os.Chtimes(f.path(name+".gz"), time.Time{}, info.ModTime()))
		f.remove(name)
		log.copies[i] = name + ".gz"
	}
}

func (f *modelFolder) drop(name, text string) {
	f.write(name, text)
	f.dropped[name] = text
}

func (f *modelFolder) actOnDropped() {
	var name string
	if names := slices.Sorted(maps.Keys(f.dropped)); len(names) > 0 {
		name = names[f.rand.IntN(len(names))]
	}
	text := f.dropped[name]
	twin := strings.TrimSuffix(name+".gz", ".gz.gz")
	switch turn := f.rand.IntN(12); {
	case turn < 3 || name == "":
		format := []string{"day%d.jsonl", "export%d.jsonl.gz", "pay-2016-04-%02d.jsonl"}[f.rand.IntN(3)]
		f.drop(f.newName(format), f.lines())
	case turn < 4 && f.read(twin) == "": // gzip -k, or gunzip -k
		f.drop(twin, text)
	case turn < 5:
		moved := f.newName("moved%d") + filepath.Ext(name)
		f.rename(name, moved)
		delete(f.dropped, name)
		f.dropped[moved] = text
	case turn < 6:
		f.beginOrEndUpload()
	case turn < 7 && len(f.strays) == 0:
		f.strays = append(f.strays, "stray.xz")
		f.write("stray.xz", "\xfd7zXZ\x00")
	case !f.run.hasSaved(text):
	case turn < 9:
		f.remove(name)
	case turn < 10:
		f.remove(name)
		f.drop(name, f.lines())
	case f.isOnlyCopy(name):
		f.remove(name)
		f.drop(name, text+f.lines())
	}
}

// isOnlyCopy reports whether no other file has a text. Two that went on differently would be two texts.
func (f *modelFolder) isOnlyCopy(name string) bool {
	for other, text := range f.dropped {
		if other != name && (strings.HasPrefix(text, f.dropped[name]) || strings.HasPrefix(f.dropped[name], text)) {
			return false
		}
	}
	return true
}

func (f *modelFolder) beginOrEndUpload() {
	if f.upload != nil {
		f.upload()
		f.upload = nil
		return
	}
	name, text := f.newName("upload%d.gz"), f.lines()
	packed := zipped(f.t, text)
	half := 2 + f.rand.IntN(len(packed)-2)
	f.append(name, packed[:half])
	f.upload = func() {
		f.append(name, packed[half:])
		f.dropped[name] = text
	}
}

func (f *modelFolder) dropOrDeleteUnended() {
	if f.unended == "" {
		f.unended = f.newName("unended%d")
		f.write(f.unended, strings.TrimSpace(f.lines()))
		return
	}
	if f.run.hasSaved(f.read(f.unended)) {
		f.remove(f.unended)
		f.unended = ""
	}
}

// finish ends what is under way. Then a file that was read gets more lines, and is deleted, while the run is down.
func (f *modelFolder) finish() {
	for _, log := range f.logs {
		if log.next != nil {
			log.next()
		}
	}
	if f.upload != nil {
		f.upload()
	}
	if f.unended != "" {
		f.append(f.unended, "\n")
	}
	for _, in := range f.run.saved {
		name := filepath.Base(in.name)
		if strings.HasSuffix(name, ".jsonl") && !in.retired && f.dropped[name] != "" && f.isOnlyCopy(name) {
			f.run.kill()
			f.append(name, f.lines())
			for line := range strings.Lines(f.read(name)) {
				f.excused[strings.TrimSuffix(line, "\n")] = name
			}
			f.remove(name)
			return
		}
	}
}

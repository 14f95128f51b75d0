package output_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"paygraph/internal/output"
	"paygraph/internal/test/fixture"
	"paygraph/internal/test/seeded"
)

// The model takes turns, at random, between a run and logrotate. Each step of a rotation is a turn of its own,
// so the run writes, saves, pauses, is killed and resumes between any two of them.
func TestModelThePiecesJoinToTheCleanOutput(t *testing.T) {
	seeded.Each(t, 12, func(t *testing.T, r *rand.Rand) {
		path := filepath.Join(t.TempDir(), "out")
		run := &modelRun{t: t, path: path, lines: modelLines(r)}
		rotator := &modelRotator{t: t, path: path}
		defer run.kill()
		run.start()
		for range 120 {
			switch turn := r.IntN(20); {
			case turn < 6:
				rotator.step(r)
			case run.file == nil:
				rotator.beside(run.start)
			case turn < 12:
				run.put(r.IntN(400))
			case turn < 16:
				rotator.beside(run.tick)
			case turn < 18:
				rotator.beside(run.save)
			case turn < 19:
				run.kill()
			default:
				rotator.beside(run.stop)
			}
		}
		rotator.finish()
		if run.file == nil {
			run.start()
		}
		run.put(len(run.lines))
		run.stop()

		if got, want := rotator.join(), strings.Join(run.lines, ""); got != want {
			t.Errorf("the pieces have %d bytes, and the clean output %d", len(got), len(want))
		}
		if asides, _ := filepath.Glob(path + ".*.old"); len(asides) > 0 {
			t.Errorf("%v were set aside", asides)
		}
	})
}

// modelLines returns lines that all differ, as alerts do, or that seldom do, like medians.
func modelLines(r *rand.Rand) []string {
	lines := make([]string, 12_000)
	spell := []int{1, 700, len(lines)}[r.IntN(3)]
	for i := range lines {
		lines[i] = fmt.Sprintf("%d.00\n", i/spell)
	}
	return lines
}

// A modelRun writes lines as a run with a state does.
type modelRun struct {
	t     *testing.T
	path  string
	lines []string

	file *output.Growing // nil while it is down
	next int

	savedMark []byte
	savedNext int
}

func (m *modelRun) start() {
	m.t.Log("start at line", m.savedNext)
	var from output.Mark
	if m.savedMark != nil {
		fixture.Must(m.t, json.Unmarshal(m.savedMark, &from))
	}
	m.file = start(m.t, m.path, from)
	m.next = m.savedNext
	m.save()
}

func (m *modelRun) put(n int) {
	end := min(m.next+n, len(m.lines))
	m.t.Log("put up to line", end)
	m.file.Put([]byte(strings.Join(m.lines[m.next:end], "")))
	m.next = end
}

func (m *modelRun) tick() {
	update, err := m.file.Follow()
	fixture.Must(m.t, err)
	m.t.Log("tick", update.Events)
	if update.Save {
		m.save()
	}
}

func (m *modelRun) save() {
	mark, err := m.file.Mark()
	fixture.Must(m.t, err)
	m.t.Log("save at", mark.Length, "with", len(mark.Owed), "owed, and to skip", mark.Skip)
	m.savedMark, err = json.Marshal(mark)
	fixture.Must(m.t, err)
	m.savedNext = m.next
}

func (m *modelRun) stop() {
	m.save()
	fixture.Must(m.t, m.file.Commit())
	m.kill()
}

// kill leaves the descriptor to the garbage collector, since closing the file would flush it.
func (m *modelRun) kill() {
	m.t.Log("down")
	m.file = nil
}

// A modelRotator does what logrotate does, with create, nocreate or copytruncate, and with or without compress.
type modelRotator struct {
	t       *testing.T
	path    string
	copies  int
	steps   []func() // what is left of the rotation that is under way
	packing bool
}

func (m *modelRotator) copyPath(n int) string { return fmt.Sprint(m.path, ".", n) }

func (m *modelRotator) step(r *rand.Rand) {
	if len(m.steps) == 0 {
		m.plan(r)
	}
	if len(m.steps) > 0 {
		m.steps[0]()
		m.steps = m.steps[1:]
	}
}

func (m *modelRotator) finish() {
	for _, step := range m.steps {
		step()
	}
	m.steps = nil
}

// beside runs something that may wait for a compressor, and lets that finish if it does.
func (m *modelRotator) beside(run func()) {
	if !m.packing {
		run()
		return
	}
	done := make(chan struct{})
	later := time.AfterFunc(50*time.Millisecond, func() {
		defer close(done)
		m.finish()
	})
	defer func() {
		if !later.Stop() {
			<-done
		}
	}()
	run()
}

func (m *modelRotator) plan(r *rand.Rand) {
	if _, err := os.Stat(m.path); err != nil {
		return
	}
	t, newest := m.t, m.copyPath(1)
	add := func(name string, step func()) {
		m.steps = append(m.steps, func() {
			t.Log("logrotate:", name)
			step()
		})
	}
	time.Sleep(15 * time.Millisecond) // the times of files cannot tell two rotations in one tick of their clock apart
	add("shift", m.shift)
	switch r.IntN(5) {
	case 0:
		add("rename", func() { fixture.Must(t, os.Rename(m.path, newest)) })
	case 1, 2:
		add("rename and create", func() {
			fixture.Must(t, os.Rename(m.path, newest))
			fixture.Append(t, m.path, "")
		})
	default:
		add("copy", func() { fixture.Write(t, newest, fixture.Read(t, m.path)) })
		add("truncate", func() { fixture.Must(t, os.Truncate(m.path, 0)) })
	}
	if r.IntN(2) == 0 {
		return
	}
	var packed string
	add("begin to compress", func() {
		packed = gzipped(t, fixture.Read(t, newest))
		fixture.Write(t, newest+".gz", packed[:r.IntN(len(packed))])
		m.packing = true
	})
	add("end compressing", func() {
		replaceByPacked(t, newest, packed)
		m.packing = false
	})
}

func (m *modelRotator) shift() {
	for n := m.copies; n > 0; n-- {
		if os.Rename(m.copyPath(n), m.copyPath(n+1)) != nil {
			fixture.Must(m.t, os.Rename(m.copyPath(n)+".gz", m.copyPath(n+1)+".gz"))
		}
	}
	m.copies++
}

func (m *modelRotator) join() string {
	var all strings.Builder
	for n := m.copies; n > 0; n-- {
		all.WriteString(fixture.Read(m.t, m.copyPath(n)))
		all.WriteString(gunzipped(m.t, fixture.Read(m.t, m.copyPath(n)+".gz")))
	}
	return all.String() + fixture.Read(m.t, m.path)
}

// Package sink writes the results of a run. Each kind of result is an observer in a file of its own,
// which only words it. [Files] does the rest for all of them: opening, flushing, resuming and closing.
package sink

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"paygraph/internal/feed"
	"paygraph/internal/observer"
	"paygraph/internal/output"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// A Mode is how a run's files are written.
type Mode uint8

// The modes.
const (
	Replace   Mode = iota // beside the old files, which they replace once the input was read to its end
	InPlace               // as they grow
	Resumable             // in place, and so that a later run can add to them
)

// Files are all the files that a run's sinks write.
type Files struct {
	pipeline.Base
	mode   Mode
	status *observer.Status
	inbox  *pipeline.Inbox

	files             []*File
	changes           []string
	started, finished bool
}

// A File is the output of one sink.
type File struct {
	flag, path string
	table      bool // it is CSV. A file that an earlier run began stays what it was.
	resumed    bool
	from       output.Mark     // where an earlier run left it
	out        writer          // nil until it is open
	growing    *output.Growing // out, if that is written in place
}

type writer interface {
	Put([]byte)
	Flush() error
	Commit() error
	Abandon()
}

// Put writes whole lines. A failure ends the run at its next tick.
func (f *File) Put(p []byte) { f.out.Put(p) }

// NewFiles returns an empty set of files, which tells a run's status when one is rotated.
func NewFiles(mode Mode, status *observer.Status, inbox *pipeline.Inbox) *Files {
	return &Files{mode: mode, status: status, inbox: inbox}
}

// Add returns the file that a flag names. A sink may write to it after [Files.Open].
func (fs *Files) Add(flag, path string) *File {
	f := &File{flag: flag, path: path}
	fs.files = append(fs.files, f)
	return f
}

// Open opens all the files, and changes none of them if one is refused.
func (fs *Files) Open() error {
	for _, f := range fs.files {
		if fs.mode == Resumable {
			if err := f.from.Check(f.path); err != nil {
				return err
			}
		}
		if err := output.Writable(f.path); err != nil {
			return err
		}
	}
	for _, f := range fs.files {
		if err := f.open(fs.mode); err != nil {
			fs.abandon()
			return err
		}
	}
	return nil
}

func (f *File) open(mode Mode) error {
	plain, err := openUnlessGrowing(f.path, mode)
	if err != nil {
		return err
	}
	if plain != nil {
		f.out = plain
		return nil
	}
	growing, err := output.Grow(f.path, f.from)
	if err != nil {
		return err
	}
	f.out = growing
	f.growing = growing
	return nil
}

// openUnlessGrowing opens a file that replaces another, or a stream such as a pipe.
// It returns nil for a regular file that is written in place.
func openUnlessGrowing(path string, mode Mode) (*output.File, error) {
	switch mode {
	case Replace:
		return output.Replace(path)
	case InPlace:
		return output.Direct(path)
	default:
		return nil, nil
	}
}

// each stops at the first error.
func (fs *Files) each(do func(writer) error) error {
	for _, f := range fs.files {
		if err := do(f.out); err != nil {
			return err
		}
	}
	return nil
}

// eachGrowing is each for the files that are written in place.
func (fs *Files) eachGrowing(do func(*File) error) error {
	for _, f := range fs.files {
		if f.growing == nil {
			continue
		}
		if err := do(f); err != nil {
			return err
		}
	}
	return nil
}

// Start cuts the files back to what an earlier run has saved, or sets them aside if there was none. It does so only
// once the input exists, so that a mistyped name moves no output.
func (fs *Files) Start(at feed.Cursor) error {
	if fs.started || at.InputMissing() {
		return nil
	}
	fs.started = true
	return fs.eachGrowing(func(f *File) error { return f.growing.Start() })
}

// Begin is [Files.Start] for an input that appears later.
func (fs *Files) Begin(b *feed.Block) error { return fs.Start(b.After) }

// lookEvery is how soon a file that was rotated or deleted is noticed.
const lookEvery = 500 * time.Millisecond

// Tick hands what the sinks have written to the system, and goes on in the new file where one was rotated.
func (fs *Files) Tick() (time.Duration, error) {
	if !fs.started || fs.finished {
		return pipeline.Forever, nil
	}
	wait := pipeline.Forever
	err := fs.eachGrowing(func(f *File) error {
		update, err := f.growing.Follow()
		for _, event := range update.Events {
			fs.status.Announce(query.Outputs, fs.status.Current().Clock, event)
		}
		wait = min(wait, lookEvery)
		if update.Save {
			fs.inbox.SaveNow()
			wait = 0
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	return wait, fs.each(writer.Flush)
}

// Finish closes the files. Those that were to replace others do so only if the run is complete.
func (fs *Files) Finish(ending pipeline.Ending) error {
	defer fs.abandon()
	fs.finished = true
	if ending == pipeline.Failed || ending == pipeline.Stopped && fs.mode == Replace {
		return nil
	}
	// A full disk shows when flushing, and then no file should have been replaced.
	if err := fs.each(writer.Flush); err != nil {
		return err
	}
	return fs.each(writer.Commit)
}

func (fs *Files) abandon() {
	for _, f := range fs.files {
		if f.out != nil {
			f.out.Abandon()
		}
	}
}

// Label implements [state.Section].
func (*Files) Label() state.Label { return state.Label{Name: "outputs", Version: 1} }

// Save stores a mark in each file.
func (fs *Files) Save() (state.Encode, error) {
	var marks []output.Mark
	err := fs.eachGrowing(func(f *File) error {
		mark, err := f.growing.Mark()
		mark.Flag = f.flag
		mark.Table = f.table
		marks = append(marks, mark)
		return err
	})
	return state.JSON(marks), err
}

// Sync puts on the disk what was saved.
func (fs *Files) Sync() error {
	return fs.eachGrowing(func(f *File) error { return f.growing.Sync() })
}

// Restore makes the files go on from where an earlier run left them. One that it did not write starts here.
func (fs *Files) Restore(_ int, saved []byte) error {
	marks, err := state.ParseJSON[[]output.Mark](saved)
	if err != nil {
		return err
	}
	for _, mark := range *marks {
		i := slices.IndexFunc(fs.files, func(f *File) bool { return f.continues(mark) })
		if i < 0 {
			fs.changes = append(fs.changes, strings.TrimSpace("dropped "+mark.Flag+" "+mark.Name))
			continue
		}
		f := fs.files[i]
		f.from = mark
		f.table = mark.Table
		f.resumed = true
	}
	for _, f := range fs.files {
		if !f.resumed {
			fs.changes = append(fs.changes, "added "+f.flag+" "+f.path)
		}
	}
	return nil
}

// continues reports whether the file is the output that has a mark. Under another name, it must have its bytes.
func (f *File) continues(mark output.Mark) bool {
	isRenamed := mark.Name != "" && mark.Name != filepath.Base(f.path)
	return f.flag == mark.Flag && (!isRenamed || mark.Check(f.path) == nil)
}

// Changes says which outputs were added or dropped since the run that was restored.
func (fs *Files) Changes() []string { return fs.changes }

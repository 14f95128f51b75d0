// Package follow reads growing files through rotation, truncation and deletion.
//
// It reads each line once, or it names the file that it could not read. To that end a file's text says what it is,
// and its name only where to look. After every read a follower checks that its file still holds what was read before.
// If not, it looks for that text in the other files. At the end of a text it goes on to the oldest that is not known.
package follow

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/packed"
	"paygraph/internal/text"
)

// Options say how a file is followed.
type Options struct {
	Packing packed.Options

	// Once says that reading ends with the file. If not, the follower waits for more, and for the file itself.
	Once bool

	// Rotated is a pattern for where else copies go. Their names must show whose they are, unless AllOurs is set.
	Rotated string
	AllOurs bool

	// Listed is set for a file that a folder or a pattern stands for, and reports whether that stands for a path.
	// Such a follower retires when nothing is left to wait for, since whatever appears later will be found afresh.
	Listed func(path string) bool
}

// A Follower reads the file at a path, and the files that replace it. It never waits
// for data: at the end of it, its caller waits with a [Waker], and reads again.
type Follower struct {
	member  *Member
	path    string
	options Options
	rereads bool // it reads the past, and claims nothing
	cursor  Cursor
	pending Read // what the next Read must tell

	file      *content.File  // the one that has the cursor's text; nil while there is none
	awaySince time.Time      // since when that is not the one at path; zero while it is
	sample    content.Sample // of cursor
	scratch   content.Sample
	done      int64 // stored bytes of file that were counted as read
	damaged   bool  // it was reported that the rest of file cannot be unpacked

	// These spare the folder needless looks.
	searchedAt          time.Time // when it last looked for the next file
	rotatedAt           time.Time // when it last left a file that may get late writes
	lateWritesCheckedAt time.Time
	copiesChecked       int64       // the live file's time when its copies were last looked for
	quiet               os.FileInfo // of the live file, if it had been left alone when it was read to its end

	deniedSince time.Time // since when the live file may not be opened
}

// A Read is what came of one call of [Follower.Read].
type Read struct {
	N         int
	NewFile   bool     // the bytes are the first of a file that follows another
	Repeated  bool     // another input has read them
	Events    []string // rotations and the like, in words
	Rotations int      // how often the file was changed for another, or started again; one may take two events
	Losses    int      // how many of the events say that lines may be lost
	Gap       bool     // what follows is not what followed the cursor when that was written
	Missing   bool     // no file is at the path
	Deleted   bool     // and the last one has been gone for a while
	Done      int64    // stored bytes that it took
	Behind    int64    // stored bytes known to be unread
}

// denialGrace is how long logrotate may take to give a new file its owner and its mode.
const denialGrace = time.Second

// open finds the cursor's file, if that is there.
func (f *Follower) open() error {
	defer f.publish()
	if f.cursor.Retired {
		return nil
	}
	err := f.ensureOpen(" since the last run")
	if errors.Is(err, fs.ErrPermission) && !f.options.Once {
		if f.options.Listed != nil {
			return nil // one file must not keep a folder from being followed
		}
		for began := time.Now(); errors.Is(err, fs.ErrPermission) && time.Since(began) < denialGrace; {
			time.Sleep(pollEvery)
			err = f.ensureOpen(" since the last run")
		}
	}
	if err == nil && f.cursor.Home == "" && f.options.Once {
		return syscall.ENOENT
	}
	return err
}

// Cursor returns how far the follower has read.
func (f *Follower) Cursor() Cursor { return f.cursor }

// Close closes the open file. The follower may read again: it then reopens that, or looks for it if it has moved.
func (f *Follower) Close() { f.file.Close() }

func (f *Follower) name() string { return filepath.Base(f.path) }

func (f *Follower) isAway() bool { return !f.awaySince.IsZero() }

// isListed reports whether the folder or pattern that gave this input stands for a path too.
func (f *Follower) isListed(path string) bool {
	return f.options.Listed != nil && f.options.Listed(path)
}

func (f *Follower) report(event string) { f.pending.Events = append(f.pending.Events, event) }

// Read reads what there is into p. It returns no bytes at the end of the data.
// Then it also returns [io.EOF] if it reads once, or has retired.
func (f *Follower) Read(p []byte) (Read, error) {
	if f.isStillQuiet() {
		return Read{}, nil
	}
	n, err := f.read(p)
	err = f.tolerateDenial(err)
	if n == 0 && f.mayGetLateWrites() && time.Since(f.lateWritesCheckedAt) >= time.Second {
		f.lateWritesCheckedAt = time.Now()
		f.noticeLateWrites()
	}
	r := f.pending
	f.pending = Read{}
	if n > 0 {
		r.N = n
		r.NewFile = f.cursor.NewFile
		r.Repeated = f.cursor.Offset <= f.cursor.Repeated
		f.cursor.NewFile = false
	}
	f.measure(&r)
	f.publish()
	if err == nil && n == 0 && (f.options.Once || f.cursor.Retired) {
		err = io.EOF
	}
	return r, err
}

// isStillQuiet reports whether the live file was read to its end, and is as it was. Most of many files are.
func (f *Follower) isStillQuiet() bool {
	if f.quiet == nil || f.mayGetLateWrites() {
		return false
	}
	info, err := os.Stat(f.path)
	return err == nil && content.IsUnchanged(info, f.quiet)
}

// measure says in a read how far the follower has come.
func (f *Follower) measure(r *Read) {
	f.quiet = nil
	if f.file != nil {
		hasUnreadOpening := f.cursor.Seen.Offset > 0 && !f.file.IsPacked()
		if r.N > 0 || hasUnreadOpening {
			done, behind := f.file.Progress(f.cursor.Offset)
			r.Behind = behind
			r.Done = max(0, done-f.done)
			f.done += r.Done
		}
		f.cursor.Behind = r.Behind > 0 || f.file.IsPacked() && !f.cursor.Whole
	}
	switch {
	case f.cursor.Retired:
	case f.file == nil || f.isAway():
		info, err := os.Stat(f.path)
		r.Missing = err != nil && r.N == 0
		hasNoName := f.file == nil || !f.file.IsLinked()
		r.Deleted = r.Missing && hasNoName && time.Since(f.awaySince) >= content.SettleTime
		if err == nil && r.N > 0 {
			r.Behind += info.Size()
		}
	case r.N == 0 && !f.options.Once && f.isAtEndOfSettledText():
		f.quiet = f.file.Info
	}
}

func (f *Follower) isAtEndOfSettledText() bool {
	return !f.file.IsPacked() && !f.file.IsFresh() && f.cursor.Offset == f.file.Info.Size()
}

// tolerateDenial takes a refusal to open the live file for no data yet, and says so if it lasts.
func (f *Follower) tolerateDenial(err error) error {
	switch {
	case !errors.Is(err, fs.ErrPermission) || f.options.Once:
		f.deniedSince = time.Time{}
		return err
	case f.deniedSince.IsZero():
		f.deniedSince = time.Now()
	case time.Since(f.deniedSince) > denialGrace:
		f.report("warning: " + text.Cannot("read", f.name(), err).Error() + "; trying on")
		f.deniedSince = time.Now().Add(time.Hour) // when to say it again
	}
	return nil
}

func (f *Follower) read(p []byte) (int, error) {
	for !f.cursor.Retired {
		// A file that has just appeared gives a read without bytes, so that there is a cursor for its start.
		awaited := f.cursor.Home == ""
		err := f.ensureOpen("")
		if err != nil || f.file == nil || awaited {
			return 0, err
		}
		n, found, err := f.readOn(p)
		if err != nil || found == hasMore || found == unfinished {
			return n, err
		}
		if found == atEnd {
			moved, err := f.moveOn()
			if err != nil || !moved {
				return 0, err
			}
		}
	}
	return 0, nil
}

package file

import (
	"context"
	"errors"
	"io"
	"time"

	"paygraph/internal/source"
	"paygraph/internal/source/file/follow"
	"paygraph/internal/text"
)

// A reader reads what an input's files hold, and never waits.
type reader struct {
	input    *input
	follower *follow.Follower
	held     bool  // it keeps its file open
	rereads  bool  // it reads the past, so a gap is an error and not a warning
	left     int64 // bytes up to where the input has retired, if it reads the past of one that has
	done     int64
}

func (r *reader) open(open func(follow.Cursor) (*follow.Follower, error), from follow.Cursor) (err error) {
	r.withFile(func() { r.follower, err = open(from) })
	if err != nil || from.Retired {
		r.Close()
	}
	return err
}

// withFile calls a function that may open the follower's file.
func (r *reader) withFile(use func()) {
	r.held = r.held || r.input.shared.descriptors.take()
	use()
	if r.held {
		return
	}
	if r.follower != nil {
		r.follower.Close()
	}
	r.input.shared.descriptors.give(false)
}

func (r *reader) Read(_ context.Context, p []byte) (source.Read, error) {
	if r.left == 0 {
		return source.Read{Retired: true}, io.EOF
	}
	wasAwaited := r.follower.Cursor().Home == ""
	var got follow.Read
	var err error
	r.withFile(func() { got, err = r.follower.Read(p[:min(int64(len(p)), r.left)]) })
	r.left -= int64(got.N)
	r.done += got.Done
	cursor := r.follower.Cursor()
	if wasAwaited && cursor.Home != "" {
		r.input.first.Store(&cursor)
	}
	read := source.Read{
		N:        got.N,
		NewFile:  got.NewFile,
		Repeated: got.Repeated,
		Deleted:  got.Deleted,
		Retired:  cursor.Retired,
	}
	read.Status = source.Status{
		Events:    got.Events,
		Rotations: got.Rotations,
		Losses:    got.Losses,
		Missing:   got.Missing,
		Done:      r.done,
		Behind:    got.Behind,
	}
	if !r.rereads && r.input.notice != "" {
		read.Events = append(read.Events, r.input.notice)
		r.input.notice = ""
	}
	switch {
	case got.Gap && r.rereads:
		return read, source.ErrGone
	case errors.Is(err, io.EOF):
		return read, io.EOF
	}
	return read, text.Cannot("read", r.input.path, err)
}

func (r *reader) Cursor() source.Cursor {
	if cursor := r.follower.Cursor(); cursor.Home != "" {
		return text.JSON(cursor, "")
	}
	return nil
}

func (r *reader) Close() {
	if r.follower != nil {
		r.follower.Close()
	}
	if r.held {
		r.held = false
		r.input.shared.descriptors.give(true)
	}
}

// A waitingReader follows an input: at its end, it waits until there is something to tell.
type waitingReader struct {
	*reader
	waker   *follow.Waker
	missing bool // as last returned
	deleted bool // likewise
	atEnd   bool // that was returned too
}

func (r *waitingReader) Read(ctx context.Context, p []byte) (source.Read, error) {
	for began := time.Now(); ; {
		read, err := r.reader.Read(ctx, p)
		changed := len(read.Events) > 0 || read.Rotations > 0 || read.Missing != r.missing
		if changed {
			r.waker.Rewatch()
		}
		if read.N > 0 || err != nil || changed || read.Deleted != r.deleted || !r.atEnd {
			r.deleted = read.Deleted
			r.missing = read.Missing
			r.atEnd = read.N == 0
			return read, err
		}
		if err := r.waker.Wait(ctx, time.Since(began)); err != nil {
			return read, err
		}
	}
}

func (r *waitingReader) Close() {
	r.reader.Close()
	r.waker.Close()
}

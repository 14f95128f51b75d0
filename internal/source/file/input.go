package file

import (
	"errors"
	"math"
	"sync/atomic"

	"paygraph/internal/source"
	"paygraph/internal/source/file/follow"
	"paygraph/internal/text"
)

// An input is the regular files that are at a path, one after the other.
type input struct {
	path    string
	access  source.Access
	options follow.Options
	shared  *shared
	member  *follow.Member
	notice  string // for its first read to tell

	first atomic.Pointer[follow.Cursor] // what the nil cursor has turned out to be
	known atomic.Pointer[parsed]        // the cursor that an earlier run left
}

func (in *input) Name() string          { return in.path }
func (in *input) Access() source.Access { return in.access }

func (in *input) Open(from source.Cursor) (source.Reader, error) {
	if in.options.Listed == nil && isFolder(in.path) {
		return nil, text.Cannot("read", in.path, errors.New("it is a folder"))
	}
	cursor, err := in.parse(from)
	if err != nil {
		return nil, text.Cannot("read", in.path, err)
	}
	r := &reader{input: in, left: math.MaxInt64}
	if err := r.open(in.member.Open, cursor); err != nil {
		return nil, text.Cannot("read", in.path, err)
	}
	if in.options.Once || cursor.Retired {
		return r, nil
	}
	return &waitingReader{reader: r, waker: in.shared.watcher.Waker(in.path)}, nil
}

func (in *input) Reopen(from source.Cursor) (source.Reader, error) {
	cursor, err := in.parse(from)
	if err != nil || cursor.Home == "" {
		return nil, source.ErrGone
	}
	r := &reader{input: in, rereads: true, left: math.MaxInt64}
	// The file of an input that has retired may be gone, or have grown since.
	last := in.member.Cursor()
	if last.Retired && cursor.Total > 0 {
		r.left = last.Total - cursor.Total
		cursor.Retired = r.left == 0
	}
	if r.open(in.member.Reopen, cursor) != nil {
		return nil, source.ErrGone
	}
	return r, nil
}

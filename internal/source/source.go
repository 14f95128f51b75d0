// Package source says what an input is: bytes that can be read from a cursor on.
// Each kind of input has a package under this one, and passes the test in test/sourcetest.
//
// Inodes, offsets and the like stay in those packages. Everything above them keeps
// a cursor and hands it back, without looking inside.
package source

import (
	"context"
	"errors"
)

// A Cursor is a point in an input, from which another reader or another process can go on.
// It is JSON that only the input's own package understands, and it never changes.
// The nil cursor is the start.
type Cursor []byte

// A Catalog finds the inputs that some arguments stand for: the files in a folder, or the partitions of a topic.
// Only one goroutine may use it at a time.
type Catalog interface {
	// Known returns an input that an earlier run had, under its name and at a cursor. It is called before More.
	Known(name string, at Cursor) Input

	// More returns the inputs that the catalog has not given before, in the order in which they win ties.
	More(context.Context) ([]Input, error)

	// Grows reports whether more inputs may yet appear.
	Grows() bool

	// Close releases the catalog. Its inputs can still be read again.
	Close()
}

// A Forgetter is a catalog that remembers what its inputs have read, even once they have retired.
type Forgetter interface {
	// Forget drops an input that had retired before the last call of More.
	// It reports false, and does nothing, while the catalog would then give the same lines again.
	Forget(Input) bool
}

// An Input is one file, pipe or partition. Any goroutine may call its methods.
type Input interface {
	// Name returns what messages call the input.
	Name() string

	// Access says how well the input can be read again.
	Access() Access

	// Open starts to read at a cursor, and does not wait for data. If the input has changed since, the
	// reader goes on as well as it can, and says so in its status.
	Open(from Cursor) (Reader, error)

	// Reopen reads again what an earlier reader found after a cursor, and never waits for more. If those
	// bytes are no longer there, it or its reader fails with [ErrGone] or [ErrPipe].
	Reopen(from Cursor) (Reader, error)
}

// An Access is how well an input can be read again.
type Access uint8

// The kinds of access.
const (
	Seekable   Access = iota // from any cursor, at once
	Sequential               // only by reading from its start, like a compressed file
	Once                     // not at all, like a pipe
)

// The reasons for which an input cannot be read again.
var (
	ErrPipe = errors.New("a pipe cannot be read again")
	ErrGone = errors.New("the file was rotated or changed, and cannot be read again")
)

// Gone is [ErrGone] in other words, for an input that is no file.
type Gone string

func (g Gone) Error() string { return string(g) }

// Is makes [errors.Is] take it for ErrGone.
func (Gone) Is(target error) bool { return target == ErrGone }

// A Reader reads an input. Only one goroutine may use it at a time.
type Reader interface {
	// Read waits for bytes or for a change of status, and puts the bytes in p. At the end of an input that is not
	// followed it returns [io.EOF], with no bytes. At the end of one that is, it returns no bytes once before it waits.
	// A read from a pipe does neither that nor end with ctx.
	Read(ctx context.Context, p []byte) (Read, error)

	// Cursor returns the point after the last read. It is nil while the input is still awaited.
	Cursor() Cursor

	// Close releases the input. No Read may be under way.
	Close()
}

// A Read is what came of one call of [Reader.Read].
type Read struct {
	N       int
	NewFile bool // the bytes are the first of a file that follows another

	// Repeated says that another input has given these bytes. They show the file's form, and their records are dropped.
	Repeated bool

	// Deleted says that the file which was read last is gone, and no other has come. So its last line will not grow.
	Deleted bool

	// Retired comes with [io.EOF], and says that the input has ended for good: no later run will find more in it.
	Retired bool

	// Offsets are what the input itself calls each line that ends in the bytes, if it does not just count them.
	// They never change.
	Offsets []int64

	Status
}

// A Status is how far an input has been read, and what happened to it since the last read.
type Status struct {
	Events    []string // rotations and the like, in words
	Rotations int      // how often the file was changed for another, or started again
	Losses    int      // how many of the events say that lines may be lost

	Missing     bool   // the input is being waited for
	Unreachable string // why its server does not answer, while it does not
	Done        int64  // bytes that this reader has read, as they are stored
	Behind      int64  // bytes known to be unread; of a partition, an estimate
	Lag         int64  // offsets of a partition that are known to be unread
	Held        int64  // those of them that cannot be read until an open transaction ends
}

// WithoutEvents returns what still holds of the status, once its events have been told.
func (s Status) WithoutEvents() Status {
	s.Events = nil
	s.Rotations = 0
	s.Losses = 0
	return s
}

package feed

import (
	"bufio"
	"cmp"
	"container/heap"
	"encoding/binary"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/decode/lines"
	"paygraph/internal/text"
)

// A spill is the sorted runs of a [Sorted], one after the other in a temporary file.
//
// A record is its length in four bytes, the time by which it is sorted in eight, and a row as the codec encodes it.
type spill struct {
	bufferSize int
	codec      batch.Codec
	file       *os.File // closed by the collector, since a rewind may read it for as long as the feed is in use

	records []byte
	index   []spilled
	ends    []int64 // of each run in the file

	finished atomic.Bool // then the codec and ends no longer change
}

// spilled is where a record is in the buffer.
type spilled struct {
	time   engine.Time
	offset int
}

const (
	lengthSize  = 4
	headSize    = lengthSize + 8
	spilledSize = 16
)

func (s *spill) create() (err error) {
	s.file, err = createUnnamed()
	return s.failed(err)
}

func (s *spill) failed(err error) error {
	return text.Cannot("sort in", "the folder for temporary files, "+os.TempDir(), err)
}

// add puts a row in the buffer, and writes a run if that is full.
func (s *spill) add(b *batch.Batch, row int) error {
	t := batch.NoTime
	if b.Outcomes[row] == batch.Pending {
		t = b.Times[row]
	}
	if s.records == nil {
		s.records = make([]byte, 0, s.bufferSize+2*lines.Max) // the system supplies only what is used
	}
	start := len(s.records)
	s.records = append(s.records, make([]byte, lengthSize)...)
	s.records = binary.LittleEndian.AppendUint64(s.records, uint64(t))
	s.records = s.codec.Append(s.records, b, row)
	binary.LittleEndian.PutUint32(s.records[start:], uint32(len(s.records)-start))
	s.index = append(s.index, spilled{t, start})
	if len(s.records)+len(s.index)*spilledSize < s.bufferSize {
		return nil
	}
	return s.writeRun()
}

func (s *spill) writeRun() error {
	slices.SortFunc(s.index, func(a, b spilled) int { return cmp.Or(cmp.Compare(a.time, b.time), a.offset-b.offset) })
	out := bufio.NewWriterSize(s.file, 1<<20)
	for _, at := range s.index {
		record := s.records[at.offset:]
		_, _ = out.Write(record[:binary.LittleEndian.Uint32(record)]) // Flush reports a failure
	}
	s.ends = append(s.ends, s.start(len(s.ends))+int64(len(s.records)))
	s.records, s.index = s.records[:0], s.index[:0]
	return s.failed(out.Flush())
}

func (s *spill) start(run int) int64 {
	if run == 0 {
		return 0
	}
	return s.ends[run-1]
}

// finish writes the last run, and gives the buffer back.
func (s *spill) finish() error {
	err := s.writeRun()
	s.records, s.index = nil, nil
	debug.FreeOSMemory() // or the graph would grow beside it
	s.finished.Store(true)
	return err
}

// open returns the runs, each after so many of its bytes. There are none until the spill is finished.
func (s *spill) open(taken []int64) (*runHeap, error) {
	h := new(runHeap)
	if !s.finished.Load() {
		return h, nil
	}
	for i, end := range s.ends {
		r := &run{spill: s, number: i, size: end - s.start(i)}
		if taken != nil {
			r.taken = taken[i]
		}
		r.in = bufio.NewReaderSize(io.NewSectionReader(s.file, s.start(i)+r.taken, r.size-r.taken), 32<<10)
		h.all = append(h.all, r)
		if r.taken < r.size {
			if err := r.read(); err != nil {
				return nil, err
			}
			h.left = append(h.left, r)
		}
	}
	heap.Init(h)
	return h, nil
}

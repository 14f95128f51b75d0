package kafka

import (
	"bytes"

	"github.com/twmb/franz-go/pkg/kgo"

	"paygraph/internal/source"
)

// A page is some records in a row, as lines. It takes a third of the memory that the library's records do.
type page struct {
	text  []byte
	lines []line

	next      int64 // the offset after the page
	nextEpoch int32 // of the offset before that
}

// A line is one record of a page.
type line struct {
	offset int64
	epoch  int32
	size   int32 // with its newline
}

// newPage returns a page of the records before the offset next, or of so many as fill a size.
func newPage(records []*kgo.Record, size int, next int64) page {
	count, used := 0, 0
	for ; count < len(records) && records[count].Offset < next; count++ {
		if used >= size {
			next = records[count].Offset
			break
		}
		used += len(records[count].Value) + 1
	}
	p := page{text: make([]byte, 0, used), lines: make([]line, count), next: next}
	for i, record := range records[:count] {
		start := len(p.text)
		p.text = append(p.text, withoutSchemaID(record.Value)...)
		flatten(p.text[start:])
		p.text = append(p.text, '\n')
		p.lines[i] = line{record.Offset, record.LeaderEpoch, int32(len(p.text) - start)}
	}
	return p
}

// withoutSchemaID returns a JSON value without what Confluent's serializers put before it: a zero and four bytes.
func withoutSchemaID(value []byte) []byte {
	const size = 5
	if len(value) <= size || value[0] != 0 {
		return value
	}
	object := bytes.TrimSpace(value[size:])
	if bytes.HasPrefix(object, []byte("{")) && bytes.HasSuffix(object, []byte("}")) {
		return object
	}
	return value // Avro and Protobuf have the same prefix
}

// flatten makes one line of a value. To JSON a carriage return is as good as a newline.
func flatten(value []byte) {
	for i := bytes.IndexByte(value, '\n'); i >= 0; i = bytes.IndexByte(value, '\n') {
		value[i] = '\r'
		value = value[i+1:]
	}
}

func (p *page) isEmpty() bool { return len(p.lines) == 0 }

// copyTo moves as many lines to buf as fit, and the cursor past them.
func (p *page) copyTo(buf []byte, at *cursor) source.Read {
	read := source.Read{Offsets: make([]int64, 0, min(len(p.lines), len(buf)/int(p.lines[0].size)))}
	for !p.isEmpty() {
		l := p.lines[0]
		if read.N > 0 && int(l.size) > len(buf)-read.N {
			return read // a cursor inside a record is only for one that no read can hold
		}
		at.moveTo(l.offset, l.epoch)
		n := copy(buf[read.N:], p.text[min(at.Skip, int(l.size)-1):l.size])
		read.N += n
		at.Skip += n
		if at.Skip < int(l.size) {
			return read
		}
		read.Offsets = append(read.Offsets, l.offset)
		at.moveTo(l.offset+1, l.epoch)
		if at.Lines != unknown {
			at.Lines++
		}
		p.text = p.text[l.size:]
		p.lines = p.lines[1:]
	}
	at.moveTo(p.next, p.nextEpoch)
	*p = page{}
	return read
}

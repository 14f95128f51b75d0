package state

import "encoding/binary"

// A Record is numbers and texts in a row, for a section that stores too many for JSON. A number is a varint, and a
// text stands after its length. They are taken in the order in which they were put. Past the end, they are zero.
type Record []byte

// PutNumber appends a number.
func (r *Record) PutNumber(n int64) { *r = binary.AppendVarint(*r, n) }

// PutText appends a text.
func (r *Record) PutText(text []byte) {
	r.PutNumber(int64(len(text)))
	*r = append(*r, text...)
}

// TakeNumber removes the first number, and returns it.
func (r *Record) TakeNumber() int64 {
	n, size := binary.Varint(*r)
	if size <= 0 {
		size = len(*r)
	}
	*r = (*r)[size:]
	return n
}

// TakeText removes the first text, and returns it.
func (r *Record) TakeText() []byte {
	size := int(r.TakeNumber())
	size = max(0, min(size, len(*r)))
	text := (*r)[:size]
	*r = (*r)[size:]
	return text
}

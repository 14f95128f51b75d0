package batch

import (
	"bytes"
	"slices"
	"strings"
)

// A Field is a column of values as the input has them, from which a stage makes something: an amount, an id, a verdict.
// Only the stages of an input see it. It has a value for each row, which is empty if the record has none.
type Field struct {
	Name   string // a column, or a dotted JSON path
	Values []Span
}

// Field returns the values of a field that the decoder was asked to keep.
func (b *Batch) Field(name string) []Span {
	i := slices.IndexFunc(b.Fields, func(f Field) bool { return strings.EqualFold(f.Name, name) })
	return b.Fields[i].Values
}

// Trimmed is [Batch.Value] without the spaces around it.
func (b *Batch) Trimmed(s Span) []byte { return bytes.TrimSpace(b.Value(s)) }

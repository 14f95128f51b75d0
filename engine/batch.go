package engine

import (
	"bytes"
	"slices"
)

// A Batch is a run of valid payments with their names already hashed, which is
// the part of the work that needs no graph. The zero value is an empty batch.
type Batch struct {
	entries []entry
	long    []byte // the text of the names that do not fit a key
}

type entry struct {
	actor, target         key
	time                  Time
	line                  int64
	actorHash, targetHash uint32
	pair                  uint32 // the hash of their edge
	longAt                uint32 // where their long names start in Batch.long
}

// Append copies a payment into the batch, or returns [ErrNoName] or [ErrSelfPayment].
func (b *Batch) Append(line int64, t Time, actor, target []byte) error {
	return b.add(line, t, slices.Clip(actor), slices.Clip(target))
}

// A Span is the part text[Start:End] of some text.
type Span struct{ Start, End int }

// AppendSpans is [Batch.Append] for two names that lie in one text, such as the lines that a
// parser is reading. It is faster, because it may read any byte of text, and not only the names.
func (b *Batch) AppendSpans(line int64, t Time, text []byte, actor, target Span) error {
	return b.add(line, t, text[actor.Start:actor.End:len(text)], text[target.Start:target.End:len(text)])
}

func (b *Batch) add(line int64, t Time, actor, target []byte) error {
	if len(actor) == 0 || len(target) == 0 {
		return ErrNoName
	}
	n := len(b.entries)
	if n == cap(b.entries) {
		b.entries = slices.Grow(b.entries, n+1)
	}
	e := &b.entries[:n+1][n]
	e.time = t
	e.line = line
	e.longAt = uint32(len(b.long))
	e.actorHash = e.actor.set(actor)
	e.targetHash = e.target.set(target)
	if e.actorHash == e.targetHash && bytes.Equal(actor, target) {
		return ErrSelfPayment
	}
	e.pair = pairHash(e.actorHash, e.targetHash)
	if e.actor.long() {
		b.long = append(b.long, actor...)
	}
	if e.target.long() {
		b.long = append(b.long, target...)
	}
	b.entries = b.entries[:n+1]
	return nil
}

// Reset empties the batch and keeps its memory.
func (b *Batch) Reset() { b.entries, b.long = b.entries[:0], b.long[:0] }

// Len returns the number of payments in the batch.
func (b *Batch) Len() int { return len(b.entries) }

// Slice returns payments i to j-1. They share memory with b, until it is reset.
func (b *Batch) Slice(i, j int) Batch {
	return Batch{b.entries[i:j:j], slices.Clip(b.long)}
}

// At returns payment i.
func (b *Batch) At(i int) Payment {
	e := &b.entries[i]
	actor, target := e.names(b.long)
	return Payment{Time: e.time, Actor: actor.String(), Target: target.String(), Line: e.line}
}

// longActor and longTarget return the text of a name that is long, and nil for a short one.
func (e *entry) longActor(long []byte) []byte {
	if !e.actor.long() {
		return nil
	}
	return long[e.longAt:][:e.actor.longSize()]
}

func (e *entry) longTarget(long []byte) []byte {
	if !e.target.long() {
		return nil
	}
	return long[int(e.longAt)+len(e.longActor(long)):][:e.target.longSize()]
}

func (e *entry) names(long []byte) (actor, target name) {
	return name{e.actor, string(e.longActor(long))}, name{e.target, string(e.longTarget(long))}
}

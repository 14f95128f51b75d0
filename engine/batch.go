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
	time          Time
	line          int64
	actor, target key
	pair          uint32 // the hash of their edge
	longAt        uint32 // where their long names start in Batch.long
}

// Append copies a payment into the batch, or returns [ErrNoName] or [ErrSelfPayment].
func (b *Batch) Append(line int64, t Time, actor, target []byte) error {
	if len(actor) == 0 || len(target) == 0 {
		return ErrNoName
	}
	n := len(b.entries)
	if n == cap(b.entries) {
		b.entries = slices.Grow(b.entries, n+1)
	}
	e := &b.entries[:n+1][n]
	e.actor.set(actor)
	e.target.set(target)
	if e.actor.hash == e.target.hash && bytes.Equal(actor, target) {
		return ErrSelfPayment
	}
	e.time, e.line, e.pair, e.longAt = t, line, pairHash(&e.actor, &e.target), uint32(len(b.long))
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

// longNames returns the text of each name that is long, and nil for a short one.
func (e *entry) longNames(long []byte) (actor, target []byte) {
	if e.actor.long() {
		actor = long[e.longAt:][:e.actor.size]
	}
	if e.target.long() {
		target = long[int(e.longAt)+len(actor):][:e.target.size]
	}
	return actor, target
}

func (e *entry) names(long []byte) (actor, target name) {
	a, t := e.longNames(long)
	return name{e.actor, string(a)}, name{e.target, string(t)}
}

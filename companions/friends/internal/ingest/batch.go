package ingest

import (
	"slices"

	"friends/internal/rules"
)

// A Batch is decoded input.
type Batch struct {
	Entries []Entry
	Rejects []Reject
}

// An Origin says what a dead letter must say of its record.
type Origin struct {
	Source string // FILE:LINE, or TOPIC/PARTITION@OFFSET
	Record []byte // as it came
}

// An Entry is a record that holds a valid meeting.
type Entry struct {
	Origin
	rules.Meeting
}

// A Reject is an invalid record.
type Reject struct {
	Origin
	rules.Invalid
	Users []rules.UserID // those whom it names, as far as it can be read
}

// BatchOf returns a batch of valid meetings that were not read from anywhere.
func BatchOf(meetings []rules.Meeting) Batch {
	entries := make([]Entry, len(meetings))
	for i, m := range meetings {
		entries[i].Meeting = m
	}
	return Batch{Entries: entries}
}

// Len returns the number of records in the batch.
func (b Batch) Len() int { return len(b.Entries) + len(b.Rejects) }

// users returns everyone whom the batch names, once.
func (b Batch) users() []rules.UserID {
	ids := make([]rules.UserID, 0, 2*b.Len())
	for _, e := range b.Entries {
		ids = append(ids, e.User1, e.User2)
	}
	for _, r := range b.Rejects {
		ids = append(ids, r.Users...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

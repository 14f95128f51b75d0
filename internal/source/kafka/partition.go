package kafka

import (
	"encoding/json"
	"fmt"
	"math"

	"paygraph/internal/source"
)

// A partition is one input.
type partition struct {
	topic  *Topic
	number int32
	start  cursor // where the nil cursor is
	past   past

	// A run that does not follow stops at end. An open transaction held back so many offsets after that when it began.
	end, heldAtStart int64
}

// A cursor is a point in a partition. Cursors are stored, so the JSON names must stay.
type cursor struct {
	Topic  string `json:"topic_id"`
	Offset int64  `json:"offset"`         // of the next record
	Skip   int    `json:"skip,omitempty"` // bytes of its line that were read

	// Epoch is that of the leader who wrote the last record read. A log that has lost its end gives the same offsets to
	// other records, but in a later epoch.
	Epoch int32 `json:"epoch"`

	// Lines counts the records that were read, and Jumps the times that reading went on from another offset.
	// They show whether a later reader finds the same past.
	Lines int64 `json:"lines"`
	Jumps int   `json:"jumps,omitempty"`
}

// unknown stands for an epoch or a count that a cursor lacks, as all of state version 2 do.
const unknown = -1

func (c *cursor) moveTo(offset int64, epoch int32) {
	if offset != c.Offset {
		c.Skip = 0
	}
	c.Offset = offset
	c.Epoch = epoch
}

func (p *partition) Name() string          { return fmt.Sprintf("%s/%d", p.topic.address.Topic, p.number) }
func (p *partition) Access() source.Access { return source.Seekable }

func (p *partition) Open(from source.Cursor) (source.Reader, error) {
	r, err := p.open(from)
	if err != nil {
		return nil, err
	}
	r.at.Lines = max(0, r.at.Lines)
	p.past.note(r.at)
	return r, nil
}

func (p *partition) Reopen(from source.Cursor) (source.Reader, error) {
	r, err := p.open(from)
	if err != nil {
		return nil, err
	}
	r.rereads = true
	return r, nil
}

func (p *partition) open(from source.Cursor) (*reader, error) {
	at := p.start
	if from != nil {
		at = cursor{Epoch: unknown, Lines: unknown}
		if json.Unmarshal(from, &at) != nil {
			return nil, fmt.Errorf("the saved cursor of %s is damaged", p.Name())
		}
	}
	conn, err := p.topic.connect()
	if err != nil {
		return nil, err
	}
	return &reader{partition: p, conn: conn, at: at, stable: math.MaxInt64, fetchSize: minFetch}, nil
}

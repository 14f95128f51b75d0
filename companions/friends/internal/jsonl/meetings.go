package jsonl

import (
	"bytes"
	"io"
	"iter"
	"time"

	"friends/internal/ingest"
	"friends/internal/rules"
)

// A meeting is a line. It is read as scalars, and written as numbers.
type meeting[ID scalar | rules.UserID, Degrees scalar | float64] struct {
	User1 ID     `json:"user1"`
	User2 ID     `json:"user2"`
	Start scalar `json:"start"`
	End   scalar `json:"end"`
	point[Degrees]
}

// rejectBytesPerBatch ends a batch early, so that a file of long bad lines does not fill the memory.
const rejectBytesPerBatch = 16 << 20

// ReadMeetings reads a file in batches of up to size lines. An invalid line is a reject in its
// batch; only a failure to read is an error, and it ends the sequence.
func ReadMeetings(r io.Reader, file string, size int) iter.Seq2[ingest.Batch, error] {
	return func(yield func(ingest.Batch, error) bool) {
		var batch ingest.Batch
		var rejectBytes int
		for l, err := range lines(r) {
			if err != nil {
				yield(ingest.Batch{}, err)
				return
			}
			if m, invalid := parseMeeting(l); invalid == nil {
				batch.Meetings = append(batch.Meetings, m)
			} else {
				batch.Rejects = append(batch.Rejects, ingest.Reject{Invalid: *invalid, Source: l.source(file), Record: bytes.Clone(l.text)})
				rejectBytes += len(l.text)
			}
			if batch.Len() == size || rejectBytes >= rejectBytesPerBatch {
				if !yield(batch, nil) {
					return
				}
				batch, rejectBytes = ingest.Batch{}, 0
			}
		}
		if batch.Len() > 0 {
			yield(batch, nil)
		}
	}
}

func parseMeeting(l line) (rules.Meeting, *rules.Invalid) {
	record, err := decode[meeting[scalar, scalar]](l)
	f := fields{err}
	m := rules.Meeting{
		User1: f.id("user1", record.User1),
		User2: f.id("user2", record.User2),
		Span:  rules.Span{Start: f.seconds("start", record.Start), End: f.seconds("end", record.End)},
		Place: f.point(record.point),
	}
	if f.err != nil {
		return rules.Meeting{}, &rules.Invalid{Reason: rules.Unparsable, Detail: f.err.Error()}
	}
	return m, m.Check(time.Now())
}

// WriteMeetings writes a line for each meeting.
func WriteMeetings(w io.Writer, meetings []rules.Meeting) error {
	type record = meeting[rules.UserID, float64]
	format := func(seconds int64) scalar { return scalar(time.Unix(seconds, 0).UTC().Format(time.RFC3339)) }
	return writeLines(w, meetings, func(m rules.Meeting) record {
		return record{m.User1, m.User2, format(m.Start), format(m.End), point[float64](m.Place)}
	})
}

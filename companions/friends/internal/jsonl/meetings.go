package jsonl

import (
	"bytes"
	"io"
	"iter"
	"regexp"
	"strconv"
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

// bytesPerBatch ends a batch early, so that a file of long lines does not fill the memory.
const bytesPerBatch = 16 << 20

// ReadMeetings reads a file in batches of up to size lines. An invalid line is a reject in its
// batch; only a failure to read is an error, and it ends the sequence.
func ReadMeetings(r io.Reader, file string, size int) iter.Seq2[ingest.Batch, error] {
	return func(yield func(ingest.Batch, error) bool) {
		var batch ingest.Batch
		var batchBytes int
		for l, err := range lines(r) {
			if err != nil {
				yield(ingest.Batch{}, err)
				return
			}
			addLine(&batch, l, file)
			batchBytes += len(l.text)
			if batch.Len() == size || batchBytes >= bytesPerBatch {
				if !yield(batch, nil) {
					return
				}
				batch = ingest.Batch{}
				batchBytes = 0
			}
		}
		if batch.Len() > 0 {
			yield(batch, nil)
		}
	}
}

func addLine(b *ingest.Batch, l line, file string) {
	origin := ingest.Origin{Source: l.source(file), Record: bytes.Clone(l.text)}
	meeting, invalid := parseMeeting(l)
	if invalid != nil {
		b.Rejects = append(b.Rejects, ingest.Reject{Origin: origin, Invalid: *invalid, Users: UsersIn(l.text)})
		return
	}
	b.Entries = append(b.Entries, ingest.Entry{Origin: origin, Meeting: meeting})
}

// ParseMeeting returns the valid meeting on one line, or what is wrong with it.
func ParseMeeting(text []byte) (rules.Meeting, *rules.Invalid) {
	return parseMeeting(line{text: text})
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

var (
	userField = regexp.MustCompile(`(?i)"user[12]"\s*:\s*"?([-+]?\d+)`)
	idField   = regexp.MustCompile(`(?i)"id"\s*:\s*"?([-+]?\d+)`)
)

// UsersIn returns the users whom a line names, even if it is broken off or otherwise no JSON.
func UsersIn(text []byte) []rules.UserID {
	matches := userField.FindAllSubmatch(text, -1)
	if len(matches) == 0 {
		matches = idField.FindAllSubmatch(text, 1) // A file of people may have been loaded as meetings.
	}
	var users []rules.UserID
	for _, match := range matches {
		if id, err := strconv.ParseInt(string(match[1]), 10, 64); err == nil {
			users = append(users, rules.UserID(id))
		}
	}
	return users
}

// WriteMeetings writes a line for each meeting.
func WriteMeetings(w io.Writer, meetings []rules.Meeting) error {
	type record = meeting[rules.UserID, float64]
	format := func(seconds int64) scalar { return scalar(time.Unix(seconds, 0).UTC().Format(time.RFC3339)) }
	return writeLines(w, meetings, func(m rules.Meeting) record {
		return record{m.User1, m.User2, format(m.Start), format(m.End), point[float64](m.Place)}
	})
}

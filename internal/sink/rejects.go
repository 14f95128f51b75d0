package sink

import (
	"unicode/utf8"

	"paygraph/internal/batch"
	"paygraph/internal/decode"
	"paygraph/internal/monitor"
	"paygraph/internal/pipeline"
	"paygraph/internal/text"
)

// Rejects returns the sink that records each ignored, duplicate or invalid line, as a line of JSON.
func Rejects(file *File, _ *monitor.Monitor) pipeline.Observer { return &rejects{file: file} }

// A reject is one line of --rejects. Programs read it, so names may be added but must not change.
type reject struct {
	Line   int64  `json:"line"`
	Place  string `json:"place,omitempty"` // see [query.Place]
	Reason string `json:"reason"`
	Detail string `json:"detail,omitempty"`
	Text   string `json:"text"`
	Base64 []byte `json:"base64,omitempty"` // the exact bytes, if JSON cannot hold them as text
}

// keptOfTooLong is how much is recorded of a line that is too long.
const keptOfTooLong = 1024

type rejects struct {
	pipeline.Base
	file *File
}

func (r *rejects) Applied(step batch.Rows) error {
	for row, outcome := range step.Each {
		if outcome == batch.Invalid || outcome == batch.Duplicate || outcome.Ignored() {
			r.file.Put(text.JSON(rejectOf(step.Batch, row), ""))
		}
	}
	return nil
}

func rejectOf(b *batch.Batch, row int) reject {
	record := reject{Line: b.Line(row), Place: b.Place(row).String(), Reason: b.Outcomes[row].String()}
	line := b.Written(row)
	if b.Outcomes[row] == batch.Invalid {
		reason := b.Fault(row).Reason
		record.Reason = string(reason)
		record.Detail = b.Detail(row)
		if reason == decode.TooLong {
			line = line[:min(len(line), keptOfTooLong)]
		}
	}
	record.Text = string(line)
	if !utf8.Valid(line) {
		record.Base64 = line
	}
	return record
}

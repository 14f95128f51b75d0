package history

import (
	"context"
	"fmt"

	"paygraph/internal/batch"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
)

// Record implements [query.Run], for a line that the run has applied. It reads on from the checkpoint before that
// line, and needs no window.
func (h *History) Record(ctx context.Context, line int64) (*query.Record, error) {
	all := h.soFar()
	i := all.last(func(c *checkpoint) bool { return c.Figures.Lines() < line })
	if i < 0 {
		return nil, errNotKept
	}
	keeper := &RecordKeeper{Line: line}
	r := h.newReplay(all[i].era, query.Target{Line: line, Clock: query.LastSecond})
	r.observers = append(r.observers, keeper)
	h.beginAt(r, &all[i], query.LastSecond)
	if err := h.readAgain(ctx, r, all[i:]); err != nil {
		return nil, fmt.Errorf("%s: %w", query.LineName(line, ""), err)
	}
	return keeper.Record, nil
}

// A RecordKeeper is the observer that keeps the record of one line.
type RecordKeeper struct {
	pipeline.Base
	Line   int64
	Record *query.Record // nil until that line has come
}

// Applied implements [pipeline.Observer].
func (k *RecordKeeper) Applied(step batch.Rows) error {
	if k.Line < step.Line(step.From) || k.Line >= step.Line(step.To) {
		return nil
	}
	row := int(k.Line - step.First)
	k.Record = &query.Record{Line: k.Line, Place: step.Place(row).String(), Text: string(step.Written(row))}
	return nil
}

// Package marks is the analysis that counts what the stages have noticed, for the summary to warn of.
package marks

import (
	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/batch"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// A Counter implements [analysis.Analysis]. The zero value has seen nothing.
type Counter struct{ counts query.Marks }

// A kind is a mark, its name in a state, and its count.
type kind struct {
	mark  batch.Marks
	name  string
	count *query.Marked
}

func (c *Counter) kinds() [5]kind {
	return [...]kind{
		{batch.RoundedName, "rounded_name", &c.counts.RoundedName},
		{batch.RoundedID, "rounded_id", &c.counts.RoundedID},
		{batch.NoNumber, "no_number", &c.counts.NoNumber},
		{batch.Reversed, "reversed", &c.counts.Reversed},
		{batch.NoID, "no_id", &c.counts.NoID},
	}
}

// Observe implements [analysis.Analysis].
func (c *Counter) Observe(rows batch.Rows, _ *engine.Stats) {
	if !rows.HasMarks() {
		return
	}
	kinds := c.kinds()
	for row, outcome := range rows.Each {
		marks := rows.Marks(row)
		if outcome == batch.Filtered {
			marks &= batch.NoNumber // it keeps only the mark that explains why it was filtered
		}
		for _, k := range kinds {
			if marks&k.mark == 0 {
				continue
			}
			if k.count.Lines == 0 {
				k.count.First = query.LineName(rows.Line(row), rows.Place(row).String())
			}
			k.count.Lines++
		}
	}
}

// Count implements [analysis.Analysis].
func (c *Counter) Count(f *query.Figures) { f.Marks = c.counts }

// Describe implements [analysis.Analysis].
func (*Counter) Describe(*query.Moment, *analysis.Second) {}

// Blank implements [analysis.Analysis].
func (*Counter) Blank() analysis.Analysis { return new(Counter) }

// Checkpoint implements [analysis.Analysis].
func (c *Counter) Checkpoint() analysis.Analysis { return new(*c) }

// Seek implements [analysis.Analysis].
func (c *Counter) Seek(checkpoint analysis.Analysis) { *c = *checkpoint.(*Counter) }

type storedCount struct {
	Lines int64  `json:"lines"`
	First string `json:"first"`
}

// Label implements [state.Section].
func (*Counter) Label() state.Label { return state.Label{Name: "marks", Version: 1} }

// Save implements [state.Section].
func (c *Counter) Save() (state.Encode, error) {
	stored := map[string]storedCount{}
	for _, k := range c.kinds() {
		if k.count.Lines > 0 {
			stored[k.name] = storedCount(*k.count)
		}
	}
	return state.JSON(stored), nil
}

// Restore implements [state.Section].
func (c *Counter) Restore(_ int, saved []byte) error {
	stored, err := state.ParseJSON[map[string]storedCount](saved)
	if err != nil {
		return err
	}
	for _, k := range c.kinds() {
		*k.count = query.Marked((*stored)[k.name])
	}
	return nil
}

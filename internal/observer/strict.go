package observer

import (
	"fmt"
	"slices"

	"paygraph/internal/batch"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// Strict fails a run at its first invalid line.
type Strict struct{ pipeline.Base }

// Limit ends a step at an invalid line, so that nothing after it is applied.
func (Strict) Limit(left batch.Rows) int {
	if i := slices.Index(left.Outcomes[left.From:left.To], batch.Invalid); i >= 0 {
		return i + 1
	}
	return pipeline.NoLimit
}

// Applied returns an error for an invalid line.
func (Strict) Applied(step batch.Rows) error {
	row := step.To - 1
	if step.Outcomes[row] != batch.Invalid {
		return nil
	}
	line := query.LineName(step.Line(row), step.Place(row).String())
	return fmt.Errorf("%s is invalid, and --strict is set: %s: %s; the line is: %s",
		line, step.Fault(row).Reason, step.Detail(row), text.Clip(string(step.Written(row)), 200))
}

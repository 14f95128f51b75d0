package query

import "paygraph/engine"

// An Input is one of several files or partitions that are merged.
type Input struct {
	Name      string
	Partition bool // of a Kafka topic
	State     InputState
	Holding   bool // lines of other inputs wait until this one speaks

	Lines  int64       // merged so far
	Clock  engine.Time // of the last payment among them; zero before the first
	Behind int64       // bytes known not to be merged yet
	Lag    int64       // offsets of a partition that are known to be unread
	Held   int64       // those of them that an open transaction holds back
	Passed int64       // how often a wait for it ran out, in this process
}

// An InputState is what an input is doing. The values are those of a label in the metrics.
type InputState string

// The states.
const (
	InputReady       InputState = "ready"       // it has a line to give
	InputQuiet       InputState = "quiet"       // it has none, and the merge would wait for it
	InputPassedOver  InputState = "passed_over" // it had none for --max-wait, and the merge goes on without it
	InputMissing     InputState = "missing"
	InputUnreachable InputState = "unreachable"
	InputEnded       InputState = "ended"
)

// InputStates lists them all.
var InputStates = []InputState{InputReady, InputQuiet, InputPassedOver, InputMissing, InputUnreachable, InputEnded}

// Holders returns the inputs that hold the merge back.
func (s *Status) Holders() (names []string) {
	for _, in := range s.Inputs {
		if in.Holding {
			names = append(names, in.Name)
		}
	}
	return names
}

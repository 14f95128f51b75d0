package observer

import (
	"paygraph/internal/feed"
	"paygraph/internal/query"
)

// inputsOf returns the inputs of a merged feed as a viewer gets them.
func inputsOf(all []feed.InputStatus) []query.Input {
	inputs := make([]query.Input, len(all))
	for i := range all {
		in := &all[i]
		inputs[i] = query.Input{
			Name:      in.Name,
			Partition: in.Partition,
			State:     stateOf(in),
			Holding:   in.Holding,
			Lines:     in.Lines,
			Clock:     in.Clock,
			Behind:    in.Behind,
			Lag:       in.Lag,
			Held:      in.Held,
			Passed:    in.Passed,
		}
	}
	return inputs
}

func stateOf(in *feed.InputStatus) query.InputState {
	switch {
	case in.Ended:
		return query.InputEnded
	case in.Unreachable != "":
		return query.InputUnreachable
	case in.HasLine:
		return query.InputReady
	case in.Missing:
		return query.InputMissing
	case in.PassedOver:
		return query.InputPassedOver
	}
	return query.InputQuiet
}

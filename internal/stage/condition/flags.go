package condition

import (
	"slices"

	"paygraph/internal/decode"
)

// Flags are the conditions of a run.
type Flags struct{ Where, ReverseWhen []Condition }

// Sets are [Flags] once they are compiled. The zero value has no condition.
type Sets struct{ Where, ReverseWhen Set }

// Compile returns the tests of the conditions, or says which of them no record could be judged by.
// A long list takes time and memory, so the inputs of a run share the result.
func (f Flags) Compile(r Reading) (sets Sets, err error) {
	sets.Where, err = compile("--where", f.Where, r)
	if err != nil {
		return Sets{}, err
	}
	sets.ReverseWhen, err = compile("--reverse-when", f.ReverseWhen, r)
	return sets, err
}

// Fields returns those that the decoder must keep for the tests: its [decode.Options.Tested].
func (s Sets) Fields() []decode.Wanted {
	return slices.Concat(s.Where.fields(), s.ReverseWhen.fields())
}

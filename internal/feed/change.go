package feed

import (
	"cmp"
	"slices"

	"paygraph/engine"
	"paygraph/internal/decode"
	"paygraph/internal/state"
)

// A Saved is the feed's section of a state, which a run whose flags have changed adjusts before it restores it.
type Saved struct{ stored *storedFeed }

// SavedIn returns the feed's section of a state.
func SavedIn(s state.State) (Saved, error) {
	stored, err := storedIn(s)
	return Saved{stored}, err
}

// Encode returns the section as it is now.
func (s Saved) Encode() state.Encoded {
	return state.Encoded{Label: label, Data: state.JSON(s.stored)()}
}

// IsMerged reports whether the section is that of a [Merged], and not of a [Single].
func (s Saved) IsMerged() bool {
	return len(s.stored.Inputs) != 1 || s.stored.Inputs[0].Name != nil
}

// Merge turns the section of a [Single], whose input has a name, into that of a [Merged].
func (s Saved) Merge(name string) {
	in := &s.stored.Inputs[0]
	in.storedMember = storedMember{Name: []byte(name), Joined: in.Cursor}
	s.stored.Merged = in.Records + in.Taken
	s.stored.Latest = int64(in.position().newest)
}

// A Locate returns the name that an input of an earlier run has now, and the index of its catalog.
// It reports false if no argument stands for that input.
type Locate func(oldName string) (name string, catalog int, ok bool)

// Reassign gives each input of a merged feed to its catalog among new arguments. One that has none is dropped, and
// keeps its position in case it returns. Reassign reports false if the feed had inputs, and none is left.
func (s Saved) Reassign(locate Locate) bool {
	stored := s.stored
	isLocated := func(m *storedMember) bool {
		name, catalog, ok := locate(string(m.Name))
		if ok {
			m.Name, m.Catalog = []byte(name), catalog
		}
		return ok
	}
	inputs := slices.Concat(stored.Inputs, stored.Dropped.Inputs)
	retired := slices.Concat(stored.Retired, stored.Dropped.Retired)
	stored.Inputs, stored.Retired, stored.Dropped = nil, nil, storedDropped{}
	for _, in := range inputs {
		if isLocated(&in.storedMember) {
			stored.Inputs = append(stored.Inputs, in)
		} else {
			stored.Dropped.Inputs = append(stored.Dropped.Inputs, in)
		}
	}
	for _, in := range retired {
		if isLocated(&in.storedMember) {
			stored.Retired = append(stored.Retired, in)
		} else {
			stored.Dropped.Retired = append(stored.Dropped.Retired, in)
		}
	}
	slices.SortFunc(stored.Inputs, func(a, b storedInput) int { return cmp.Compare(a.ID, b.ID) })
	return len(stored.Inputs)+len(stored.Retired) > 0 || len(inputs)+len(retired) == 0
}

// Headers returns that of each input, by the input's name. A lone input has no name.
func (s Saved) Headers() map[string]decode.Header {
	headers := map[string]decode.Header{}
	for _, in := range s.stored.Inputs {
		headers[string(in.Name)] = in.carry().Header
	}
	return headers
}

// Believe tells the guards of the graph's clock: no believed payment is later. A lone input's newest is just that.
func (s Saved) Believe(clock engine.Time) {
	for i := range s.stored.Inputs {
		in := &s.stored.Inputs[i]
		if in.position().newest > clock || !s.IsMerged() {
			in.Newest = new(int64(clock))
		}
	}
}

// Again returns an open feed that gives again the lines after the cursor in a state.
// It takes a new feed that is like the one which saved the section, and uses that up.
func (s Saved) Again(f Durable, cursor state.State) (Feed, error) {
	if merged, ok := f.(*Merged); ok {
		defer merged.closeCatalogs()
	}
	if err := (state.State{s.Encode()}).Restore(f); err != nil {
		return nil, err
	}
	from, err := f.RestoreCursor(cursor)
	if err != nil {
		return nil, err
	}
	return f.Reopen(from)
}

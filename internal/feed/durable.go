package feed

import (
	"cmp"
	"errors"

	"paygraph/internal/batch"
	"paygraph/internal/source"
	"paygraph/internal/state"
)

// A Durable is a feed that can be resumed, and whose past a later run can read again.
// It is restored before it is opened.
type Durable interface {
	Feed
	state.Section

	// SaveCursor returns an earlier cursor as a section of a state. Any goroutine may call it.
	SaveCursor(Cursor) state.Drafted

	// RestoreCursor returns the cursor that SaveCursor has put in a state, once the feed is restored.
	RestoreCursor(state.State) (Cursor, error)
}

// notInMemory is [inputCursor.read] for a point that this process has not read.
const notInMemory = -1

// storedIn returns the feed's section of a state.
func storedIn(s state.State) (*storedFeed, error) {
	section, err := s.Find(label)
	if section == nil {
		return nil, cmp.Or(err, state.ErrDamaged)
	}
	return parseStored(section.Data)
}

// Label implements [state.Section].
func (*Single) Label() state.Label { return label }

// Save implements [state.Section].
func (f *Single) Save() (state.Encode, error) { return f.SaveCursor(f.cursor).Encode, nil }

// Restore implements [state.Section].
func (f *Single) Restore(_ int, saved []byte) error {
	stored, err := parseStored(saved)
	if err != nil {
		return err
	}
	if len(stored.Inputs) != 1 || stored.Inputs[0].Name != nil {
		return state.ErrDamaged
	}
	f.cursor = stored.Inputs[0].cursor()
	return nil
}

// SaveCursor implements [Durable].
func (*Single) SaveCursor(c Cursor) state.Drafted {
	stored := storedFeed{Inputs: []storedInput{storeInput(c.(*inputCursor))}}
	return state.Drafted{Label: label, Encode: state.JSON(stored)}
}

// RestoreCursor implements [Durable].
func (*Single) RestoreCursor(s state.State) (Cursor, error) {
	stored, err := storedIn(s)
	if err != nil {
		return nil, err
	}
	if len(stored.Inputs) != 1 {
		return nil, state.ErrDamaged
	}
	c := stored.Inputs[0].cursor()
	c.read = notInMemory
	return c, nil
}

// Label implements [state.Section].
func (*Merged) Label() state.Label { return label }

// Save implements [state.Section].
func (f *Merged) Save() (state.Encode, error) {
	f.registry.mu.Lock()
	defer f.registry.mu.Unlock()
	stored := storeMerged(f.cursor, f.registry.members)
	stored.AbsencesFrom = f.registry.absences.known
	for _, a := range f.registry.absences.asOf(f.cursor.lines + 1) {
		if a.input < len(stored.Inputs) {
			stored.Absences = append(stored.Absences, storedAbsence{Input: a.input, From: a.from, Until: a.until})
		}
	}
	return state.JSON(stored), nil
}

// Restore implements [state.Section].
func (f *Merged) Restore(_ int, saved []byte) error {
	stored, err := parseStored(saved)
	if err != nil {
		return err
	}
	f.cursor = stored.mergedCursor()
	for i, in := range stored.Inputs {
		if in.Name == nil || in.Catalog >= len(f.catalogs) {
			return errors.New("it was saved when the input was one file, or of another kind")
		}
		name, catalog, at := string(in.Name), f.catalogs[in.Catalog], f.cursor.inputs[i].inputCursor
		m := &member{
			Single:  New(catalog.Known(name, at.source), catalog.Options(name)),
			catalog: in.Catalog,
			joined:  &inputCursor{source: source.Cursor(in.Joined), times: batch.NoInputTimes, read: notInMemory},
		}
		m.cursor = at
		f.registry.members = append(f.registry.members, m)
	}
	for _, a := range stored.Absences {
		f.registry.absences.restore(absence{input: a.Input, from: a.From, until: a.Until})
	}
	f.registry.absences.known = stored.AbsencesFrom
	return nil
}

// SaveCursor implements [Durable].
func (f *Merged) SaveCursor(c Cursor) state.Drafted {
	return state.Drafted{Label: label, Encode: state.JSON(storeMerged(c.(*mergedCursor), f.registry.soFar()))}
}

// RestoreCursor implements [Durable].
func (f *Merged) RestoreCursor(s state.State) (Cursor, error) {
	stored, err := storedIn(s)
	if err != nil {
		return nil, err
	}
	if len(stored.Inputs) > len(f.registry.soFar()) {
		return nil, state.ErrDamaged
	}
	c := stored.mergedCursor()
	for _, at := range c.inputs {
		at.read = notInMemory
	}
	return c, nil
}

package feed

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"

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
func (f *Single) Save() (state.Encode, error) {
	in := storeInput(f.cursor)
	in.storedAhead = storeAhead(f.ahead, f.cursor.lines())
	return state.JSON(storedFeed{Inputs: []storedInput{in}}), nil
}

// Restore implements [state.Section].
func (f *Single) Restore(_ int, saved []byte) error {
	stored, err := parseStored(saved)
	if err != nil {
		return err
	}
	if len(stored.Inputs) != 1 || stored.Inputs[0].Name != nil {
		return state.ErrDamaged
	}
	f.cursor = new(stored.Inputs[0].position())
	stored.Inputs[0].restore(f.ahead)
	return nil
}

// SaveCursor implements [Durable].
func (*Single) SaveCursor(c Cursor) state.Drafted {
	stored := storedFeed{Inputs: []storedInput{storeInput(c.(*position))}}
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
	c := new(stored.Inputs[0].position())
	c.read = notInMemory
	return c, nil
}

// Label implements [state.Section].
func (*Merged) Label() state.Label { return label }

// Save implements [state.Section].
func (f *Merged) Save() (state.Encode, error) {
	f.registry.mu.Lock()
	defer f.registry.mu.Unlock()
	stored := storeMerged(f.cursor)
	// The registry is ahead of the cursor, which alone says who had retired.
	active := map[*member]bool{}
	for i, at := range f.cursor.inputs {
		active[at.member] = true
		stored.Inputs[i].storedAhead = storeAhead(at.member.ahead, at.lines())
	}
	for _, m := range f.registry.members {
		if m.id < f.cursor.joined && !active[m] {
			stored.Retired = append(stored.Retired, storedRetired{
				storedMember: storeMember(m),
				storedAhead:  storeAhead(m.ahead, math.MaxInt64),
				Cursor:       json.RawMessage(m.retired.at),
				Merged:       m.retired.lines,
			})
		}
	}
	stored.Dropped = f.dropped
	stored.AbsencesFrom = f.registry.absences.known
	for _, a := range f.registry.absences.asOf(f.cursor.lines + 1) {
		if a.input < f.cursor.joined {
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
	f.dropped = stored.Dropped
	r := f.registry
	for _, in := range stored.Retired {
		m, err := f.restoreMember(in.storedMember, source.Cursor(in.Cursor))
		if err != nil {
			return err
		}
		in.restore(m.ahead)
		m.retired = &retirement{at: source.Cursor(in.Cursor), lines: in.Merged}
	}
	for _, in := range stored.Inputs {
		m, err := f.restoreMember(in.storedMember, source.Cursor(in.Cursor))
		if err != nil {
			return err
		}
		in.restore(m.ahead)
	}
	slices.SortFunc(r.members, func(a, b *member) int { return cmp.Compare(a.id, b.id) })
	r.joined = stored.Found
	r.active = len(stored.Inputs)
	for _, a := range stored.Absences {
		r.absences.restore(absence{input: a.Input, from: a.From, until: a.Until})
	}
	r.absences.known = stored.AbsencesFrom

	f.cursor, err = stored.mergedCursor(r)
	if err != nil {
		return err
	}
	for _, at := range f.cursor.inputs {
		at.member.cursor = &at.position
	}
	return nil
}

// restoreMember adds an input of an earlier run to the registry, and makes it known to its catalog.
func (f *Merged) restoreMember(stored storedMember, at source.Cursor) (*member, error) {
	if stored.Name == nil || stored.Catalog >= len(f.catalogs) {
		return nil, state.ErrDamaged
	}
	name, catalog := string(stored.Name), f.catalogs[stored.Catalog]
	m := &member{
		Single:  New(catalog.Known(name, at), catalog.Options(name)),
		id:      stored.ID,
		catalog: stored.Catalog,
		joined:  &inputCursor{source: source.Cursor(stored.Joined), times: batch.NoInputTimes, read: notInMemory},
	}
	f.registry.members = append(f.registry.members, m)
	return m, nil
}

// SaveCursor implements [Durable].
func (*Merged) SaveCursor(c Cursor) state.Drafted {
	return state.Drafted{Label: label, Encode: state.JSON(storeMerged(c.(*mergedCursor)))}
}

// RestoreCursor implements [Durable].
func (f *Merged) RestoreCursor(s state.State) (Cursor, error) {
	stored, err := storedIn(s)
	if err != nil {
		return nil, err
	}
	c, err := stored.mergedCursor(f.registry)
	if err != nil {
		return nil, err
	}
	for _, at := range c.inputs {
		at.read = notInMemory
	}
	return c, nil
}

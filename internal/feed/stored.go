package feed

import (
	"cmp"
	"encoding/json"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/guard"
	"paygraph/internal/source"
	"paygraph/internal/state"
)

// Version 1 had the names of the inputs in a list of their own, and lacked their times and ids.
var label = state.Label{Name: "feed", Version: 2}

// A storedFeed is a point in a run's inputs, as a state holds it.
type storedFeed struct {
	Inputs []storedInput `json:"inputs"`

	// These are of a merged feed.
	Merged       int64           `json:"merged,omitempty"` // lines so far
	Latest       int64           `json:"latest,omitempty"` // time among them
	Found        int             `json:"found,omitempty"`  // inputs so far, with those that are forgotten
	Retired      []storedRetired `json:"retired,omitempty"`
	Dropped      storedDropped   `json:"dropped,omitzero"`
	Absences     []storedAbsence `json:"absences,omitempty"`
	AbsencesFrom int64           `json:"absences_from,omitempty"`

	// These are of version 1.
	Members []storedMember `json:"members,omitempty"`
	Clock   *int64         `json:"clock,omitempty"`
}

// A storedInput is how far one input has been read, and what was read and is not yet a whole record.
type storedInput struct {
	Cursor json.RawMessage `json:"cursor,omitempty"`
	Times  *[2]int64       `json:"times,omitempty"` // the latest and the last before the cursor
	storedCarry

	Taken      int64  `json:"taken,omitempty"`
	FirstTaken uint32 `json:"first_taken,omitempty"`
	Newest     *int64 `json:"newest,omitempty"`
	storedAhead

	// These are of a merged feed.
	storedMember
	Previous *int64 `json:"previous,omitempty"` // version 1 had this for Newest
}

// A storedAhead is the record of an input's wrong dates. A checkpoint does without it.
type storedAhead struct {
	Ahead     []storedSpan `json:"ahead,omitempty"`
	AheadFrom int64        `json:"ahead_from,omitempty"`
}

type storedSpan struct {
	First    int64 `json:"first"`
	Last     int64 `json:"last"`
	Earliest int64 `json:"earliest"`
}

// A storedMember says which file or partition an input of a merged feed is.
type storedMember struct {
	ID      int             `json:"id,omitempty"`      // two may have had one name; absences go by this
	Name    []byte          `json:"name,omitempty"`    // a path need not be UTF-8
	Catalog int             `json:"catalog,omitempty"` // the argument that it came from; paths in a row count as one
	Joined  json.RawMessage `json:"joined,omitempty"`  // the cursor that it began at
}

// A storedRetired is an input that has ended for good.
type storedRetired struct {
	storedMember
	storedAhead
	Cursor json.RawMessage `json:"cursor"`
	Merged int64           `json:"merged"` // lines of the feed by then
}

// A storedDropped has the inputs that no argument stands for any more.
type storedDropped struct {
	Inputs  []storedInput   `json:"inputs,omitempty"`
	Retired []storedRetired `json:"retired,omitempty"`
}

type storedAbsence struct {
	Input int   `json:"input"`
	From  int64 `json:"from"`
	Until int64 `json:"until,omitempty"`
}

// parseStored reads any version of the section.
func parseStored(saved []byte) (*storedFeed, error) {
	stored, err := state.ParseJSON[storedFeed](saved)
	if err != nil {
		return nil, err
	}
	for i := range stored.Inputs {
		in := &stored.Inputs[i]
		if in.Lines.Seam < 0 || in.Lines.Seam > len(in.Lines.Half) {
			return nil, state.ErrDamaged
		}
		if i < len(stored.Members) {
			in.storedMember = stored.Members[i]
		}
		if stored.Found == 0 {
			in.ID = i
		}
		if stored.Clock != nil {
			in.Times = &[2]int64{*stored.Clock, *stored.Clock}
		}
	}
	stored.Found = max(stored.Found, len(stored.Inputs))
	stored.Members, stored.Clock = nil, nil
	return stored, nil
}

func storeInput(p *position) storedInput {
	stored := storedInput{
		Cursor:      json.RawMessage(p.source),
		storedCarry: storeCarry(&p.carry),
		Taken:       p.taken,
		FirstTaken:  p.firstSum,
	}
	if p.times != batch.NoInputTimes {
		stored.Times = &[2]int64{int64(p.times.Latest), int64(p.times.Previous)}
	}
	if p.newest != batch.NoTime {
		stored.Newest = new(int64(p.newest))
	}
	return stored
}

func (in *storedInput) position() position {
	p := startAt(&inputCursor{source: source.Cursor(in.Cursor), carry: in.carry(), times: batch.NoInputTimes})
	p.taken = in.Taken
	p.firstSum = in.FirstTaken
	if in.Times != nil {
		p.times = batch.InputTimes{Latest: engine.Time(in.Times[0]), Previous: engine.Time(in.Times[1])}
	}
	if newest := cmp.Or(in.Newest, in.Previous); newest != nil {
		p.newest = engine.Time(*newest)
	}
	return p
}

// storeAhead stores what a record says of so many lines.
func storeAhead(r *guard.Record, lines int64) (stored storedAhead) {
	var spans []guard.Span
	spans, stored.AheadFrom = r.AsOf(lines)
	for _, s := range spans {
		stored.Ahead = append(stored.Ahead, storedSpan{First: s.First, Last: s.Last, Earliest: int64(s.Earliest)})
	}
	return stored
}

func (stored *storedAhead) restore(r *guard.Record) {
	var spans []guard.Span
	for _, s := range stored.Ahead {
		spans = append(spans, guard.Span{First: s.First, Last: s.Last, Earliest: engine.Time(s.Earliest)})
	}
	r.Restore(spans, stored.AheadFrom)
}

func storeMember(m *member) storedMember {
	return storedMember{
		ID:      m.id,
		Name:    []byte(m.input.Name()),
		Catalog: m.catalog,
		Joined:  json.RawMessage(m.joined.source),
	}
}

func storeMerged(c *mergedCursor) storedFeed {
	stored := storedFeed{Merged: c.lines, Latest: int64(c.latest), Found: c.joined}
	for _, at := range c.inputs {
		in := storeInput(&at.position)
		in.storedMember = storeMember(at.member)
		stored.Inputs = append(stored.Inputs, in)
	}
	return stored
}

// mergedCursor returns the cursor, whose inputs must be among a registry's members.
func (stored *storedFeed) mergedCursor(r *registry) (*mergedCursor, error) {
	c := &mergedCursor{lines: stored.Merged, latest: engine.Time(stored.Latest), joined: stored.Found}
	for _, in := range stored.Inputs {
		m := r.find(in.ID)
		if m == nil {
			return nil, source.ErrGone
		}
		c.inputs = append(c.inputs, laneCursor{member: m, position: in.position()})
	}
	return c, nil
}

package monitor

import (
	"cmp"
	"slices"
	"weak"

	"paygraph/engine"
	"paygraph/internal/analysis/causes"
	"paygraph/internal/decode"
	"paygraph/internal/query"
	"paygraph/internal/state"
	"paygraph/internal/text/tally"
)

// Prepare returns the work of getting memory for a large graph's encoding. Touching
// new memory for the first time takes several times as long as the encoding itself.
func (m *Monitor) Prepare() func() {
	const worthIt = 4 << 20
	size := m.graph.EstimateBinarySize()
	if m.room = m.encoded.Value(); size < worthIt || m.room != nil && cap(*m.room) >= size+size/8 {
		return nil
	}
	return func() {
		room := make([]byte, size+size/4) // the graph may grow meanwhile
		clear(room)
		m.room = &room
	}
}

// Save puts the graph and the account in a state. They last until the next Save.
func (m *Monitor) Save(s *state.State) error {
	// The buffer is used again, but held weakly, so that a burst does not keep it large for good.
	var buf []byte
	if room := cmp.Or(m.room, m.encoded.Value()); room != nil {
		buf, m.room = (*room)[:0], nil
	}
	buf, err := m.graph.AppendBinary(buf)
	s.Graph, s.Monitor, m.encoded = buf, m.saved(), weak.Make(&buf)
	if m.finder != nil {
		s.Patterns, s.Window = new(m.finder.Log()).Saved(false), m.finder.SavedWindow()
	}
	if m.watched {
		// The engine does not save its account of the current second, so the log takes that in.
		log := m.moves
		if snapshot := m.graph.Snapshot(); snapshot.Users > 0 {
			log.Note(m.withLeaders(&snapshot.Second), m.rules.Lifetime())
		}
		s.Causes = log.Saved(causes.Kept)
	}
	return err
}

// saved returns the account as a state holds it, but for the causes.
func (a *account) saved() state.Monitor {
	saved := state.Monitor{
		Skipped: state.Skipped{Blank: a.skipped.Blank, Header: a.skipped.Header, Invalid: a.skipped.Invalid, Swapped: a.skipped.Swapped},
		Order:   state.Order(a.order),
	}
	for _, p := range a.places.saved() {
		saved.Places = append(saved.Places, state.Place{Line: p.line, Input: p.place.Input, At: p.place.At})
	}
	for _, reason := range a.skipped.Reasons {
		saved.Skipped.Reasons = append(saved.Skipped.Reasons, state.Reason(reason))
	}
	return saved
}

// Restore continues from the graph and the account of an earlier run.
func (m *Monitor) Restore(s *state.State) error {
	if m.graph.UnmarshalBinary(s.Graph) != nil {
		return state.ErrDamaged
	}
	m.skipped = query.Skipped{Blank: s.Skipped.Blank, Header: s.Skipped.Header, Invalid: s.Skipped.Invalid, Swapped: s.Skipped.Swapped}
	m.order = query.Order(s.Order)
	if s.Causes != nil {
		m.moves = causes.Restored(s.Causes)
	}
	if s.Patterns != nil && m.finder != nil {
		m.finder.Restore(s.Patterns, s.Window)
	}
	for _, reason := range s.Skipped.Reasons {
		m.skipped.Reasons = append(m.skipped.Reasons, tally.Reason(reason))
	}
	f := m.Figures()
	var saved []placed
	for _, p := range s.Places {
		saved = append(saved, placed{p.Line, decode.Place{Input: p.Input, At: p.At}})
	}
	m.places.restore(saved, &f)
	m.resumed = query.Resumption{Line: f.Lines(), Clock: f.Clock, HasLog: s.Causes != nil}
	return nil
}

// SaveCheckpoint fills in the monitor's fields of a stored checkpoint. Of the moves it
// keeps those that the next may depend on; the others are in the state's own log.
func (m *Monitor) SaveCheckpoint(c *Checkpoint, into *state.Checkpoint) {
	into.Graph, _ = m.unwatched(c.graph).AppendBinary(nil) // it never fails
	into.Monitor, into.Users, into.Edges, into.Median = c.account.saved(), c.Figures.Users, c.Figures.Edges, uint32(c.Figures.Median)
	if m.finder != nil {
		into.Patterns = c.patterns.Saved(true)
	}
	if c.hasLog {
		into.Causes = c.account.moves.Saved(2)
		into.Causes.Greatest = nil
	}
}

// RestoreCheckpoint returns a checkpoint that a state holds. It has no lists.
func (m *Monitor) RestoreCheckpoint(saved *state.Checkpoint, in *state.State) (*Checkpoint, error) {
	then := &state.State{Monitor: saved.Monitor, Graph: saved.Graph}
	if own := saved.Causes; own != nil && len(own.Moves) > 0 && in.Causes != nil {
		before := func(all []state.Move, t int64) []state.Move {
			return slices.DeleteFunc(slices.Clone(all), func(m state.Move) bool { return m.At >= t })
		}
		then.Causes = new(*own)
		then.Causes.Moves = slices.Concat(own.Moves, before(in.Causes.Moves, own.Moves[len(own.Moves)-1].First))
		then.Causes.Greatest = before(in.Causes.Greatest, own.Moves[0].First)
	}
	if saved.Patterns != nil && in.Patterns != nil {
		then.Patterns = new(*saved.Patterns)
		then.Patterns.Findings = in.Patterns.Findings[:max(0, int64(len(in.Patterns.Findings))-sum(in.Patterns.Found)+sum(saved.Patterns.Found))]
	}
	past := m.Blank()
	if err := past.Restore(then); err != nil {
		return nil, err
	}
	past.resumed = query.Resumption{}
	c := past.Checkpoint()
	c.hasLog = saved.Causes != nil
	c.Figures.Users, c.Figures.Edges, c.Figures.Median = saved.Users, saved.Edges, engine.Median(saved.Median)
	return c, nil
}

func sum(counts []int64) (n int64) {
	for _, count := range counts {
		n += count
	}
	return n
}

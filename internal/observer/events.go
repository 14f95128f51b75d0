package observer

import (
	"slices"
	"time"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// An eventLog keeps the newest events of a run, for its viewers.
type eventLog struct {
	events    []query.Event // oldest first; only ever added to, or replaced
	kept      int           // at least
	forgotten bool          // some were dropped
}

func (l *eventLog) addEvent(e query.Event) {
	if len(l.events) == 2*l.kept {
		l.events = slices.Clone(l.events[l.kept:])
		l.forgotten = true
	}
	l.events = append(l.events, e)
}

// storedEvents is how many of the newest a state has.
const storedEvents = 200

type storedEvent struct {
	Kind  uint8     `json:"kind"`
	Clock int64     `json:"clock"`
	Wall  time.Time `json:"wall"`
	Text  string    `json:"text"`
	Line  int64     `json:"line,omitempty"`
	User  []byte    `json:"user,omitempty"`
}

func (*eventLog) Label() state.Label { return state.Label{Name: "events", Version: 1} }

func (l *eventLog) Save() (state.Encode, error) {
	var stored []storedEvent
	for _, e := range l.events[max(0, len(l.events)-storedEvents):] {
		stored = append(stored, storedEvent{
			Kind:  uint8(e.Kind),
			Clock: int64(e.Clock),
			Wall:  e.Wall,
			Text:  e.Text,
			Line:  e.Line,
			User:  []byte(e.User),
		})
	}
	return state.JSON(stored), nil
}

func (l *eventLog) Restore(_ int, saved []byte) error {
	stored, err := state.ParseJSON[[]storedEvent](saved)
	if err != nil {
		return err
	}
	l.forgotten = len(*stored) == storedEvents
	for _, e := range *stored {
		l.addEvent(query.Event{
			Kind:  query.EventKind(e.Kind),
			Clock: engine.Time(e.Clock),
			Wall:  e.Wall,
			Text:  e.Text,
			Line:  e.Line,
			User:  string(e.User),
		})
	}
	return nil
}

package query

import (
	"fmt"
	"time"

	"paygraph/engine"
)

// A View is all that a dashboard draws of the present.
type View struct {
	Number int64 // grows with each view of a run, from 1
	Status *Status
	Moment *Moment
	Series Series
	Events []Event // oldest first

	EventsForgotten bool // there may have been earlier ones
}

// An Event is something that happened to a run, other than reading a line.
type Event struct {
	Kind  EventKind
	Clock engine.Time
	Wall  time.Time
	Text  string

	// Only an alert has these: the line that raised it, and the user behind it or "".
	Line int64
	User string
}

// An EventKind says what happened.
type EventKind uint8

// The kinds of event. They are stored, so their values must stay.
const (
	Rotation EventKind = iota // an input was rotated
	AlertFired
	AlertResolved
	CommandReport // what the --on-alert command said, or how it failed
	Outage        // a broker went away, or came back
	Outputs       // an output was rotated
	Notice        // for a log only: a dashboard shows the same from the status
	Changed       // the run resumed with other flags, or set its clock back
)

// Fired reports whether the event is an alert that began to fire.
func (e Event) Fired() bool { return e.Kind == AlertFired }

// String returns the event as a line of a log.
func (e Event) String() string {
	switch e.Kind {
	case AlertFired:
		return fmt.Sprintf("alert firing at %s: %s", e.Clock, e.Text)
	case AlertResolved:
		return fmt.Sprintf("alert resolved at %s: %s", e.Clock, e.Text)
	default:
		return e.Text
	}
}

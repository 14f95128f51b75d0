// Package socket lets a viewer in another process ask a run its questions, over a Unix socket.
//
// A question is an HTTP request, which brings cancellation and deadlines with it. The bodies are gob and not JSON,
// since a name need not be UTF-8. The protocol is no promise: the two sides compare their versions of it.
package socket

import (
	"os"
	"slices"
	"time"

	"paygraph/engine"
	"paygraph/internal/query"
)

// protocol must change whenever a question or an answer changes its meaning.
const protocol = "3"

const (
	protocolHeader = "Paygraph-Protocol"
	versionHeader  = "Paygraph-Version" // of the program, for a message
)

// Is reports whether a path is a socket.
func Is(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&os.ModeSocket != 0
}

// A question has the arguments of any method of [query.Run].
type question struct {
	Target query.Target
	User   string
	Hops   int
	From   engine.Time
	Has    held
}

// held describes the last view that a viewer has. The next view's series and events
// mostly start with those of this one, so only what is new is sent.
type held struct {
	Started   time.Time // of the run; a restarted one numbers its views anew
	Number    int64
	Points    int
	LastPoint query.Point
	Events    int
	LastEvent time.Time
}

func heldOf(v *query.View) held {
	h := held{Started: v.Status.Started, Number: v.Number, Points: len(v.Series.Closed), Events: len(v.Events)}
	if h.Points > 0 {
		h.LastPoint = v.Series.Closed[h.Points-1]
	}
	if h.Events > 0 {
		h.LastEvent = v.Events[h.Events-1].Wall
	}
	return h
}

// An update is a view without its first points and events, which the viewer already has.
type update struct {
	View           query.View
	Points, Events int // how many are left out
}

// updateTo returns what a viewer who holds h needs to have v.
func (h *held) updateTo(v *query.View) *update {
	u := &update{View: *v}
	points := v.Series.Closed
	if h.Points > 0 && h.Points <= len(points) && points[h.Points-1] == h.LastPoint {
		u.Points = h.Points
		u.View.Series.Closed = points[h.Points:]
	}
	if h.Events > 0 && h.Events <= len(v.Events) && v.Events[h.Events-1].Wall.Equal(h.LastEvent) {
		u.Events = h.Events
		u.View.Events = v.Events[h.Events:]
	}
	return u
}

// appliedTo makes the update's view whole, from the last view that the viewer has.
func (u *update) appliedTo(last *query.View) *query.View {
	u.View.Series.Closed = append(slices.Clip(last.Series.Closed[:u.Points]), u.View.Series.Closed...)
	u.View.Events = append(slices.Clip(last.Events[:u.Events]), u.View.Events...)
	return &u.View
}

// Package socket lets a viewer in another process ask a run its questions, over a Unix socket.
//
// A question is an HTTP request, which brings cancellation and deadlines with it. The bodies are gob and not JSON,
// since a name need not be UTF-8. The protocol is no promise: the two sides compare their versions of it.
package socket

import (
	"os"
	"time"

	"paygraph/engine"
	"paygraph/internal/query"
)

// protocol must change whenever a question or an answer changes its meaning.
const protocol = "1"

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
	From   engine.Time
	Has    held
}

// held is the last view that a viewer has got. The series and the events of the next mostly go on from it, so only their new ends are sent.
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

// An update is a view without so many of its first points and events.
type update struct {
	View           query.View
	Points, Events int
}

func (h *held) updateTo(v *query.View) *update {
	u := &update{View: *v}
	if points := v.Series.Closed; h.Points > 0 && h.Points <= len(points) && points[h.Points-1] == h.LastPoint {
		u.Points, u.View.Series.Closed = h.Points, points[h.Points:]
	}
	if h.Events > 0 && h.Events <= len(v.Events) && v.Events[h.Events-1].Wall.Equal(h.LastEvent) {
		u.Events, u.View.Events = h.Events, v.Events[h.Events:]
	}
	return u
}

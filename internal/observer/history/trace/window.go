// Package trace follows one account's money through the payments of a window, forward and backward.
package trace

import (
	"paygraph/engine"
	"paygraph/internal/query"
)

// A Window is who paid whom and when, in 24 bytes a payment, and the account at which its traces start.
type Window struct {
	ids   map[string]account
	names []string // by account, as answers have them
	links []link
}

// An account is an index in a window's names.
type account int32

// start is the account whose money is followed.
const start account = 0

// A link is a payment.
type link struct {
	from, to account
	time     engine.Time
	line     int64
}

// NewWindow returns an empty window, for the account that has some [query.ShortName].
func NewWindow(name string) *Window {
	return &Window{ids: map[string]account{}, names: []string{start: name}}
}

// Add adds a payment.
func (w *Window) Add(actor, target []byte, t engine.Time, line int64) {
	w.links = append(w.links, link{from: w.accountOf(actor), to: w.accountOf(target), time: t, line: line})
}

func (w *Window) accountOf(name []byte) account {
	a, isKnown := w.ids[string(name)]
	if isKnown {
		return a
	}
	whole := string(name)
	a = start
	if !query.IsNamed(name, w.names[start]) {
		a = account(len(w.names))
		w.names = append(w.names, query.ShortName(whole))
	}
	w.ids[whole] = a
	return a
}

// reversed returns a link as a backward search sees it: from its payee to its payer, with time running the other way.
// So one search serves both directions.
func (l link) reversed() link {
	return link{from: l.to, to: l.from, time: -l.time, line: l.line}
}

// evidence returns a link with as much as the window knows of it.
func (w *Window) evidence(l link) query.Evidence {
	return query.Evidence{Line: l.line, Time: l.time, Actor: w.names[l.from], Target: w.names[l.to]}
}

package monitor

import (
	"runtime"

	"paygraph/engine"
	"paygraph/internal/batch"
)

// pieceRows is how many rows the graph hands to the analyses at once, when it runs ahead of them.
const pieceRows = 256

// A piece is some rows that the graph has judged, and its stats after them.
type piece struct {
	rows  batch.Rows
	stats engine.Stats
}

// applyOverlapped lets the graph run ahead on another goroutine, while the analyses follow it on this one.
// They are level again when it returns.
func (m *Monitor) applyOverlapped(rows batch.Rows) {
	judged := make(chan piece, rows.Len()/pieceRows+1)
	go func() {
		defer close(judged)
		for left := rows; left.Len() > 0; {
			next := left.Head(pieceRows)
			m.addPayments(next)
			judged <- piece{next, m.graph.Stats()}
			left = left.After(next)
			runtime.Gosched()
		}
	}()
	for p := range judged {
		m.observe(p.rows, p.stats)
	}
}

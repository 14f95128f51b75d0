package monitor

import (
	"runtime"
	"sync"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/panics"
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
	judged := make(chan piece, rows.Len()/pieceRows+1) // so the graph never waits
	var fault error
	var graphIsDone sync.WaitGroup
	defer graphIsDone.Wait() // even if an analysis panics
	graphIsDone.Go(func() {
		defer close(judged)
		defer panics.Recover(&fault)
		m.judge(rows, judged)
	})
	for p := range judged {
		m.observe(p.rows, p.stats)
	}
	if fault != nil {
		panic(fault) // as it would have on this goroutine
	}
}

// judge gives the graph some rows, piece by piece, and sends each piece on.
func (m *Monitor) judge(rows batch.Rows, judged chan<- piece) {
	for rows.Len() > 0 {
		next := rows.Head(pieceRows)
		m.addPayments(next)
		judged <- piece{next, m.graph.Stats()}
		rows = rows.After(next)

		// The send may have woken the analyses, which are the slower part. The scheduler would keep them waiting
		// for this core, while the decoders have the others.
		runtime.Gosched()
	}
}

package cli

import (
	"sync/atomic"

	"paygraph/internal/cli/console"
	"paygraph/internal/feed"
	"paygraph/internal/pipeline"
	"paygraph/internal/report"
)

// A meter carries the progress of a report or of explain to the progress bar.
type meter struct {
	pipeline.Base
	lines, done, behind atomic.Int64
}

func (m *meter) set(p report.Progress) {
	m.lines.Store(p.Lines)
	m.done.Store(p.Done)
	m.behind.Store(p.Behind)
}

// End implements [pipeline.Observer].
func (m *meter) End(b *feed.Block) error {
	m.set(report.Progress{Lines: b.Line(b.Len() - 1), Status: b.Status})
	return nil
}

// show draws a progress bar until stop is called.
func (m *meter) show() (stop func()) {
	return console.ShowProgress(func() console.Progress {
		return console.Progress{Lines: m.lines.Load(), Done: m.done.Load(), Behind: m.behind.Load()}
	})
}

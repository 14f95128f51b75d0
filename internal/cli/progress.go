package cli

import (
	"context"
	"sync/atomic"

	"paygraph/internal/cli/console"
	"paygraph/internal/cli/run"
	"paygraph/internal/feed"
	"paygraph/internal/pipeline"
	"paygraph/internal/report"
)

// runWithProgress is [run.Run.Run] with a progress bar on a terminal, unless that is hidden.
// The bar of a run that follows goes away once it has caught up.
func runWithProgress(ctx context.Context, r *run.Run, o progressOptions) error {
	if o.hidden {
		return r.Run(ctx)
	}
	stop := console.ShowProgress(func() console.Progress {
		s := r.Status()
		return console.Progress{Lines: s.Lines(), Done: s.Done, Behind: s.Behind, Idle: o.follows && !s.CatchingUp}
	})
	defer stop()
	return r.Run(ctx)
}

type progressOptions struct{ hidden, follows bool }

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

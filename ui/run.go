// Package ui is the terminal dashboard. It draws the views that a pipeline publishes,
// and never touches the live graph or holds up ingestion.
//
// Each panel is one file with one function, from a [scene] to what its box holds.
package ui

import (
	"context"
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"paygraph/internal/feed"
	"paygraph/internal/pipeline"
)

// Options are what the command line decides about the dashboard.
type Options struct {
	Mouse bool
}

// fps is enough to answer a key within 50 ms. Each frame costs a little, even when nothing changed.
const fps = 30

// Run runs a pipeline that keeps its history, and shows it until the user quits, ctx
// ends or the pipeline fails. The terminal is restored by the time it returns.
func Run(ctx context.Context, p *pipeline.Pipeline, o Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	options := []tea.ProgramOption{tea.WithAltScreen(), tea.WithFPS(fps), tea.WithoutSignalHandler()}
	if o.Mouse {
		options = append(options, tea.WithMouseCellMotion())
	}
	program := tea.NewProgram(newModel(ctx, p, time.Now), options...)

	ingested := make(chan error, 1)
	go func() {
		ingested <- ingest(ctx, p)
		program.Quit()
	}()
	go func() {
		for {
			select {
			case view := <-p.Views():
				program.Send(view)
			case <-ctx.Done():
				return
			}
		}
	}()

	_, screenErr := program.Run()
	signalled := ctx.Err() != nil
	stop()
	if err := <-ingested; err != nil || screenErr == nil || signalled { // a terminal that hung up is no failure
		return err
	}
	return fmt.Errorf("the dashboard cannot use this terminal (try --headless): %w", screenErr)
}

// ingest returns when ctx ends or the pipeline fails.
func ingest(ctx context.Context, p *pipeline.Pipeline) (err error) {
	defer feed.Guard(&err)
	if err := p.Run(ctx); err != nil {
		return err
	}
	p.Linger(ctx.Done())
	return nil
}

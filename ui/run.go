// Package ui is the terminal dashboard. It draws the answers of a [query.Run], and knows nothing else of the run.
//
// Each panel is one file with one function, from a [scene] to what its box holds.
package ui

import (
	"context"
	"fmt"
	"os"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"paygraph/engine"
	"paygraph/internal/query"
)

// Options are what the command line decides about the dashboard.
type Options struct {
	Mouse     bool
	ParseTime func(string) (engine.Time, bool) // reads a date, perhaps with a time

	// Save writes an export, and returns a sentence on what it wrote.
	Save func(context.Context, query.Run, query.Export) (string, error)
}

// fps is enough to answer a key within 50 ms. Each frame costs a little, even when nothing changed.
const fps = 30

// Run shows a run until the user quits or ctx ends. The terminal is restored by the time it returns.
func Run(ctx context.Context, run query.Run, o Options) error {
	showing, stop := context.WithCancel(ctx)
	defer stop()
	options := []tea.ProgramOption{tea.WithAltScreen(), tea.WithFPS(fps), tea.WithoutSignalHandler()}
	if o.Mouse {
		options = append(options, tea.WithMouseCellMotion())
	}
	// The library knows few values of TERM, and takes screen, tmux and foot for terminals without colour.
	// Every terminal in use has sixteen colours.
	if os.Getenv("NO_COLOR") == "" {
		lipgloss.SetColorProfile(termenv.ANSI)
	}
	m := newModel(showing, run, time.Now)
	m.options = o
	m.terminal = os.Stdout
	program := tea.NewProgram(m, options...)
	go func() {
		m.views.receive(showing, run, func(view *query.View) { program.Send(view) })
		program.Quit()
	}()

	if _, err := program.Run(); err != nil && ctx.Err() == nil { // a terminal that hung up is no failure
		return fmt.Errorf("the dashboard cannot use this terminal (try --headless): %w", err)
	}
	return nil
}

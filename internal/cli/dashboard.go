package cli

import (
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"sync"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"paygraph/engine"
	"paygraph/internal/cli/console"
	"paygraph/internal/cli/run"
	"paygraph/internal/decode/times"
	"paygraph/internal/feed"
	"paygraph/internal/output"
	"paygraph/internal/query"
	"paygraph/internal/source/file"
	"paygraph/internal/viewer/explain"
	"paygraph/internal/viewer/export"
	"paygraph/ui"
)

// needTerminal returns an error, which ends in some advice, if standard output cannot show a dashboard.
func needTerminal(advice string) error {
	if !term.IsTerminal(os.Stdout.Fd()) || os.Getenv("TERM") == "dumb" {
		return errors.New("the dashboard needs a terminal; " + advice)
	}
	return nil
}

func addMouseFlag(set *pflag.FlagSet, mouse *bool) {
	set.BoolVar(mouse, "mouse", false, "click and scroll; the terminal then needs shift to copy")
}

func screenOptions(mouse bool, ofFeed times.Options) ui.Options {
	return ui.Options{
		Mouse: mouse,
		Save: func(ctx context.Context, run query.Run, e query.Export) (string, error) {
			return export.Save(ctx, run, export.Request{Export: e, Command: commandLine()})
		},
		ParseTime: func(typed string) (engine.Time, bool) {
			span, ok := ofFeed.Typed(typed)
			return span.Last, ok
		},
	}
}

// checkTerminal returns an error unless the dashboard of a run can have the terminal for itself.
func checkTerminal(c *run.Config) error {
	if err := needTerminal("use --headless to write the medians without one"); err != nil {
		return err
	}
	switch {
	case slices.Contains(c.Inputs, file.Stdin) && term.IsTerminal(os.Stdin.Fd()):
		return errors.New("- reads payments from a pipe, such as: paygraph generate --live | paygraph -")
	case slices.ContainsFunc(c.Sinks(), func(s run.Sink) bool { return output.IsTerminal(s.Path) }):
		return errors.New("the dashboard needs the terminal for itself; write to a file, or use --headless")
	}
	return nil
}

func (r *rootFlags) runDashboard(cmd *cobra.Command) error {
	ctx, c := cmd.Context(), &r.config
	// One thread more than the engine and the decoders need lets the dashboard answer a key at once.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), feed.MaxDecoders+2))
	opened, done, err := r.open()
	if err != nil {
		return err
	}
	defer done()
	if err := r.show(ctx, opened); err != nil {
		return err
	}
	if r.quiet {
		return nil
	}
	status := opened.Status()
	summarise(c, status)
	if status.Payments() == 0 && status.Invalid+status.Header > 0 && !status.AllFiltered() {
		ctx := context.WithoutCancel(ctx) // a signal may have closed the dashboard
		console.Say(withProposal(ctx, explain.ErrNoPayment, c, cmd.Flags()).Error())
	}
	return nil
}

// show runs an open run beside the dashboard, until the user quits, ctx ends or the run fails.
func (r *rootFlags) show(ctx context.Context, opened *run.Run) error {
	ctx, stop := context.WithCancel(ctx)
	var runErr error
	var running sync.WaitGroup
	running.Go(func() {
		defer stop()
		runErr = opened.Run(ctx)
		if runErr == nil {
			runErr = opened.Linger(ctx)
		}
	})
	screenErr := ui.Run(ctx, opened.Queries(), screenOptions(r.mouse, r.config.Decode.Times))
	stop()
	running.Wait()
	if runErr != nil {
		return runErr
	}
	return screenErr
}

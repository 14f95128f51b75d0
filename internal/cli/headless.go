package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"paygraph/internal/cli/console"
	"paygraph/internal/cli/run"
	"paygraph/internal/output"
	"paygraph/internal/query"
	"paygraph/internal/source/file"
	"paygraph/internal/text"
)

func (r *rootFlags) runHeadless(ctx context.Context) error {
	c := &r.config
	c.Report = console.Say
	if c.Output == defaultOutput && mayOpen(c) {
		if err := os.Mkdir(filepath.Dir(defaultOutput), 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
			return text.Cannot("write", defaultOutput, err)
		}
	}
	p, done, err := r.open()
	if len(c.Inputs) == 2 && c.Output == defaultOutput && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; both arguments are inputs, and -o names the output", err)
	}
	if err != nil {
		return err
	}
	first := c.Inputs[0]
	packed := file.ContentsOf(first, c.FileOptions()).Packings
	if c.Follow && len(c.Inputs) == 1 && len(packed) > 0 && !r.quiet {
		console.Say(first + " is " + packed[0] + ", which cannot grow; it is read once, and not followed")
	}
	defer done()

	stopProgress := func() {}
	if !r.quiet && !output.IsTerminal(c.Output) {
		stopProgress = showProgress(p, c.Follow)
	}
	err = p.Run(ctx)
	stopProgress()

	s := p.Status()
	switch {
	case err != nil:
		return err
	case !s.Ended && c.State != "" && !c.Follow:
		return fmt.Errorf("interrupted after line %d; the same command will continue", s.Lines())
	case !s.Ended && !c.Follow:
		return fmt.Errorf("interrupted after line %d; no file was replaced", s.Lines())
	}
	if !r.quiet {
		summarise(c, s)
	}
	if !s.Ended && errors.Is(context.Cause(ctx), errHangUp) {
		return errHangUp // a service manager restarts only what has failed
	}
	return withProposal(ctx, noPayment(c, s, r.quiet), c)
}

// showProgress shows a bar on a terminal, until the function that it returns is called.
func showProgress(p query.Present, follows bool) (stop func()) {
	return console.ShowProgress(func() console.Progress {
		s := p.Status()
		return console.Progress{Lines: s.Lines(), Done: s.Done, Behind: s.Behind, Idle: follows && !s.CatchingUp}
	})
}

// summarise accounts for every line of a run.
func summarise(c *run.Config, s *query.Status) {
	head := fmt.Sprintf("paygraph: %s: %s", text.Count(s.Lines(), "line"), strings.Join(s.Outcomes(), ", "))
	console.Print(append([]string{head}, s.Reasons.Rows()...)...)
	if warning := s.Warning(c.Rules); warning != "" {
		console.Say("warning: " + warning)
	}
	for _, sentence := range s.FindingsAndAmounts() {
		console.Say(sentence)
	}
	for _, warning := range s.Marks.Warnings() {
		console.Say("warning: " + warning)
	}
	if s.Payments() > 0 && s.Marks.NoID.Lines >= s.Payments() {
		console.Say("warning: no payment has the --id-field " + text.Quote(c.Decode.ID) + ", so none is a duplicate")
	}
	summariseConditions(c.Conditions, &s.Figures)
	if s.Losses > 0 {
		console.Say("warning: lines may have been lost, " + text.Count(s.Losses, "time") + " since the first line")
	}
	if s.HalfLine && s.Behind == 0 {
		console.Say("half a line was still waiting for its newline")
	}
	if out := c.Output; out != "" && out != output.Stdout {
		took := time.Since(s.Started).Round(time.Millisecond)
		wrote := fmt.Sprintf("%s in %s, after %s", text.Count(s.Payments(), "median"), out, took)
		if s.Behind > 0 {
			wrote += "; the input was not read to its end"
		}
		console.Say(wrote)
	}
}

// mayOpen is false if a run is sure to fail because its first input is missing. Such a run should leave no folder.
func mayOpen(c *run.Config) bool {
	first := c.Inputs[0]
	_, err := os.Stat(first)
	return err == nil || c.Follow || first == file.Stdin || file.IsMany(first) || !run.IsPath(first)
}

// noPayment is the error for an input that ended with lines, but no valid payment.
func noPayment(c *run.Config, s *query.Status, quiet bool) error {
	switch {
	case !s.Ended || s.Payments() > 0 || s.AllFiltered():
		return nil
	case s.Invalid > 0 && quiet:
		return fmt.Errorf("no valid payment in %s; the commonest reason is %s", s.Name, s.Reasons.Ranked()[0])
	case s.Invalid > 0: // the summary has the example
		return fmt.Errorf("no valid payment in %s; the commonest reason is: %s", s.Name, s.Reasons.Ranked()[0].Name)
	case s.Header > 0:
		d := c.Decode
		return fmt.Errorf("no valid payment in %s, only title or header rows; "+
			"a table needs the columns %s, %s and %s, or --no-header", s.Name, d.Time, d.Actor, d.Target)
	}
	return nil
}

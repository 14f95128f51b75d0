package cli

import (
	"fmt"
	"strings"
	"time"

	"paygraph/internal/cli/console"
	"paygraph/internal/cli/run"
	"paygraph/internal/output"
	"paygraph/internal/query"
	"paygraph/internal/text"
	"paygraph/internal/viewer/explain"
)

// summarise accounts for every line of a run.
func summarise(c *run.Config, s *query.Status) {
	head := fmt.Sprintf("paygraph: %s: %s", text.Count(s.Lines(), "line"), strings.Join(s.Outcomes(), ", "))
	console.Print(append([]string{head}, s.Reasons.Rows()...)...)
	warning := s.Warning(c.Rules)
	if c.Accounts {
		warning = s.WarningOfTotals(c.Rules)
	}
	if warning != "" {
		warn(warning)
	}
	for _, sentence := range s.FindingsAndAmounts() {
		console.Say(sentence)
	}
	warn(s.Marks.Warnings()...)
	warn(c.Mistyped(s)...)
	for _, note := range c.Needless(s) {
		console.Say(note)
	}
	if s.Losses > 0 {
		warn("lines may have been lost, " + text.Count(s.Losses, "time") + " since the first line")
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

// warn writes each warning to standard error.
func warn(warnings ...string) {
	for _, warning := range warnings {
		console.Say("warning: " + warning)
	}
}

// noPayment is the error for an input that ended with lines, but no valid payment.
func noPayment(c *run.Config, s *query.Status, quiet bool) error {
	if !s.Ended || s.Payments() > 0 || s.AllFiltered() {
		return nil
	}
	err := fmt.Errorf("%w in %s", explain.ErrNoPayment, s.Name)
	switch {
	case s.Invalid > 0 && quiet:
		return fmt.Errorf("%w; the commonest reason is %s", err, s.Reasons.Ranked()[0])
	case s.Invalid > 0: // the summary has the example
		return fmt.Errorf("%w; the commonest reason is: %s", err, s.Reasons.Ranked()[0].Name)
	case s.Header > 0:
		d := c.Decode
		return fmt.Errorf("%w, only title or header rows; a table needs the columns %s, %s and %s, or --no-header",
			err, d.Time, d.Actor, d.Target)
	}
	return nil
}

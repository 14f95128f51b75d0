package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"paygraph/internal/cli/console"
	"paygraph/internal/cli/run"
	"paygraph/internal/output"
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
	opened, done, err := r.open()
	if len(c.Inputs) == 2 && c.Output == defaultOutput && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; both arguments are inputs, and -o names the output", err)
	}
	if err != nil {
		return err
	}
	defer done()
	if !r.quiet {
		warnIfCannotGrow(c)
	}

	progress := progressOptions{hidden: r.quiet || output.IsTerminal(c.Output), follows: c.Follow}
	if err := runWithProgress(ctx, opened, progress); err != nil {
		return err
	}
	s := opened.Status()
	switch {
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
	return noPayment(c, s, r.quiet)
}

// warnIfCannotGrow says so if the one input that a run is to follow is packed.
func warnIfCannotGrow(c *run.Config) {
	if !c.Follow || len(c.Inputs) != 1 {
		return
	}
	input := c.Inputs[0]
	if packings := file.ContentsOf(input, c.FileOptions()).Packings; len(packings) > 0 {
		console.Say(input + " is " + packings[0] + ", which cannot grow; it is read once, and not followed")
	}
}

// mayOpen is false if a run is sure to fail because its first input is missing. Such a run should leave no folder.
func mayOpen(c *run.Config) bool {
	first := c.Inputs[0]
	_, err := os.Stat(first)
	return err == nil || c.Follow || first == file.Stdin || file.IsMany(first) || !run.IsPath(first)
}

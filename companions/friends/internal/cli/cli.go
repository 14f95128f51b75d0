// Package cli reads the command line, builds the parts that a command needs, and joins them.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"github.com/spf13/cobra"
)

// Run runs a command, and returns its exit code: 0 on success, 1 on failure, 2 on wrong usage.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var parsed bool // Any error that comes before this is set is cobra's, about the usage.
	root := &cobra.Command{
		Use:           "friends",
		Short:         "Tell each user who their friends are to them, from a stream of meetings",
		Example:       "  friends demo",
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
			parsed = err == nil
			return err
		},
	}
	root.AddCommand(
		demoCommand(),
		generateCommand(),
		loadCommand(),
		processCommand(),
		serveCommand(),
		askCommand(),
		tokenCommand(),
		eraseCommand(),
	)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	root.PrintErrln("friends:", err)
	if _, usage := errors.AsType[usageError](err); usage || !parsed {
		root.PrintErrf("See '%s --help'.\n", cmd.CommandPath())
		return 2
	}
	return 1
}

// A usageError is a fault in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// daemon adapts a command that runs until it is told to stop, for which that is no failure.
func daemon(run func(context.Context, *slog.Logger) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		log := newLog(cmd)
		if err := run(cmd.Context(), log); cmd.Context().Err() == nil {
			return err
		}
		log.Info("stopped")
		return nil
	}
}

func newLog(cmd *cobra.Command) *slog.Logger {
	return slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
}

// closeInto closes c, and adds any failure to the error that the caller is returning.
func closeInto(err *error, c io.Closer) {
	*err = errors.Join(*err, c.Close())
}

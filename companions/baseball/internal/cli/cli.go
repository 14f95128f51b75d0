// Package cli is the command line: it turns flags into calls, and errors into messages and exit codes.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"baseball/internal/console"
)

// Exit codes.
const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

// Main runs the program, and returns its exit code.
func Main(args []string) int {
	stderr := console.New(os.Stderr)
	if err := hidePassword(args); err != nil {
		stderr.Say(err.Error())
		return exitFailure
	}
	ctx, stop := interruptible()
	defer stop()

	root := &cobra.Command{
		Use:               "baseball",
		Short:             "Baseball computes five reports from Lahman's database in Spark, and publishes them.",
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.AddCommand(runCommand(stderr), linksCommand(), loadCommand(stderr))
	root.SetArgs(args)

	cmd, err := root.ExecuteContextC(ctx)
	_, isFailure := errors.AsType[failure](err)
	switch {
	case err == nil:
		return exitOK
	case ctx.Err() != nil:
		stderr.Say("interrupted")
		return exitFailure
	case isFailure:
		stderr.Say(err.Error())
		return exitFailure
	default:
		oneLine := strings.Join(strings.Fields(err.Error()), " ") // cobra's suggestions take several
		stderr.Say(fmt.Sprintf("%s (see %s --help)", oneLine, cmd.CommandPath()))
		return exitUsage
	}
}

// A failure is an error that came up while a command ran. Any other is wrong usage.
type failure struct{ error }

func failed(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

// interruptible returns a context that ends at a signal. A second later, another signal kills the process.
func interruptible() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	return ctx, stop
}

// arguments checks that a command has the arguments that its usage names.
func arguments(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("%s needs %s", cmd.Name(), strings.Join(names, " and "))
		case len(args) > len(names):
			return fmt.Errorf("%s has no use for %q", cmd.Name(), args[len(names)])
		}
		return nil
	}
}

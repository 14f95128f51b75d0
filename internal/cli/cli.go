// Package cli is the command line: it turns flags into calls, and errors into messages and exit codes.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"paygraph/internal/cli/console"
)

// Exit codes.
const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

// version is set by a release build.
var version string

// Main runs the program, and returns its exit code.
func Main(args []string) int {
	ctx := interruptible()
	if os.Getenv("GOGC") == "" {
		// The heap is a few large tables without pointers, which cost little to collect.
		debug.SetGCPercent(30)
	}

	root := allCommands()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitOK
	}
	if _, failed := errors.AsType[failure](err); failed {
		console.Say(err.Error())
		return exitFailure
	}
	if cmd == root && len(args) > 1 {
		if suggestion := misspelt(root, args[0]); suggestion != nil {
			err = suggestion
		}
	}
	console.Say(fmt.Sprintf("%v (see %s --help)", err, cmd.CommandPath()))
	return exitUsage
}

// allCommands returns the main command, with the others under it.
func allCommands() *cobra.Command {
	root := rootCommand()
	root.Version = buildVersion()
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.AddCommand(
		inspectCommand(),
		attachCommand(),
		accountsCommand(),
		explainCommand(),
		exportCommand(),
		generateCommand(),
		reportCommand(),
	)
	root.Flags().Bool("version", false, "print the version") // or else cobra would take -v for it
	root.SetHelpFunc(printHelp)
	root.SetVersionTemplate("paygraph {{.Version}}\n")
	root.InitDefaultCompletionCmd()
	refuseUnknownSubcommands(root)
	return root
}

// misspelt returns an error if a word that was taken for the input is not a file, and is nearly a command's name.
func misspelt(root *cobra.Command, word string) error {
	root.SuggestionsMinimumDistance = 2
	near := root.SuggestionsFor(word)
	if _, err := os.Stat(word); err == nil || word == "" || len(near) == 0 {
		return nil
	}
	return fmt.Errorf("%s is no command and no file; did you mean %s?", word, near[0])
}

// A failure is an error that came up while a command ran. Any other is wrong usage.
type failure struct{ error }

func failed(err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	return failure{err}
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}

// refuseUnknownSubcommands makes a command that only groups others fail unless one of them is named.
// Cobra would print help and succeed.
func refuseUnknownSubcommands(root *cobra.Command) {
	for _, cmd := range root.Commands() {
		if !cmd.HasSubCommands() {
			continue
		}
		var names []string
		for _, sub := range cmd.Commands() {
			names = append(names, sub.Name())
		}
		cmd.Args = cobra.ArbitraryArgs
		cmd.RunE = func(cmd *cobra.Command, _ []string) error {
			return fmt.Errorf("%s needs one of: %s", cmd.Name(), strings.Join(names, ", "))
		}
	}
}

// files checks the number of file arguments.
func files(least, most int, what string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("give %s, not %d", what, len(args))
		}
		if slices.Contains(args, "") {
			return errors.New("a file's name is empty")
		}
		return nil
	}
}

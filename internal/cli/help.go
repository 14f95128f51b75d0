package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const groupKey = "group"

// group adds flags to a command under a heading of its help.
func group(cmd *cobra.Command, heading string, define func(*pflag.FlagSet)) {
	set := pflag.NewFlagSet(heading, pflag.ContinueOnError)
	set.SortFlags, cmd.Flags().SortFlags = false, false
	define(set)
	set.VisitAll(func(f *pflag.Flag) {
		_ = set.SetAnnotation(f.Name, groupKey, []string{heading}) // the flag exists
		cmd.Flags().AddFlag(f)
	})
}

// printHelp leads with the examples, and lists the flags by group.
func printHelp(cmd *cobra.Command, _ []string) {
	var b strings.Builder
	b.WriteString(strings.TrimSpace(cmp.Or(cmd.Long, cmd.Short)) + "\n")
	if cmd.Example != "" {
		b.WriteString("\nExamples:\n" + cmd.Example + "\n")
	}
	b.WriteString("\nUsage:\n  " + cmd.UseLine() + "\n")
	if cmd.HasAvailableSubCommands() {
		b.WriteString("\nCommands:\n")
		for _, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() {
				b.WriteString("  " + sub.Name() + strings.Repeat(" ", 12-len(sub.Name())) + sub.Short + "\n")
			}
		}
	}

	var groups []*pflag.FlagSet
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		heading := append(f.Annotations[groupKey], "Other")[0]
		i := slices.IndexFunc(groups, func(set *pflag.FlagSet) bool { return set.Name() == heading })
		if i < 0 {
			i, groups = len(groups), append(groups, pflag.NewFlagSet(heading, pflag.ContinueOnError))
			groups[i].SortFlags = false
		}
		groups[i].AddFlag(f)
	})
	for _, set := range groups {
		b.WriteString("\n" + set.Name() + ":\n" + set.FlagUsagesWrapped(100))
	}
	_, _ = cmd.OutOrStdout().Write([]byte(b.String()))
}

package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const groupKey = "group"

// otherGroup is the heading of the flags that have none.
const otherGroup = "Other"

// group adds flags to a command under a heading of its help.
func group(cmd *cobra.Command, heading string, define func(*pflag.FlagSet)) {
	set := pflag.NewFlagSet(heading, pflag.ContinueOnError)
	set.SortFlags = false
	cmd.Flags().SortFlags = false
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

	for _, set := range flagGroups(cmd) {
		b.WriteString("\n" + set.Name() + ":\n" + set.FlagUsagesWrapped(100))
	}
	_, _ = cmd.OutOrStdout().Write([]byte(b.String()))
}

// flagGroups returns a command's flags, in a set for each heading.
func flagGroups(cmd *cobra.Command) (groups []*pflag.FlagSet) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		heading := otherGroup
		if annotation := f.Annotations[groupKey]; len(annotation) > 0 {
			heading = annotation[0]
		}
		i := slices.IndexFunc(groups, func(set *pflag.FlagSet) bool { return set.Name() == heading })
		if i < 0 {
			i = len(groups)
			groups = append(groups, pflag.NewFlagSet(heading, pflag.ContinueOnError))
			groups[i].SortFlags = false
		}
		groups[i].AddFlag(f)
	})
	// Few runs need Kafka's flags, so those come after the others that have a heading.
	last := []string{kafkaGroup, otherGroup}
	slices.SortStableFunc(groups, func(a, b *pflag.FlagSet) int {
		return slices.Index(last, a.Name()) - slices.Index(last, b.Name())
	})
	return groups
}

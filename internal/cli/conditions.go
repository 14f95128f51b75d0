package cli

import (
	"strings"

	"github.com/spf13/pflag"

	"paygraph/internal/cli/console"
	"paygraph/internal/cli/run"
	"paygraph/internal/decode/lines"
	"paygraph/internal/query"
	"paygraph/internal/stage/condition"
	"paygraph/internal/text"
)

func addConditionFlag(set *pflag.FlagSet, conditions *[]condition.Condition, name, usage string) {
	set.Func(name, usage, func(typed string) error {
		c, err := condition.Parse(typed)
		*conditions = append(*conditions, c)
		return err
	})
}

// readLists gives each condition the values of its @file.
func readLists(c *run.Config) error {
	encoding, err := lines.Encoding(c.Decode.Encoding)
	if err != nil {
		return err
	}
	for _, conditions := range [][]condition.Condition{c.Conditions.Where, c.Conditions.ReverseWhen} {
		for i, each := range conditions {
			path := each.File()
			if path == "" {
				continue
			}
			values, err := condition.ReadList(path, encoding)
			if err != nil {
				return failed(text.Cannot("read the list", path, err))
			}
			conditions[i] = each.WithList(values)
			c.OtherFiles = append(c.OtherFiles, path)
		}
	}
	return nil
}

// summariseConditions says if the conditions of a run held for all of its lines or for none, as mistyped ones would.
func summariseConditions(c condition.Flags, f *query.Figures) {
	switch {
	case f.AllFiltered():
		warn("every line was filtered, since none meets " + quoteConditions(c.Where))
	case len(c.Where) > 0 && f.Filtered == 0 && f.Payments() > 0:
		console.Say("--where filtered no line: every payment meets " + quoteConditions(c.Where))
	}
	if len(c.ReverseWhen) > 0 && f.Marks.Reversed.Lines == 0 {
		console.Say("--reverse-when turned no payment round: none meets " + quoteConditions(c.ReverseWhen))
	}
}

func quoteConditions(conditions []condition.Condition) string {
	words := make([]string, len(conditions))
	for i, c := range conditions {
		words[i] = text.ShellWord(text.Clip(c.String(), 100))
	}
	return strings.Join(words, " and ")
}

package cli

import (
	"github.com/spf13/pflag"

	"paygraph/internal/cli/run"
	"paygraph/internal/decode/lines"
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

package cli

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"paygraph/internal/analysis/patterns"
	"paygraph/internal/cli/run"
	"paygraph/internal/observer/alert"
	"paygraph/internal/query"
)

func addPatternFlags(cmd *cobra.Command, c *run.Config) {
	group(cmd, patternsGroup, func(set *pflag.FlagSet) {
		set.StringArray("find", nil,
			"look for these `rules`, such as fan-in=20,cycle: "+patterns.Names()+"; all is each but ring")
		set.Var((*durationOrAll)(&c.Patterns.Cooldown), "cooldown",
			"how long a finding silences its repeats; the window unless given")
	})
}

// completePatterns reads --find, which depends on other flags.
func completePatterns(cmd *cobra.Command, c *run.Config) error {
	o := &c.Patterns
	o.Amounts = c.Decode.Amount != ""
	for _, list := range cmd.Flags().Lookup("find").Value.(pflag.SliceValue).GetSlice() {
		if err := o.Choose(list); err != nil {
			return err
		}
	}
	hasCooldown := cmd.Flags().Changed("cooldown")
	alertsOn := func(figure *query.Figure) bool {
		return slices.ContainsFunc(c.Alerts, func(r alert.Rule) bool { return r.Figure == figure })
	}
	needsFind := hasCooldown || c.Findings != "" || alertsOn(query.Findings)
	switch {
	case needsFind && !o.Sought():
		return errors.New("--findings, --cooldown and a rule on findings " +
			"need something to look for, such as --find all")
	case alertsOn(query.Volume) && !o.Amounts:
		return errors.New("a rule on volume needs --amount-field")
	case o.Cooldown%time.Second != 0:
		return errors.New("--cooldown takes whole seconds")
	case o.Sought() && !hasCooldown:
		o.Cooldown = c.Rules.Window
	}
	return refuseAlertsOnUnsought(c.Alerts, o)
}

// refuseAlertsOnUnsought returns an error for a rule that names a kind of finding which is not looked for.
func refuseAlertsOnUnsought(rules []alert.Rule, o *patterns.Options) error {
	for _, rule := range rules {
		for _, kind := range rule.Kinds {
			switch {
			case kind == query.PassThrough && !o.Amounts:
				return fmt.Errorf("--alert '%s' needs --amount-field, and %s in --find", rule.Text, kind)
			case o.N[slices.Index(query.Kinds[:], kind)] == 0:
				return fmt.Errorf("--alert '%s' needs %s in --find", rule.Text, kind)
			}
		}
	}
	return nil
}

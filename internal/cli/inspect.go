package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/inspect"
	"paygraph/internal/output"
)

func inspectCommand() *cobra.Command {
	var c run.Config
	var asJSON bool
	var configPath string
	cmd := &cobra.Command{
		Use:   "inspect INPUT...",
		Short: "Say what a file holds, and how to run it",
		Long: "Inspect looks at a sample of a file, proposes its actor, target and time, and ends with the\n" +
			"command to run. It keeps the flags that you give, and guesses the rest.",
		Example: `  paygraph inspect export.csv
  paygraph inspect export.csv --time-unit d --write-config export.toml
  paygraph export.csv --config export.toml`,
		Args: inputsOrConfig,
		RunE: func(cmd *cobra.Command, args []string) error {
			c.OtherFiles = append(c.OtherFiles, configPath)
			if err := completeInputs(cmd, &c, args); err != nil {
				return err
			}
			given := givenFor(&c, cmd.Flags())
			return failed(runInspect(cmd.Context(), &c, given, asJSON, configPath))
		},
	}
	group(cmd, "Output", func(set *pflag.FlagSet) {
		set.BoolVar(&asJSON, "json", false, "print JSON, with the proposed input flags as a list under flags")
		set.StringVar(&configPath, "write-config", "", "write the proposed flags to this `file`, for --config")
	})
	addFeedFlags(cmd, &c)
	return cmd
}

// valueOf returns a flag's value as it is typed. A switch has none.
func valueOf(f *pflag.Flag) string {
	if f.Value.Type() == "bool" {
		return ""
	}
	return f.Value.String()
}

// givenFor returns what a configuration says of its input, and the flags that made it.
// A field that is at its default says nothing.
func givenFor(c *run.Config, flags *pflag.FlagSet) inspect.Settings {
	s := inspect.Settings{
		Args:       c.Inputs,
		Member:     c.Member,
		Names:      c.Names,
		Conditions: c.Conditions,
		Decode:     c.Decode,
		Sort:       c.Sort,
		Rules:      c.Rules,
		Unguarded:  c.Unguarded,
	}
	unset := func(value *string, fallback string) {
		if *value == fallback {
			*value = ""
		}
	}
	unset(&s.Decode.Time, decode.Defaults.Time)
	unset(&s.Decode.Actor, decode.Defaults.Actor)
	unset(&s.Decode.Target, decode.Defaults.Target)
	if !flags.Changed("window") {
		s.Rules.Window = 0
	}
	flags.Visit(func(f *pflag.Flag) {
		if slices.Contains(f.Annotations[groupKey], kafkaGroup) {
			s.Access = append(s.Access, inspect.Flag{Name: f.Name, Value: valueOf(f)})
		}
	})
	return s
}

// inspectInputs inspects the inputs of a configuration as they are now.
func inspectInputs(ctx context.Context, c run.Config, given inspect.Settings) (*inspect.Report, error) {
	c.Follow = false
	c.Decode = given.Decode
	c.EveryField = true
	inputs, err := c.EachInput(ctx)
	if err != nil {
		return nil, err
	}
	return inspect.Inputs(ctx, inputs, given)
}

func runInspect(ctx context.Context, c *run.Config, given inspect.Settings, asJSON bool, configPath string) error {
	if _, err := os.Lstat(configPath); err == nil {
		return fmt.Errorf("--write-config %s exists, and would lose what it holds; remove it, or choose another name",
			configPath)
	}
	report, err := inspectInputs(ctx, *c, given)
	if err != nil {
		return err
	}
	if configPath != "" && report.Problem == "" {
		if err := writeConfig(configPath, report.Proposal); err != nil {
			return err
		}
		report.Config = configPath
	}
	page := []byte(report.Text())
	if asJSON {
		page = report.JSON()
	}
	if err := output.WriteAll(output.Stdout, page); err != nil {
		return err
	}
	if report.Problem != "" {
		return errors.New("there is no command to propose: " + report.Problem)
	}
	return nil
}

package cli

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"paygraph/engine"
	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/decode/table"
	"paygraph/internal/decode/times"
	"paygraph/internal/source/file"
	"paygraph/internal/source/kafka"
	"paygraph/internal/text"
	"paygraph/internal/viewer/socket"
)

// The headings of the flags that describe a feed.
// Every command that reads a feed has these flags, and takes them from --config too.
const (
	rulesGroup    = "Rules"
	inputGroup    = "Input"
	fieldsGroup   = "Fields and times"
	patternsGroup = "Patterns"
	kafkaGroup    = "Kafka"
)

const defaultMaxWait = 5 * time.Second

func describesFeed(heading string) bool {
	return slices.Contains([]string{rulesGroup, inputGroup, fieldsGroup, kafkaGroup, patternsGroup}, heading)
}

func isFeedFlag(f *pflag.Flag) bool { return describesFeed(f.Annotations[groupKey][0]) }

// addFeedFlags adds the flags that say how to read a feed, and what its lines mean.
func addFeedFlags(cmd *cobra.Command, c *run.Config) {
	c.MaxWait = defaultMaxWait
	group(cmd, rulesGroup, func(set *pflag.FlagSet) { addRuleFlags(set, c) })
	group(cmd, inputGroup, func(set *pflag.FlagSet) { addInputFlags(set, c) })
	group(cmd, fieldsGroup, func(set *pflag.FlagSet) { addFieldFlags(set, c) })
	addKafkaFlags(cmd, c)
	suggestValues(cmd, "format", append(decode.FormatNames(), "tsv"))
	suggestValues(cmd, "time-unit", times.Units)
	suggestValues(cmd, "kafka-sasl", kafka.Mechanisms)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error { return applyConfig(cmd, c) }
}

// suggestValues gives a shell the values with which to complete a flag.
func suggestValues(cmd *cobra.Command, flag string, values []string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

func addRuleFlags(set *pflag.FlagSet, c *run.Config) {
	rules := &c.Rules
	rules.Window = time.Minute
	set.Var((*durationOrAll)(&rules.Window), "window", "how long a payment counts: from 1s to 100y, or all")
	set.BoolVar(&rules.Inclusive, "inclusive", false, "keep a payment that is exactly one window old")
	const skewUsage = "doubt a date further ahead than this `duration` (default the window and 30m); 0 believes all"
	set.Func("max-skew", skewUsage, func(s string) (err error) {
		rules.MaxSkew, err = text.ParseDuration(s)
		c.Unguarded = rules.MaxSkew == 0
		return err
	})
}

func addInputFlags(set *pflag.FlagSet, c *run.Config) {
	d := &c.Decode
	set.String(configFlag, "", "read flags and inputs from this TOML `file`; the command line wins")
	const formatUsage = "`jsonl` for any JSON, csv for any table, parquet or xlsx (default by the file's name)"
	set.Func("format", formatUsage, func(name string) (err error) {
		d.Format, err = decode.ParseFormat(name)
		return err
	})
	set.BoolVar(&d.NoHeader, "no-header", false, "a table without a header: the fields are column numbers, from 1")
	const delimiterUsage = "the `character` between a table's cells, or tab, or blanks"
	set.Func("delimiter", delimiterUsage, func(name string) (err error) {
		d.Delimiter, err = table.ParseDelimiter(name)
		return err
	})
	set.StringVar(&d.Records, "records", "", "the dotted `path` of the payments in each page of JSON")
	set.BoolVar(&d.SkipPrefix, "skip-prefix", false, "pass over the text before each line's JSON, as in syslog")
	set.StringVar(&d.Encoding, "encoding", "", "the `name` of the text's encoding, such as windows-1252")
	set.StringVar(&c.Member, "member", "", "the `name` of the file to read in a zip or tar, or of a workbook's sheet")
	addConditionFlag(set, &c.Conditions.Where, "where",
		"count only payments that meet this `condition`, such as 'amount >= 200'; repeatable")
	set.BoolVar(&c.Sort, "sort", false, "apply a finished input in the order of its times")
}

func addFieldFlags(set *pflag.FlagSet, c *run.Config) {
	d := &c.Decode
	set.StringVar(&d.Actor, "actor-field", decode.Defaults.Actor, "column or dotted JSON `path` of who paid")
	set.StringVar(&d.Target, "target-field", decode.Defaults.Target, "column or dotted JSON `path` of who was paid")
	set.StringVar(&d.Time, "time-field", decode.Defaults.Time, "column or dotted JSON `path` of the time")
	set.StringVar(&d.Date, "date-field", "", "column or `path` of the date, if it is apart from the time")
	set.StringVar(&d.Amount, "amount-field", "", "column or `path` of the amount")
	set.StringVar(&d.Currency, "currency-field", "", "column or `path` of its currency (default currency, if there)")
	set.StringVar(&d.ID, "id-field", "", "column or `path` of an id: a second payment with it is a duplicate")
	set.BoolVar(&d.DecimalComma, "decimal-comma", false, "amounts are written as 1.234,50")
	addConditionFlag(set, &c.Conditions.ReverseWhen, "reverse-when",
		"swap actor and target where this `condition` holds, such as type=charge")
	set.BoolVar(&c.Names.IgnoreCase, "ignore-case", false, "names that differ only in letter case are one")
	set.StringVar(&d.Times.Format, "time-format", "",
		"strftime or Go `layout` of the times, such as '%m/%d/%Y %H:%M:%S'")
	set.StringVar(&d.Times.Unit, "time-unit", "", "the `unit` of bare numbers: "+strings.Join(times.Units, ", "))
	set.StringVar(&d.Times.Zone, "time-zone", "", "the `zone` of times that have none, such as America/New_York")
}

// completeFeed takes the inputs of a command, and refuses flags that no feed could satisfy.
func completeFeed(cmd *cobra.Command, c *run.Config, inputs []string) error {
	if err := completeInputs(cmd, c, inputs); err != nil {
		return err
	}
	if err := completePatterns(cmd, c); err != nil {
		return err
	}
	if err := c.Compile(); err != nil {
		return err
	}
	return c.Decode.Validate()
}

// completeInputs is the part of completeFeed that inspect needs too. It leaves out the fields, which that guesses.
func completeInputs(cmd *cobra.Command, c *run.Config, inputs []string) error {
	if len(inputs) > 0 {
		c.Inputs = inputs
	}
	if len(c.Inputs) == 0 {
		return errors.New("give one input or more, since --config names none")
	}
	c.OtherFiles = append(c.OtherFiles, cmd.Flags().Lookup(configFlag).Value.String())
	if _, err := engine.New(c.Rules); err != nil {
		return err
	}
	first := slices.Index(c.Inputs, file.Stdin)
	if first >= 0 && slices.Contains(c.Inputs[first+1:], file.Stdin) {
		return errors.New("only one of the inputs can be standard input")
	}
	if err := completeKafka(cmd, c); err != nil {
		return err
	}
	if err := c.Decode.ValidateForm(); err != nil {
		return err
	}
	if socket.Is(c.Inputs[0]) { // the run behind it has read its own lists
		return nil
	}
	return readLists(c)
}

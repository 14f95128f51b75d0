package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"paygraph/internal/cli/console"
	"paygraph/internal/cli/run"
	"paygraph/internal/observer/accounts"
	"paygraph/internal/output"
	"paygraph/internal/query"
	"paygraph/internal/text"
	"paygraph/internal/viewer/socket"
)

type accountsFlags struct {
	config run.Config
	by     string
	order  *accounts.Order
	path   string
	quiet  bool
}

func accountsCommand() *cobra.Command {
	var a accountsFlags
	cmd := &cobra.Command{
		Use:   "accounts INPUT...",
		Short: "Rank the accounts of a whole input, by findings, money or payments",
		Long: "Accounts reads the whole input, and prints the top 20 accounts. Their payments and sums are those\n" +
			"of all the input. Their findings and their highest degree go by --window.",
		Example: `  paygraph accounts feed.txt
  paygraph accounts year.csv --amount-field amount --window 30d --find all
  paygraph accounts year.csv --amount-field amount --by received -o accounts.csv`,
		Args: inputsOrConfig,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.complete(cmd, args); err != nil {
				return err
			}
			return failedToRead(cmd, &a.config, a.run(cmd.Context()))
		},
	}
	group(cmd, "Output", func(set *pflag.FlagSet) {
		set.StringVar(&a.by, "by", "", "the `measure` to rank by: "+strings.Join(accounts.OrderNames(), ", ")+
			"; unless given, findings with --find and else payments")
		set.StringVarP(&a.path, "output", "o", "", "write all accounts to this `file`, as .csv or .json")
		set.BoolVarP(&a.quiet, "quiet", "q", false, "no summary and no progress bar")
	})
	suggestValues(cmd, "by", accounts.OrderNames())
	addFeedFlags(cmd, &a.config)
	addPatternFlags(cmd, &a.config)
	return cmd
}

// complete takes the command's arguments, and refuses flags that contradict each other.
func (a *accountsFlags) complete(cmd *cobra.Command, args []string) (err error) {
	c := &a.config
	c.Accounts = true
	c.OtherFiles = append(c.OtherFiles, a.path)
	if err := completeFeed(cmd, c, args); err != nil {
		return err
	}
	if err := refuseEmpty(cmd.Flags()); err != nil {
		return err
	}
	if slices.ContainsFunc(c.Inputs, socket.Is) {
		return errors.New("an input is a socket, and accounts must read the input itself; give it the run's --config")
	}
	if a.path != "" && accounts.FormatOf(a.path) == nil {
		return errors.New("give -o a file whose name ends in .csv or .json")
	}
	a.order, err = accounts.ChooseOrder(a.by, c.Patterns)
	return err
}

func (a *accountsFlags) run(ctx context.Context) error {
	if a.path != "" {
		if err := checkOutput(&a.config, a.path); err != nil {
			return err
		}
	}
	book, err := a.read(ctx)
	if err != nil {
		return err
	}
	ranking := book.Rank(a.order)
	if a.path != "" {
		if err := a.save(ctx, ranking); err != nil {
			return err
		}
	}
	return output.WriteAll(output.Stdout, []byte(ranking.Table()))
}

// read returns the book of the whole input.
func (a *accountsFlags) read(ctx context.Context) (*accounts.Book, error) {
	c := &a.config
	c.Report = console.Say
	r, err := run.Open(*c)
	if err != nil {
		return nil, err
	}
	if err := runWithProgress(ctx, r, progressOptions{hidden: a.quiet}); err != nil {
		return nil, err
	}
	s := r.Status()
	if !s.Ended {
		return nil, fmt.Errorf("interrupted after line %d; nothing was written", s.Lines())
	}
	if !a.quiet {
		summarise(c, s)
		if c.Decode.ID != "" {
			warnOfUncheckedIDs(&s.Figures)
		}
		if s.Patterns.Sought && s.Patterns.Total() == 0 && s.Evicted > 0 {
			window := query.WindowName(c.Rules.Window)
			console.Say("a pattern must lie within the --window of " + window + "; a longer one may find some")
		}
	}
	return r.Accounts(), noPayment(c, s, a.quiet)
}

// warnOfUncheckedIDs tells of the payments that are in the sums, although they may be duplicates.
func warnOfUncheckedIDs(f *query.Figures) {
	noun := "late payment"
	if f.Ahead > 0 {
		noun = "late or ahead payment"
	}
	if n := f.Late + f.Ahead; n > 0 {
		warn("the sums have " + text.Count(n, noun) + ", whose ids were not checked; --sort finds the copies")
	}
}

func (a *accountsFlags) save(ctx context.Context, ranking *accounts.Ranking) error {
	file, err := output.Replace(a.path)
	if err != nil {
		return err
	}
	defer file.Abandon()
	write := accounts.FormatOf(a.path)
	if err := write(ranking, file); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := file.Commit(); err != nil {
		return err
	}
	if !a.quiet {
		console.Say(text.Count(ranking.Len(), "row") + " in " + a.path)
	}
	return nil
}

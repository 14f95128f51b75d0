package cli

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"paygraph/internal/generate"
	"paygraph/internal/output"
)

func generateCommand() *cobra.Command {
	o := generate.Options{Start: time.Date(2016, 4, 7, 3, 30, 0, 0, time.UTC)}
	var count int64
	var live bool
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Write an invented feed of payments",
		Long: "Generate writes a feed with invented names to standard output: friends, merchants, late\n" +
			"and broken lines, and now and then one account that pays a crowd of strangers.",
		Example: `  paygraph generate --live | paygraph -
  paygraph generate --live --patterns | paygraph - --find all --amount-field amount
  paygraph generate --count 1000000 --rate 1000 --users 25000 > feed.txt`,
		Args: files(0, 0, "no file"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case count < 0:
				return errors.New("--count must not be negative")
			case math.IsNaN(o.Rate) || o.Rate < 0.01 || o.Rate > 1e7:
				return errors.New("--rate must be from 0.01 to 10000000")
			case o.Users < 2 || o.Users > 1e9:
				return errors.New("--users must be from 2 to 1000000000")
			}
			if live {
				o.Start = time.Now()
				if !cmd.Flags().Changed("count") {
					count = math.MaxInt64
				}
			}
			return failed(writeFeed(cmd.Context(), generate.New(o), count, live))
		},
	}
	group(cmd, "Feed", func(set *pflag.FlagSet) {
		set.Int64Var(&count, "count", 10_000, "how many `lines` to write; with --live, no end unless given")
		set.Uint64Var(&o.Seed, "seed", 1, "the same `number` gives the same feed")
		set.Float64Var(&o.Rate, "rate", 20, "`payments` per second of event time, on average")
		set.IntVar(&o.Users, "users", 500, "how many `people` pay each other")
		set.BoolVar(&o.Patterns, "patterns", false, "add amounts, and plant each shape that --find looks for")
		set.BoolVar(&live, "live", false, "write in real time, with today's times")
	})
	return cmd
}

func writeFeed(ctx context.Context, g *generate.Generator, count int64, live bool) error {
	out, err := output.Direct(output.Stdout)
	if err != nil {
		return err
	}
	var line []byte
	for i := int64(0); i < count && ctx.Err() == nil; i++ {
		var after time.Duration
		line, after = g.Next(line[:0])
		early := live && time.Since(g.Start) < after
		if early || i%4096 == 0 {
			if err := out.Flush(); err != nil {
				return err
			}
		}
		if early {
			select {
			case <-time.After(after - time.Since(g.Start)):
			case <-ctx.Done():
			}
		}
		out.Put(line)
	}
	if err := out.Commit(); err != nil {
		return err
	}
	if live {
		return nil // a signal is the usual way to end a live feed
	}
	return ctx.Err()
}

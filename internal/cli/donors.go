package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"paygraph/internal/output"
	"paygraph/internal/report"
	"paygraph/internal/report/donors"
	"paygraph/internal/source/file"
	"paygraph/internal/text"
)

type donorsReport struct {
	reportFlags
	percentile   donors.Percentile
	positiveOnly bool
}

func donorsCommand() *cobra.Command {
	var r donorsReport
	cmd := &cobra.Command{
		Use:   "donors CONTRIBUTIONS [PERCENTILE-FILE]",
		Short: "Running figures of repeat donors, from FEC contributions",
		Long:  "For each gift from a repeat donor, donors writes recipient|zip5|year|percentile|total|count.",
		Example: `  paygraph report donors itcont.txt percentile.txt
  paygraph report donors indiv18.zip --member itcont.txt --percentile 99.9 -o repeat_donors.txt`,
		Args: files(1, 2, "the contributions and perhaps a percentile file"),
		RunE: func(cmd *cobra.Command, args []string) error {
			inFile := len(args) == 2
			inFlag := r.percentile != 0
			if inFile == inFlag {
				return errors.New("give the percentile once: in a file, or with --percentile")
			}
			if err := r.check(args); err != nil {
				return err
			}
			return failed(r.run(cmd.Context(), args))
		},
	}
	group(cmd, "Report", func(set *pflag.FlagSet) {
		set.Func("percentile", "a `number` above 0 and up to 100, such as 99.9, in place of the file", r.setPercentile)
		set.BoolVar(&r.positiveOnly, "positive-only", false,
			"skip amounts of zero or less; a refund of type 22Y is positive, and still counts")
	})
	r.addTo(cmd)
	return cmd
}

func (r *donorsReport) setPercentile(s string) (err error) {
	r.percentile, err = donors.ParsePercentile(s)
	return err
}

func (r *donorsReport) run(ctx context.Context, paths []string) error {
	if len(paths) == 2 {
		if err := r.readPercentile(ctx, paths); err != nil {
			return err
		}
	}
	out, err := r.create(paths)
	if err != nil {
		return err
	}
	defer out.Abandon()

	gifts := donors.New(r.percentile, r.positiveOnly)
	var buf []byte
	addGift := func(line *report.Line) error {
		buf = gifts.Add(buf[:0], line)
		out.Put(buf)
		if line.Number%8192 == 0 {
			return out.Flush() // to notice a full disk early
		}
		return nil
	}
	err = r.stream(ctx, paths, reading{arg: 0, withBar: !output.IsTerminal(r.path), eachLine: addGift})
	out.Put(gifts.Flush(nil))
	if err != nil {
		return err
	}
	if err := out.Commit(); err != nil {
		return err
	}
	outcome := fmt.Sprintf("%s from repeat donors, %s from others",
		text.Number(gifts.Repeats), text.Number(gifts.Records-gifts.Repeats))
	return r.summarise(paths[0], gifts.Records, outcome, gifts.Skipped)
}

func (r *donorsReport) readPercentile(ctx context.Context, paths []string) error {
	path := file.Name(paths[1])
	takeLine := func(line *report.Line) error {
		if r.percentile != 0 {
			return fmt.Errorf("%s must hold one percentile, and line %d has more", path, line.Number)
		}
		if err := r.setPercentile(string(line.Text)); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return nil
	}
	err := r.stream(ctx, paths, reading{arg: 1, eachLine: takeLine})
	if errors.Is(err, fs.ErrNotExist) && isPercentile(path) {
		return fmt.Errorf("%w; for the number, write --percentile %s", err, path)
	}
	if err == nil && r.percentile == 0 {
		return fmt.Errorf("%s is empty; it must hold a percentile, such as 30", path)
	}
	return err
}

func isPercentile(s string) bool {
	_, err := donors.ParsePercentile(s)
	return err == nil
}

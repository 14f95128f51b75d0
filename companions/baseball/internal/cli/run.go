package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"baseball/internal/console"
	"baseball/internal/job"
	"baseball/internal/publish"
	"baseball/internal/source"
)

func runCommand(stderr console.Console) *cobra.Command {
	var given runFlags
	cmd := &cobra.Command{
		Use:   "run --source SOURCE --out DEST",
		Short: "Compute a day's reports, and publish them",
		Long: `Run reads seven of Lahman's tables, has Spark compute five reports, and writes them to DEST/DAY/,
with an index.html that shows them. DEST/latest moves only when all are there. Running a day again is safe.

The database's password is taken from MYSQL_PWD. S3 has the usual AWS settings,
such as AWS_PROFILE, AWS_REGION and AWS_ENDPOINT_URL.`,
		Example: `  baseball run --source league --out reports
  baseball run --source mysql://reader@db/lahman --out s3://stats/baseball --spark sc://spark:15002`,
		Args: arguments(),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&given.source, "source", "",
		"the `SOURCE`: mysql://USER@HOST[:PORT]/DATABASE, or a folder of CSV files")
	flags.StringVar(&given.out, "out", "",
		"the `DEST`: s3://BUCKET/PREFIX, or a folder")
	flags.Var(&given.date, "date",
		"the day to publish as, such as 2017-03-01, up to tomorrow (default: today in UTC)")
	flags.StringVar(&given.spark, "spark", "",
		"a Spark Connect `SERVER`, as sc://HOST:PORT (default: start one from SPARK_HOME)")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		r, err := given.parse()
		if err != nil {
			return err
		}
		summary, err := r.do(cmd.Context(), stderr)
		if err != nil {
			return failed(err)
		}
		_, err = fmt.Fprint(cmd.OutOrStdout(), summary)
		return failed(err)
	}
	return cmd
}

// runFlags are the flags of the run command, as given.
type runFlags struct {
	source, out, spark string
	date               dayFlag
}

// A run has those flags, understood.
type run struct {
	openSource opener[source.Source]
	openStore  opener[publish.Store]
	openSpark  opener[sparkSession]
	day        publish.Day
}

func (f runFlags) parse() (run, error) {
	if f.source == "" || f.out == "" {
		return run{}, errors.New("run needs --source and --out")
	}
	day := cmp.Or(f.date.day, publish.Today())
	if day.AfterTomorrow() {
		return run{}, fmt.Errorf("--date %s is after tomorrow; today is %s in UTC", day, publish.Today())
	}
	openSource, err := parseSource(f.source)
	if err != nil {
		return run{}, err
	}
	openStore, err := parseDestination(f.out)
	if err != nil {
		return run{}, err
	}
	openSpark, err := parseSpark(f.spark)
	if err != nil {
		return run{}, err
	}
	return run{openSource: openSource, openStore: openStore, openSpark: openSpark, day: day}, nil
}

// do reaches the job's parts, the slowest last, and runs it.
func (r run) do(ctx context.Context, stderr console.Console) (job.Summary, error) {
	store, err := console.Step(stderr, "checking the destination", func() (publish.Store, error) {
		store, err := r.openStore(ctx)
		if err != nil {
			return nil, err
		}
		_, err = publish.Latest(ctx, store)
		return store, err
	})
	if err != nil {
		return job.Summary{}, err
	}

	from, err := console.Step(stderr, "checking the source", func() (source.Source, error) {
		return r.openSource(ctx)
	})
	if err != nil {
		return job.Summary{}, err
	}

	session, err := console.Step(stderr, "connecting to Spark", func() (sparkSession, error) {
		return r.openSpark(ctx)
	})
	if err != nil {
		return job.Summary{}, err
	}
	defer session.Close()

	j := job.Job{Source: from, Session: session.Session, Store: store, Day: r.day, Console: stderr}
	return j.Run(ctx)
}

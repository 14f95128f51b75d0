// Package job is a day's run: read the tables, compute the reports, publish them.
package job

import (
	"context"

	"baseball/internal/console"
	"baseball/internal/lahman"
	"baseball/internal/publish"
	"baseball/internal/report"
	"baseball/internal/source"
	"baseball/internal/spark"
)

// A Job has the parts that a run joins.
type Job struct {
	Source  source.Source
	Session *spark.Session
	Store   publish.Store
	Day     publish.Day
	Console console.Console
}

// Run does the job. It writes nothing until all the reports are computed.
func (j Job) Run(ctx context.Context) (Summary, error) {
	summary := Summary{destination: j.Store.String(), day: j.Day}
	for _, stage := range []func(context.Context, *Summary) error{j.read, j.prepare, j.compute, j.publish} {
		if err := stage(ctx, &summary); err != nil {
			return Summary{}, err
		}
	}
	return summary, nil
}

func (j Job) read(ctx context.Context, summary *Summary) error {
	for _, table := range lahman.Tables {
		err := j.Console.Step("reading "+table.Name, func() error {
			counts, err := source.Read(ctx, j.Session, j.Source, table)
			summary.addTable(table, counts)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (j Job) prepare(ctx context.Context, summary *Summary) error {
	return j.Console.Step("counting what is left out", func() error {
		if err := report.DefineTerms(ctx, j.Session); err != nil {
			return err
		}
		counts, err := report.LeftOut(ctx, j.Session)
		summary.leftOut = append(summary.leftOut, counts...)
		return err
	})
}

func (j Job) compute(ctx context.Context, summary *Summary) error {
	for _, r := range report.All() {
		err := j.Console.Step("computing "+r.Name, func() error {
			content, rows, err := r.Compute(ctx, j.Session)
			summary.files = append(summary.files, publish.File{Name: r.Name, Rows: rows, Content: content})
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (j Job) publish(ctx context.Context, summary *Summary) error {
	return j.Console.Step("publishing", func() error {
		outcome, err := publish.Publish(ctx, j.Store, j.Day, summary.files)
		summary.latest = outcome.Latest
		return err
	})
}

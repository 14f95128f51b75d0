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
	stages := []func(context.Context, *Summary) error{j.read, j.prepare, j.compute, j.publish}
	for _, stage := range stages {
		if err := stage(ctx, &summary); err != nil {
			return Summary{}, err
		}
	}
	return summary, nil
}

func (j Job) read(ctx context.Context, summary *Summary) error {
	for _, table := range lahman.Tables {
		counts, err := console.Step(j.Console, "reading "+table.Name, func() (source.Counts, error) {
			return source.Read(ctx, j.Session, j.Source, table)
		})
		if err != nil {
			return err
		}
		summary.addTable(table, counts)
	}
	return nil
}

func (j Job) prepare(ctx context.Context, summary *Summary) error {
	counts, err := console.Step(j.Console, "counting what is left out", func() ([]report.Count, error) {
		if err := report.DefineTerms(ctx, j.Session); err != nil {
			return nil, err
		}
		return report.LeftOut(ctx, j.Session)
	})
	if err != nil {
		return err
	}
	summary.leftOut = append(summary.leftOut, counts...)
	return nil
}

func (j Job) compute(ctx context.Context, summary *Summary) error {
	for _, r := range report.All() {
		file, err := console.Step(j.Console, "computing "+r.Name, func() (publish.File, error) {
			content, rows, err := r.Compute(ctx, j.Session)
			return publish.File{Name: r.Name, Rows: rows, Content: content}, err
		})
		if err != nil {
			return err
		}
		summary.files = append(summary.files, file)
	}
	return nil
}

func (j Job) publish(ctx context.Context, summary *Summary) error {
	outcome, err := console.Step(j.Console, "publishing", func() (publish.Outcome, error) {
		return publish.Publish(ctx, j.Store, j.Day, summary.files)
	})
	if err != nil {
		return err
	}
	summary.outcome = outcome
	return nil
}

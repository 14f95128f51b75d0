package cli

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"paygraph/internal/cli/run"
	"paygraph/internal/observer/history"
	"paygraph/internal/output"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/viewer/explain"
)

type explainFlags struct {
	momentFlags
	asJSON bool
}

func explainCommand() *cobra.Command {
	var e explainFlags
	cmd := &cobra.Command{
		Use:   "explain INPUT...|SOCKET",
		Short: "Say what the graph was at one moment, and why",
		Long:  "Explain prints the dashboard's account of one moment: by default, the end of the input.",
		Example: `  paygraph explain feed.txt --line 1200
  paygraph explain feed.txt --at 2016-04-07T03:33:19Z --json
  paygraph explain feed.txt --user Bea-Ng --hops 3
  paygraph explain /run/paygraph/socket --line 1200 --user Bea-Ng`,
		Args: inputsOrConfig,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := e.complete(cmd, args); err != nil {
				return err
			}
			page, err := e.page(cmd.Context())
			if err != nil {
				return failedToRead(cmd, &e.config, err)
			}
			return failed(output.WriteAll(output.Stdout, page))
		},
	}
	e.addTo(cmd, "print the page of the user with this `name`")
	group(cmd, "Output", func(set *pflag.FlagSet) {
		set.BoolVar(&e.asJSON, "json", false, "print JSON, with every user and counterparty in the window")
	})
	addFeedFlags(cmd, &e.config)
	addPatternFlags(cmd, &e.config)
	return cmd
}

// page returns all that the command prints.
func (e *explainFlags) page(ctx context.Context) ([]byte, error) {
	if e.user != "" {
		return e.userPage(ctx)
	}
	e.target.Whole = e.asJSON
	read := e.scan
	if e.socket != "" || e.at.needsSpan() {
		read = e.askRun
	}
	p, err := read(ctx)
	switch {
	case err != nil:
		return nil, err
	case e.asJSON:
		warn(p.moment.Marks.Warnings()...) // the JSON has no field for them
		return explain.JSON(p.input, p.moment, p.record), nil
	}
	return []byte(explain.Text(p.input, p.moment, p.record)), nil
}

// A momentPage is what the command prints of the moment that the flags name.
type momentPage struct {
	input  string
	moment *query.Moment
	record *query.Record // nil without --line
}

func (e *explainFlags) askRun(ctx context.Context) (*momentPage, error) {
	service, err := e.open(ctx)
	if err != nil {
		return nil, err
	}
	p := &momentPage{input: service.Status().Name}
	p.moment, err = e.find(ctx, service, p.input)
	if err != nil {
		return nil, err
	}
	p.record = e.record(ctx, service)
	return p, ctx.Err()
}

// record returns the input's record at --line. It is nil without that flag.
func (e *explainFlags) record(ctx context.Context, service query.Run) *query.Record {
	if e.target.Line == query.LastLine {
		return nil
	}
	record, err := service.Record(ctx, e.target.Line)
	if err != nil { // a state may hold a moment whose line is gone
		warn(err.Error())
	}
	return record
}

// scan reads the inputs only up to the moment, and keeps no history.
func (e *explainFlags) scan(ctx context.Context) (_ *momentPage, err error) {
	progress := new(meter)
	keeper := &history.RecordKeeper{Line: e.target.Line}
	scan := history.Scan{Observers: []pipeline.Observer{progress, keeper}}
	e.config.View = new(run.ViewOptions)
	scan.Feed, err = e.config.NewFeed()
	if err != nil {
		return nil, err
	}
	scan.Monitor, err = e.config.NewMonitor()
	if err != nil {
		return nil, err
	}
	p := &momentPage{input: e.config.Name()}
	past := pastWithProgressBar{Past: scan, hideBar: progress.show()}
	p.moment, err = e.find(ctx, past, p.input)
	p.record = keeper.Record
	return p, err
}

// A pastWithProgressBar takes its progress bar away once it has answered.
type pastWithProgressBar struct {
	query.Past
	hideBar func()
}

func (p pastWithProgressBar) Moment(ctx context.Context, target query.Target) (*query.Moment, error) {
	defer p.hideBar()
	return p.Past.Moment(ctx, target)
}

func (e *explainFlags) userPage(ctx context.Context) ([]byte, error) {
	service, err := e.open(ctx)
	if err != nil {
		return nil, err
	}
	moment, err := e.find(ctx, service, service.Status().Name)
	if err != nil {
		return nil, err
	}
	question := explain.UserQuestion{Name: e.user, Hops: e.hops, Whole: e.asJSON}
	page, err := explain.ReadUser(ctx, service, moment, question)
	if err != nil {
		return nil, err
	}
	page.Record = e.record(ctx, service)
	if e.asJSON {
		warn(moment.Warnings(moment.Rules)...) // the JSON has no field for them
		return page.JSON(), nil
	}
	return []byte(page.Text()), nil
}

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
  paygraph explain /run/paygraph/socket --line 1200 --user Bea-Ng`,
		Args: inputsOrConfig,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := e.complete(cmd, args); err != nil {
				return err
			}
			page, err := e.page(cmd.Context())
			if err != nil {
				return failed(err)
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
	past, name, err := e.past(ctx)
	if err != nil {
		return nil, err
	}
	moment, err := e.find(ctx, past, name)
	switch {
	case err != nil:
		return nil, err
	case e.asJSON:
		return explain.JSON(name, moment), nil
	}
	return []byte(explain.Text(name, moment)), nil
}

// past returns what to ask for one moment, and the name of its input.
func (e *explainFlags) past(ctx context.Context) (past query.Past, name string, err error) {
	if e.socket != "" {
		service, err := e.open(ctx)
		if err != nil {
			return nil, "", err
		}
		return service, service.Status().Name, nil
	}

	// A scan stops at the moment, and keeps nothing.
	progress := new(meter)
	scan := history.Scan{Observers: []pipeline.Observer{progress}}
	scan.Feed, err = e.config.NewFeed()
	if err != nil {
		return nil, "", err
	}
	e.config.View = new(run.ViewOptions)
	scan.Monitor, err = e.config.NewMonitor()
	if err != nil {
		return nil, "", err
	}
	return pastWithProgressBar{Past: scan, hideBar: progress.show()}, e.config.Name(), nil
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
	run, err := e.open(ctx)
	if err != nil {
		return nil, err
	}
	name := run.Status().Name
	moment, err := e.find(ctx, run, name)
	if err != nil {
		return nil, err
	}
	user, err := run.User(ctx, e.user, moment.Target())
	switch {
	case err != nil:
		return nil, err
	case e.asJSON:
		return explain.UserJSON(name, moment, user), nil
	}
	return []byte(explain.UserText(name, moment, user)), nil
}

package cli

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"paygraph/internal/cli/console"
	"paygraph/internal/cli/run"
	"paygraph/internal/output"
	"paygraph/internal/query"
	"paygraph/internal/text"
	"paygraph/internal/viewer/export"
)

type exportFlags struct {
	momentFlags
	path string
}

func exportCommand() *cobra.Command {
	var e exportFlags
	cmd := &cobra.Command{
		Use:   "export INPUT...|SOCKET -o FILE",
		Short: "Save a window's graph, or a report to pass on",
		Long: "Export writes one moment, by default the last. The name of the file says as what: the window's\n" +
			"graph as .gexf, .graphml or .csv, a self-contained report as .html, or explain's text as .txt.",
		Example: `  paygraph export feed.txt --line 1200 --user Bea-Ng -o bea.gexf
  paygraph export feed.txt --find all --user Bea-Ng --hops 3 -o case.html
  paygraph export feed.txt --alert 'median < 2' -o report.html
  paygraph export /run/paygraph/socket --at 2016-04-07T03:33:19Z -o incident.html`,
		Args: inputsOrConfig,
		RunE: func(cmd *cobra.Command, args []string) error {
			e.config.OtherFiles = append(e.config.OtherFiles, e.path)
			if err := e.complete(cmd, args); err != nil {
				return err
			}
			if !export.Knows(e.path) {
				return errors.New("give -o a file whose name ends in one of " + strings.Join(export.Extensions(), ", "))
			}
			e.graphOnly = export.IsGraph(e.path) && e.user == ""
			return failedToRead(cmd, &e.config, e.run(cmd.Context()))
		},
	}
	e.addTo(cmd, "a case report on the user with this `name`, or the graph around them")
	group(cmd, "Output", func(set *pflag.FlagSet) {
		set.StringVarP(&e.path, "output", "o", "", "the `file` to write")
		addAlertFlag(set, &e.config, "mark in a report where this `rule` fires; repeatable")
	})
	addFeedFlags(cmd, &e.config)
	addPatternFlags(cmd, &e.config)
	return cmd
}

func (e *exportFlags) run(ctx context.Context) error {
	if err := checkOutput(&e.config, e.path); err != nil {
		return err
	}
	service, err := e.open(ctx)
	if err != nil {
		return err
	}
	moment, err := e.find(ctx, service, service.Status().Name)
	if err != nil {
		return err
	}
	chosen := e.target.Line != query.LastLine || e.target.Clock != query.LastSecond
	what := query.Export{Path: e.path, Moment: moment, Chosen: chosen, User: e.user, Hops: e.hops}
	wrote, err := export.Save(ctx, service, export.Request{Export: what, Command: commandLine()})
	if err != nil {
		return err
	}
	console.Say(wrote)
	return nil
}

// checkOutput refuses a file that is one of the inputs or cannot be written, before any input is read.
func checkOutput(c *run.Config, path string) error {
	outputs := []output.Role{{Name: "the output", Path: path}}
	if err := output.Distinct(c.InputRoles(), outputs); err != nil {
		return err
	}
	return output.Writable(path)
}

// commandLine returns the command that started this process, as a shell would take it.
func commandLine() string {
	words := []string{"paygraph"}
	for _, arg := range os.Args[1:] {
		words = append(words, text.ShellWord(arg))
	}
	return strings.Join(words, " ")
}

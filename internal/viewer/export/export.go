// Package export saves a moment for use elsewhere: its graph for a tool such as Gephi or NetworkX,
// or a report for people.
package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"paygraph/internal/output"
	"paygraph/internal/query"
	"paygraph/internal/text"
	"paygraph/internal/viewer/explain"
)

// A Request is an export, and the command that makes it, for a report to quote.
type Request struct {
	query.Export
	Command string
}

// A writer writes one kind of file.
type writer func(context.Context, io.Writer, query.Run, *Request) (written, error)

// written says in words what is in a file, and what its reader must be warned of.
type written struct {
	what     string
	warnings []string
}

// A format is one kind of file.
type format struct {
	extension string
	write     writer
	isGraph   bool
}

var formats = []format{
	{extension: ".html", write: writePage},
	{extension: ".gexf", write: graphAs(writeGEXF), isGraph: true},
	{extension: ".graphml", write: graphAs(writeGraphML), isGraph: true},
	{extension: ".csv", write: graphAs(writeCSV), isGraph: true},
	{extension: ".txt", write: writeAccount},
}

// Extensions returns the file name extensions that name a format.
func Extensions() (all []string) {
	for _, f := range formats {
		all = append(all, f.extension)
	}
	return all
}

// formatIndex returns the index in formats of a path's extension, or -1.
func formatIndex(path string) int {
	return slices.Index(Extensions(), strings.ToLower(filepath.Ext(path)))
}

// Knows reports whether a path names a format.
func Knows(path string) bool { return formatIndex(path) >= 0 }

// IsGraph reports whether a path names a format that has nothing but a graph.
func IsGraph(path string) bool { return Knows(path) && formats[formatIndex(path)].isGraph }

// Save writes a file whose format is known, whole or not at all. It returns a sentence on what it wrote.
func Save(ctx context.Context, run query.Run, r Request) (string, error) {
	out, err := output.Replace(r.Path)
	if err != nil {
		return "", err
	}
	defer out.Abandon()
	file, err := formats[formatIndex(r.Path)].write(ctx, out, run, &r)
	if err != nil {
		return "", err
	}
	if err := out.Commit(); err != nil {
		return "", err
	}
	saved := file.what + " saved to " + r.Path
	return strings.Join(append([]string{saved}, file.warnings...), "; "), nil
}

// writePage writes the case report of a user, or else the report on the whole input.
func writePage(ctx context.Context, w io.Writer, run query.Run, r *Request) (written, error) {
	if r.User != "" {
		return writeCase(ctx, w, run, r)
	}
	return writeReport(ctx, w, run, r)
}

func writeAccount(ctx context.Context, w io.Writer, run query.Run, r *Request) (written, error) {
	page := explain.Text(run.Status().Name, r.Moment, nil)
	if r.User != "" {
		user, err := explain.ReadUser(ctx, run, r.Moment, explain.UserQuestion{Name: r.User, Hops: r.Hops})
		if err != nil {
			return written{}, err
		}
		page += "\n" + user.Text()
	}
	_, err := io.WriteString(w, page)
	return written{what: "the account"}, err
}

// A graphWriter writes a graph in one format.
type graphWriter func(w io.Writer, g *query.Graph) error

// graphAs returns a writer of the window's graph, or of the part that a request names.
func graphAs(write graphWriter) writer {
	return func(ctx context.Context, w io.Writer, run query.Run, r *Request) (written, error) {
		graph, warnings, err := readGraph(ctx, run, r)
		switch {
		case err != nil:
			return written{}, err
		case len(graph.Flows) == 0 && r.User != "":
			return written{}, absenceError(ctx, run, r)
		case graph.Partial:
			return written{}, errors.New("the start of that window cannot be read again, so its graph would lack edges")
		}
		warnings = append(warnings, r.Moment.Warnings(r.Moment.Rules)...)
		edges := text.Count(len(graph.Flows), "directed edge")
		what := fmt.Sprintf("%s and %s at %s", text.Count(len(graph.Users), "user"), edges, graph.Clock)
		return written{what, warnings}, write(w, graph)
	}
}

func readGraph(ctx context.Context, run query.Run, r *Request) (_ *query.Graph, warnings []string, _ error) {
	if r.Hops == 0 {
		graph, err := run.Graph(ctx, r.User, r.Moment.Target())
		return graph, nil, err
	}
	trace, err := run.Trace(ctx, r.User, r.Hops, r.Moment.Target())
	if err != nil {
		return nil, nil, err
	}
	return graphOf(trace), trace.Warnings(), nil
}

// absenceError returns the error for a user who has no payment in the window.
func absenceError(ctx context.Context, run query.Run, r *Request) error {
	absence, err := explain.ReadAbsence(ctx, run, r.Moment, r.User)
	if err != nil {
		return err
	}
	return fmt.Errorf("%s has no payment in the window at %s; %s",
		query.Label(r.User), r.Moment.Clock, strings.Join(absence.Account(), "; "))
}

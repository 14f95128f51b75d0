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

// A writer writes one kind of file. It returns the words for what it has written.
type writer func(context.Context, io.Writer, query.Run, *Request) (string, error)

// A format is one kind of file.
type format struct {
	extension string
	write     writer
}

var formats = []format{
	{".html", writeReport},
	{".gexf", graphAs(writeGEXF)},
	{".graphml", graphAs(writeGraphML)},
	{".csv", graphAs(writeCSV)},
	{".txt", writeAccount},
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

// Save writes a file whose format is known, whole or not at all. It returns a sentence on what it wrote.
func Save(ctx context.Context, run query.Run, r Request) (string, error) {
	out, err := output.Replace(r.Path)
	if err != nil {
		return "", err
	}
	defer out.Abandon()
	what, err := formats[formatIndex(r.Path)].write(ctx, out, run, &r)
	if err != nil {
		return "", err
	}
	return what + " saved to " + r.Path, out.Commit()
}

func writeAccount(ctx context.Context, w io.Writer, run query.Run, r *Request) (string, error) {
	page := explain.Text(run.Status().Name, r.Moment)
	if r.User != "" {
		user, err := run.User(ctx, r.User, r.Moment.Target())
		if err != nil {
			return "", err
		}
		page += "\n" + explain.UserText(run.Status().Name, r.Moment, user)
	}
	_, err := io.WriteString(w, page)
	return "the account", err
}

// graphAs returns a writer of the window's graph.
func graphAs(write func(io.Writer, *query.Graph) error) writer {
	return func(ctx context.Context, w io.Writer, run query.Run, r *Request) (string, error) {
		graph, err := run.Graph(ctx, r.User, r.Moment.Target())
		switch {
		case err != nil:
			return "", err
		case len(graph.Flows) == 0 && r.User != "":
			return "", fmt.Errorf("%s has no payment in the window at %s; choose a moment with --at or --line",
				query.Label(r.User), graph.Clock)
		case graph.Partial:
			return "", errors.New("the start of that window cannot be read again, so its graph would lack edges")
		}
		users := text.Count(len(usersOf(graph)), "user")
		edges := text.Count(len(graph.Flows), "directed edge")
		return fmt.Sprintf("%s and %s at %s", users, edges, graph.Clock), write(w, graph)
	}
}

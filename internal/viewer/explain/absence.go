package explain

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// ReadDossier returns that of a user. It fails for a name that a finished input never had, and offers the nearest.
func ReadDossier(ctx context.Context, run query.Run, m *query.Moment, name string) (*query.Dossier, error) {
	status := run.Status()
	d, err := run.Dossier(ctx, name, m.Target())
	if err != nil {
		return nil, err
	}
	if d.IsKnown() || d.After > 0 || !status.Ended {
		return d, nil
	}
	words := []string{fmt.Sprintf("%s has no user %s", status.Name, text.Quote(d.Name))}
	words = append(words, nearest(d)...)
	if status.Invalid > 0 {
		words = append(words, "its "+text.Count(status.Invalid, "invalid line")+" may name others")
	}
	return nil, errors.New(strings.Join(words, "; "))
}

// nearest returns a clause with the nearest names, if there are any.
func nearest(d *query.Dossier) []string {
	var quoted []string
	for _, name := range d.Nearest {
		quoted = append(quoted, text.Quote(name))
	}
	if len(quoted) == 0 {
		return nil
	}
	return []string{"nearest: " + strings.Join(quoted, ", ")}
}

// An Absence is what the history knows of a user who has no payment in the window of a moment.
type Absence struct {
	Last, Next *query.Evidence // before and after that moment; either may be nil
	dossier    *query.Dossier
}

// ReadAbsence returns that of a user. It fails as [ReadDossier] does.
func ReadAbsence(ctx context.Context, run query.Run, m *query.Moment, name string) (*Absence, error) {
	d, err := ReadDossier(ctx, run, m, name)
	if err != nil {
		return nil, err
	}
	return AbsenceIn(d, m), nil
}

// AbsenceIn returns the absence of a dossier's user at the moment that it was made for.
func AbsenceIn(d *query.Dossier, m *query.Moment) *Absence {
	a := &Absence{dossier: d}
	a.Last, a.Next = d.Around(m.Lines())
	return a
}

// Account returns the absence in a few clauses, and at least one.
func (a *Absence) Account() (clauses []string) {
	d := a.dossier
	if a.Last != nil {
		clauses = append(clauses, "last seen "+sighting(a.Last))
	}
	if a.Next != nil {
		clauses = append(clauses, "next seen "+sighting(a.Next))
	}
	if d.Ignored > 0 {
		clauses = append(clauses,
			"named in "+text.Count(d.Ignored, "line")+" that did not count, as late or ahead",
			"if the input is out of order, --sort or --window all makes those count")
	}
	if n := d.LeftOut - d.Ignored; n > 0 {
		clauses = append(clauses, "named in "+text.Count(n, "line")+" that --where or --id-field left out")
	}
	if a.Last == nil && d.After > 0 {
		clauses = append(clauses, "the history reaches back only to "+query.LineName(d.After+1, ""))
	} else if !d.IsKnown() {
		clauses = append(clauses, "not seen so far")
	}
	if a.Last != nil || a.Next != nil {
		clauses = append(clauses, "choose a moment with --at or --line, or the whole of a file with --window all")
	}
	return append(clauses, nearest(d)...)
}

func sighting(e *query.Evidence) string {
	return e.Time.String() + ", on " + query.LineName(e.Line, e.Place)
}

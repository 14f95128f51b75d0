package run_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paygraph/internal/cli/run"
	"paygraph/internal/observer/history"
	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

// survivesJSON fails unless an answer comes back the same from its JSON.
func survivesJSON[Answer any](t *testing.T, answer *Answer, err error) {
	t.Helper()
	fixture.Must(t, err)
	data, err := json.Marshal(answer)
	fixture.Must(t, err)
	var back Answer
	fixture.Must(t, json.Unmarshal(data, &back))
	if diff := cmp.Diff(answer, &back); diff != "" { // it panics at a field that is not exported
		t.Error(diff)
	}
}

func TestEveryAnswerSurvivesJSON(t *testing.T) {
	c := config(t)
	withAlerts(t, &c, "users > 1")
	fixture.Write(t, c.Inputs[0], strings.Join(fixture.Feed(1, 3000), ""))
	c.View = &run.ViewOptions{History: history.DefaultLimits}
	r, err := run.Open(c)
	fixture.Must(t, err)
	queries := r.Queries()
	fixture.Must(t, r.Run(t.Context()))
	go func() { _ = r.Linger(t.Context()) }()

	view, err := queries.View(t.Context(), query.Listing{Filter: "a"}, 0)
	survivesJSON(t, view, err)
	m := view.Moment
	lengths := []int{
		len(view.Events), len(view.Status.Alerts), len(view.Series.Closed),
		len(m.Moves), len(m.LastInvalid), len(m.LastIgnored),
	}
	if slices.Contains(lengths, 0) {
		t.Fatalf("the view has too little in it to prove anything: %+v", view)
	}
	target := query.Target{Line: 2000, Clock: query.LastSecond}
	survivesJSON(t, &target, nil)
	moment, err := queries.Moment(t.Context(), target)
	survivesJSON(t, moment, err)
	user, err := queries.User(t.Context(), moment.ByDegree[0].Name, moment.Target())
	survivesJSON(t, user, err)
}

package alert

import (
	"cmp"
	"math"
	"strings"

	"paygraph/engine"
	"paygraph/internal/analysis/causes"
	"paygraph/internal/analysis/patterns"
	"paygraph/internal/monitor"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// explain fills in why an alert's figure has its value, and the user behind that if there is one.
// The figure has either risen across the threshold, or fallen.
func (w *Watcher) explain(a *Alert, figure *query.Figure, f *query.Figures, rose bool) {
	if figure == Idle {
		a.Cause = "no line has come since " + f.LineName(f.Lines())
		if a.State == Resolved {
			a.Cause = "a line came"
		}
		return
	}
	switch figure.Follows {
	case query.FollowsEdges:
		w.explainByEdges(a, f, rose)
	case query.FollowsMoves:
		w.explainByMove(a, f)
	case query.FollowsTopUser:
		w.explainByTopUser(a, rose)
	case query.FollowsPayments:
		a.Cause = text.Count(f.Recent.Payments, "payment") + " in the last " + text.Seconds(f.Recent.Seconds)
	case query.FollowsTimes:
		a.Cause = cmp.Or(f.Warning(w.monitor.Rules()), shareInWords(figure, f))
	case query.FollowsFaults:
		a.Cause = shareInWords(figure, f)
		if a.State == Firing && f.Invalid > 0 {
			a.Cause += "; the commonest reason in this run is " + f.Reasons.Ranked()[0].Name
		}
	case query.FollowsFindings:
		w.explainByFinding(a, f)
	case query.FollowsAmounts:
		a.Cause = "the payments in the window add up to " + f.Money.VolumeInWords()
	}
}

// shareInWords returns "3 of the last 6 lines late".
func shareInWords(share *query.Figure, f *query.Figures) string {
	lines := f.Recent.Lines()
	some := int64(math.Round(share.Of(f) * float64(lines)))
	what := strings.TrimSuffix(share.Name, "_share")
	return text.Number(some) + " of the last " + text.Count(lines, "line") + " " + what
}

// moves returns the log of moves, with the second that the clock is in.
func (w *Watcher) moves() *causes.Log {
	return monitor.Find[*causes.Log](w.monitor).With(w.monitor.OpenSecond())
}

func (w *Watcher) explainByEdges(a *Alert, f *query.Figures, rose bool) {
	// A count rises by what came, and falls by what expired, so only a leader of that side is behind it.
	lately := w.moves().Lately(f.Users)
	if rose {
		lately.Expired.Leader = engine.Leader{}
	} else {
		lately.Came.Leader = engine.Leader{}
	}
	a.Cause = lately.String()
	a.User = lately.Who()
}

func (w *Watcher) explainByMove(a *Alert, f *query.Figures) {
	crossed := a.Clock
	if a.State == Firing {
		crossed = a.Since
	}
	log := w.moves()
	cause, moved := log.FirstMoveSince(crossed)
	if !moved {
		cause = log.Lately(f.Users)
	}
	a.Cause = cause.String()
	a.User = cause.Who()
}

func (w *Watcher) explainByTopUser(a *Alert, rose bool) {
	user := w.monitor.TopUser()
	name := query.Label(user.Name)
	edges := text.Count(user.Degree, "edge")
	if !rose {
		a.Cause = "no one has more than the " + edges + " of " + name
		return
	}
	a.Cause = name + " has " + edges
	a.User = user.Name
	if gained := w.moves().Gained(user.Name); gained.Edges == user.Degree {
		a.Cause = query.PaymentsOf(gained)
	}
}

func (w *Watcher) explainByFinding(a *Alert, f *query.Figures) {
	if f.Patterns.InWindow == 0 {
		a.Cause = "no finding is in the window"
		return
	}
	a.setFinding(monitor.Find[*patterns.Finder](w.monitor).Last())
}

package alert

import (
	"encoding/json"
	"slices"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/state"
)

// storedAlerts are how far each rule has come, as a state holds it.
type storedAlerts struct {
	Rules  []storedRule  `json:"rules,omitempty"`
	Queued []storedAlert `json:"queued,omitempty"` // for the --on-alert command, oldest first
	Held   []storedAlert `json:"held,omitempty"`   // of the findings in a backlog
	Live   bool          `json:"live,omitempty"`   // the run was past its backlog
	Began  *engine.Time  `json:"began,omitempty"`  // the first clock; earlier releases did not store it
}

type storedRule struct {
	Text      string      `json:"rule"`
	Holds     bool        `json:"holds"`
	Since     int64       `json:"since"`
	Firing    bool        `json:"firing"`
	Latest    storedAlert `json:"latest,omitzero"`
	FiredAt   *int64      `json:"fired,omitempty"`
	Latched   bool        `json:"held,omitempty"`
	LastHeld  int64       `json:"last_held,omitempty"`
	Delivered bool        `json:"told"`
}

type storedAlert struct {
	State     string          `json:"state"`
	Rule      string          `json:"rule"`
	Metric    string          `json:"metric"`
	Value     float64         `json:"value"`
	Threshold float64         `json:"threshold"`
	Clock     engine.Time     `json:"clock"`
	Since     engine.Time     `json:"since"`
	Line      int64           `json:"line"`
	Place     string          `json:"place,omitempty"`
	Cause     string          `json:"cause"`
	User      string          `json:"user,omitempty"`
	Finding   json.RawMessage `json:"finding,omitempty"`
	WallTime  engine.Time     `json:"wall_time,omitzero"`
}

// Label implements [state.Section].
func (*Observer) Label() state.Label { return state.Label{Name: "alerts", Version: 1} }

// Save implements [state.Section].
func (a *Observer) Save() (state.Encode, error) {
	stored := storedAlerts{Rules: slices.Clone(a.gone), Held: storeAlerts(a.held), Live: a.live}
	if a.began != batch.NoTime {
		stored.Began = new(a.began)
	}
	for _, p := range a.rules {
		stored.Rules = append(stored.Rules, storedRule{
			Text:      p.Text,
			Holds:     p.held,
			Since:     p.since,
			Firing:    p.firing,
			Latest:    p.latest.stored(),
			FiredAt:   p.firedAt,
			Latched:   p.latched,
			LastHeld:  p.lastHeld,
			Delivered: p.deliveredFiring,
		})
	}
	if a.command != nil {
		stored.Queued = storeAlerts(a.command.Queued())
	}
	return state.JSON(stored), nil
}

// Restore implements [state.Section]. A rule that the earlier run did not have starts afresh.
func (a *Observer) Restore(_ int, saved []byte) error {
	stored, err := state.ParseJSON[storedAlerts](saved)
	if err != nil {
		return err
	}
	a.queued = restoreAlerts(stored.Queued)
	if a.commandLine != "" {
		a.held = restoreAlerts(stored.Held)
		a.live = stored.Live
		a.pastBacklog = stored.Live
	}
	if stored.Began != nil {
		a.began = *stored.Began
	}
	for _, rule := range stored.Rules {
		i := slices.IndexFunc(a.rules, func(p progress) bool { return p.Text == rule.Text })
		if i < 0 {
			a.gone = append(a.gone, rule)
			continue
		}
		a.rules[i] = progress{
			Rule:            a.rules[i].Rule,
			held:            rule.Holds,
			since:           rule.Since,
			firing:          rule.Firing,
			latest:          rule.Latest.restored(),
			firedAt:         rule.FiredAt,
			latched:         rule.Latched,
			lastHeld:        rule.LastHeld,
			deliveredFiring: rule.Delivered,
		}
	}
	return nil
}

func storeAlerts(alerts []Alert) (stored []storedAlert) {
	for _, a := range alerts {
		stored = append(stored, a.stored())
	}
	return stored
}

func restoreAlerts(stored []storedAlert) (alerts []Alert) {
	for _, a := range stored {
		alerts = append(alerts, a.restored())
	}
	return alerts
}

func (a Alert) stored() storedAlert {
	return storedAlert{
		State:     string(a.State),
		Rule:      a.Rule,
		Metric:    a.Metric,
		Value:     a.Value,
		Threshold: a.Threshold,
		Clock:     a.Clock,
		Since:     a.Since,
		Line:      a.Line,
		Place:     a.Place,
		Cause:     a.Cause,
		User:      a.User,
		Finding:   a.Finding,
		WallTime:  a.WallTime,
	}
}

func (a storedAlert) restored() Alert {
	return Alert{
		State:     State(a.State),
		Rule:      a.Rule,
		Metric:    a.Metric,
		Value:     a.Value,
		Threshold: a.Threshold,
		Clock:     a.Clock,
		Since:     a.Since,
		Line:      a.Line,
		Place:     a.Place,
		Cause:     a.Cause,
		User:      a.User,
		Finding:   a.Finding,
		WallTime:  a.WallTime,
	}
}

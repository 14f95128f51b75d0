package run

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"paygraph/internal/analysis/account"
	"paygraph/internal/analysis/amounts"
	"paygraph/internal/analysis/patterns"
	"paygraph/internal/analysis/series"
	"paygraph/internal/feed"
	"paygraph/internal/monitor"
	"paygraph/internal/observer/history"
	"paygraph/internal/state"
	"paygraph/internal/text"
)

// A takeover turns the state of an earlier run into one that a run with other flags can restore like its own.
// It changes no file. The run's first save replaces the old state whole, so a kill leaves the one or the other.
type takeover struct {
	config  *Config
	eras    *eras
	state   state.State // nil in a first run
	feed    feed.Saved
	changes []string // in words

	readingChanged bool // some flag other than an alert's or an output's has changed
}

// takeOver adjusts a state, and the configuration, to each other. The clock is set back if runaway is not nil.
func (c *Config) takeOver(saved state.State, runaway *runaway) (*takeover, error) {
	t := &takeover{config: c, eras: &eras{config: c}, state: saved}
	if err := t.readEras(); err != nil {
		return nil, err
	}
	now := era{settings: c.settings(t.eras.Lists)}
	alerts := t.alertChanges()
	if saved == nil {
		t.eras.era = now
		return t, nil
	}

	was := &t.eras.settings
	if was.Inputs == nil {
		if err := t.upgrade(&now.settings); err != nil {
			return nil, err
		}
	}
	_, isOneFile := c.onlyPath()
	wasOneFile := !t.feed.IsMerged()
	hasSameInputs := was.Input == now.Input && isOneFile == wasOneFile
	if hasSameInputs {
		was.Inputs = now.Inputs // a folder or a broker may have moved
	}
	was = new(*was) // a copy, since eras.begin overwrites the settings
	changes, rebuilds := was.changesTo(&now.settings)
	t.changes = slices.Concat(changes, alerts)
	t.readingChanged = len(changes) > 0
	if runaway != nil {
		now.Ceiling = new(int64(runaway.ceiling))
	}
	if t.readingChanged || runaway != nil {
		t.eras.begin(now, t.feed)
	}
	c.hadIDs = t.eras.any(func(e *era) bool { return e.Decode.ID != "" })

	if !hasSameInputs {
		if err := t.reassignInputs(was); err != nil {
			return nil, err
		}
	}
	c.isMerged = t.feed.IsMerged()
	if t.readingChanged {
		if err := c.checkColumns(t.feed.Headers()); err != nil {
			return nil, err
		}
	}
	if rebuilds || runaway != nil {
		if err := t.rebuild(runaway); err != nil {
			return nil, err
		}
	}
	t.state = t.state.With(t.feed.Encode())
	return t, nil
}

func (t *takeover) readEras() error {
	t.eras.Lists = lists{}
	if t.state == nil {
		return nil
	}
	section, err := t.state.Find(erasLabel)
	if err != nil {
		return err
	}
	if section == nil {
		return state.ErrDamaged
	}
	stored, err := state.ParseJSON[storedEras](section.Data)
	if err != nil {
		return err
	}
	if stored.Lists == nil {
		stored.Lists = lists{}
	}
	t.eras.storedEras = *stored
	t.feed, err = feed.SavedIn(t.state)
	return err
}

// upgrade fills in what a state of version 1 or 2 lacks.
func (t *takeover) upgrade(now *settings) error {
	t.eras.upgrade(t.config, now, t.feed.IsMerged())
	a := account.New(t.config.Rules, false)
	err := t.state.Restore(a)
	t.feed.Believe(a.Clock())
	return err
}

// alertChanges notes the run's rules, and says how they differ from those before. Their observer does the rest.
func (t *takeover) alertChanges() []string {
	rules := []string{}
	for _, rule := range t.config.Alerts {
		rules = append(rules, text.ShellWord(rule.Text))
	}
	was := t.eras.Alerts
	t.eras.Alerts = &rules
	if was == nil {
		return nil
	}
	return setting{flag: "--alert", values: *was}.changesTo(rules)
}

// reassignInputs makes the feed's section fit other arguments than those of some settings.
func (t *takeover) reassignInputs(was *settings) error {
	locate := t.config.locator()
	if !t.feed.IsMerged() {
		path := filepath.Clean(string(was.Inputs[0]))
		if _, _, ok := locate(path); !ok {
			path = t.config.findMoved(filepath.Base(path))
		}
		t.feed.Merge(path)
	}
	if t.feed.Reassign(locate) {
		return nil
	}
	return fmt.Errorf("it is the state of %s, and this command has none of its inputs; "+
		"name one of them too, even if that file is gone, or give this run a state of its own",
		text.Clip(was.Input, 200))
}

// rebuild replaces the monitor's sections with those of one that has read the window again.
func (t *takeover) rebuild(runaway *runaway) error {
	old := t.eras.NewMonitor(t.eras.Current() - 1)
	if old == nil {
		return state.ErrDamaged
	}
	if err := t.state.Restore(old.Sections()...); err != nil {
		return err
	}
	end := old.Checkpoint()
	clock := end.Figures.Clock
	if runaway != nil {
		clock = runaway.before
	}
	m, err := history.Rebuild(context.Background(), t.eras, t.state, end, clock)
	if err != nil {
		return err
	}
	if recorder := monitor.Find[*series.Recorder](m.Monitor); recorder != nil {
		if err := t.state.Restore(recorder); err != nil {
			return err
		}
		recorder.DropFrom(m.Clock())
	}
	if runaway != nil {
		t.feed.Believe(max(clock, m.Clock()))
		t.changes = slices.Insert(t.changes, 0, runaway.inWords(&end.Figures))
	}
	sections := m.Sections()
	if m.Covers < m.Rules().Lifetime() {
		lacking := "the window lacks"
		if runaway == nil && m.Rules() == old.Rules() { // so the old graph is still right, and it is whole
			lacking = "patterns and amounts lack"
			sections = slices.DeleteFunc(sections, isUnaffectedByFindOrAmounts)
		}
		t.changes = append(t.changes, "only the last "+text.Seconds(m.Covers)+" of the input could be read again, "+
			"so "+lacking+" what came before")
	}
	draft, err := state.Save(sections...)
	if err != nil {
		return err
	}
	t.state = t.state.With(draft.Encode()...)
	return nil
}

func isUnaffectedByFindOrAmounts(s state.Section) bool {
	switch s.(type) {
	case *patterns.Finder, *amounts.Tracker:
		return false
	}
	return true
}

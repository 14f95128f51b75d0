package run

import (
	"maps"
	"slices"
	"sync"

	"paygraph/engine"
	"paygraph/internal/analysis/amounts"
	"paygraph/internal/feed"
	"paygraph/internal/monitor"
	"paygraph/internal/state"
	"paygraph/internal/text/names"
)

// eras are the settings that a run has had. They implement [history.Eras], and are a section of the state.
type eras struct {
	config *Config // of the run now
	storedEras
	encode state.Encode // nil until the first Save
}

type storedEras struct {
	era // the current one

	Forgotten int       `json:"forgotten,omitempty"` // eras before those of Past
	Past      []pastEra `json:"past,omitempty"`      // oldest first
	Lists     lists     `json:"lists,omitempty"`
	Alerts    *[]string `json:"alerts,omitempty"` // the rules; versions 1 and 2 lack them
}

type era struct {
	settings

	// Ceiling is set if the era began by setting the clock back. Earlier lines that are dated after it were wrong.
	Ceiling *int64 `json:"ceiling,omitempty"`
}

type pastEra struct {
	era
	Feed state.Packed `json:"feed"` // that section, at the era's end
}

// keptEras is how many earlier ones can be rewound to.
const keptEras = 32

var erasLabel = state.Label{Name: "settings", Version: 1}

// begin ends the current era at a feed's section, and begins another.
func (e *eras) begin(next era, ended feed.Saved) {
	e.Past = append(e.Past, pastEra{era: e.era, Feed: state.State{ended.Encode()}.Pack()})
	e.era = next
	if len(e.Past) > keptEras {
		e.Past = e.Past[1:]
		e.Forgotten++
	}
	maps.DeleteFunc(e.Lists, func(sum string, _ state.Packed) bool {
		return !e.any(func(one *era) bool { return one.hasList(sum) })
	})
}

func (e *era) hasList(checksum string) bool {
	isIt := func(c conditionSetting) bool { return c.Checksum == checksum }
	return slices.ContainsFunc(e.Where, isIt) || slices.ContainsFunc(e.ReverseWhen, isIt)
}

// any reports whether something is true of some era that is kept.
func (e *eras) any(is func(*era) bool) bool {
	return is(&e.era) || slices.ContainsFunc(e.Past, func(p pastEra) bool { return is(&p.era) })
}

// Current implements [history.Eras].
func (e *eras) Current() int { return e.Forgotten + len(e.Past) }

// numbered returns an era that is kept.
func (e *eras) numbered(n int) *era {
	if n == e.Current() {
		return &e.era
	}
	return &e.Past[n-e.Forgotten].era
}

// names returns how the names of accounts were folded in an era.
func (e *eras) names(n int) names.Folding {
	return names.Folding{IgnoreCase: e.numbered(max(n, e.Forgotten)).IgnoreCase}
}

// NewMonitor implements [history.Eras].
func (e *eras) NewMonitor(n int) *monitor.Monitor {
	if n < e.Forgotten || n > e.Current() {
		return nil
	}
	c, err := e.config.withSettings(&e.numbered(n).settings)
	if err != nil {
		return nil
	}
	m, _ := c.NewMonitor() // it is nil after an error
	return m
}

// Reopen implements [history.Eras].
func (e *eras) Reopen(n int, cursor state.State, under int) (feed.Feed, error) {
	sections, err := e.Past[n-e.Forgotten].Feed.Unpack()
	if err != nil {
		return nil, err
	}
	saved, err := feed.SavedIn(sections)
	if err != nil {
		return nil, err
	}
	c, err := e.configToRead(n, under)
	if err != nil {
		return nil, err
	}
	c.isMerged = saved.IsMerged()
	f, err := c.NewFeed()
	if err != nil {
		return nil, err
	}
	return saved.Again(f.(feed.Durable), cursor)
}

// configToRead returns the configuration by which the lines of an era are read for a monitor of the era under.
func (e *eras) configToRead(n, under int) (*Config, error) {
	s := &e.numbered(n).settings
	c, err := e.config.withSettings(s)
	if err != nil {
		return nil, err
	}
	c.Follow = false
	c.Conditions.Where, err = e.Lists.conditions(s.Where)
	if err != nil {
		return nil, err
	}
	c.Conditions.ReverseWhen, err = e.Lists.conditions(s.ReverseWhen)
	if err != nil {
		return nil, err
	}
	if err := c.Compile(); err != nil {
		return nil, err
	}

	// A window has all its amounts from one field.
	if !e.haveSameAmounts(n, under) {
		d := &e.numbered(under).Decode
		c.Decode.Amount = d.Amount
		c.Decode.Currency = d.Currency
		c.Decode.DecimalComma = d.DecimalComma
		c.Decode.MayLackMoney = true
	}
	for later := under; later > n; later-- {
		if ceiling := e.numbered(later).Ceiling; ceiling != nil {
			c.ceiling = engine.Time(*ceiling)
		}
	}
	return &c, nil
}

func (e *eras) haveSameAmounts(n, other int) bool {
	a, b := &e.numbered(n).Decode, &e.numbered(other).Decode
	return a.Amount == b.Amount && a.Currency == b.Currency && a.DecimalComma == b.DecimalComma
}

// Adopt implements [history.Eras].
func (e *eras) Adopt(c *monitor.Checkpoint, n, under int) *monitor.Checkpoint {
	if e.haveSameAmounts(n, under) {
		return c
	}
	return monitor.Without[*amounts.Tracker](c)
}

// Label implements [state.Section].
func (*eras) Label() state.Label { return erasLabel }

// Save implements [state.Section]. The eras do not change while a run goes on.
func (e *eras) Save() (state.Encode, error) {
	if e.encode == nil {
		e.encode = sync.OnceValue(state.JSON(e.storedEras))
	}
	return e.encode, nil
}

// Restore implements [state.Section]. It has nothing to do, since [Config.takeOver] has read the section.
func (*eras) Restore(int, []byte) error { return nil }

package query

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"paygraph/internal/decode/money"
	"paygraph/internal/text"
)

// A Figure is one number about a run, which can be charted, alerted on, written to snapshots and scraped.
// It needs a Name, a Title, a Help and an Of; the rest may be left out.
type Figure struct {
	Name   string // in rules, snapshots and states, so it must never change
	Alias  string // a shorter name for rules
	Metric string // its name for Prometheus, after "paygraph_", if that is not Name
	Title  string // of the chart
	Help   string
	Unit   Unit

	Of   func(*Figures) float64 // it is also called for an empty graph
	Only func(*Figures) bool    // if it is not nil, says whether the run has this figure

	// Follows says what an alert's cause is to tell of.
	Follows Follows

	// A rule is checked after every line, unless the figure is a share or one of these bounds what a payment can do.
	Rise float64 // while the clock stands the figure never falls, and a payment raises it by so much at most
	Rank float64 // the figure is the degree that this share of the users do not exceed
}

// FiguresOf returns those of the table that a run has.
func FiguresOf(f *Figures) []*Figure {
	lacks := func(figure *Figure) bool { return figure.Only != nil && !figure.Only(f) }
	return slices.DeleteFunc(slices.Clone(FigureTable[:]), lacks)
}

// A Unit says what kind of number a figure is.
type Unit uint8

// The units.
const (
	Whole      Unit = iota
	Halves          // like a median
	Share           // of the recent lines, from 0 to 1
	PerSecond       // over the recent seconds. A chart shows it for each second alone.
	Currency        // that of [Money.Currency]
	Hundredths      // any other number that need not be whole
)

// Ticks returns a value as a chart keeps it: a whole number of the unit's smallest steps.
func (u Unit) Ticks(value float64) int64 {
	const most = 1e16 // which leaves a chart's arithmetic room in an int64
	return int64(math.Round(min(value*u.ticksInOne(), most)))
}

// Value is the reverse of [Unit.Ticks].
func (u Unit) Value(ticks int64) float64 { return float64(ticks) / u.ticksInOne() }

func (u Unit) ticksInOne() float64 {
	return [...]float64{Whole: 1, Halves: 2, Share: 1000, PerSecond: 1, Currency: 100, Hundredths: 100}[u]
}

// Format writes a value for people.
func (u Unit) Format(value float64) string {
	switch u {
	case Halves, Hundredths:
		return fmt.Sprintf("%.2f", value)
	case Share:
		return fmt.Sprintf("%.1f%%", 100*value)
	case PerSecond:
		figure, unit := PerUnit(value)
		return figure + "/" + unit
	case Currency:
		return money.Nearest(value).In("")
	default:
		return text.Number(int64(value))
	}
}

// PerUnit returns a rate in the shortest unit of time in which it is at least 1, such as "12" and "min".
func PerUnit(perSecond float64) (figure, unit string) {
	units := []struct {
		name    string
		seconds float64
	}{{"s", 1}, {"min", 60}, {"h", 3600}, {"day", 86400}, {"year", 365 * 86400}}
	for len(units) > 1 && perSecond > 0 && perSecond*units[0].seconds < 1 {
		units = units[1:]
	}
	rate := perSecond * units[0].seconds
	if rate < 10 {
		return strconv.FormatFloat(rate, 'f', 1, 64), units[0].name
	}
	return text.Number(int(rate + 0.5)), units[0].name
}

// A Follows is what makes a figure change.
type Follows uint8

// What a figure can follow.
const (
	FollowsEdges    Follows = iota // those that lately came and expired
	FollowsMoves                   // of the median
	FollowsTopUser                 // the one of the highest degree
	FollowsPayments                // how many came lately
	FollowsTimes                   // that are late or ahead
	FollowsFaults                  // of invalid lines
	FollowsFindings
	FollowsAmounts
)

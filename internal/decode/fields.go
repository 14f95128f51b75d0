package decode

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A field is the number of a value that the decoder looks for in each record.
type field uint8

const (
	timeField field = iota
	actorField
	targetField
	dateField  // only if a flag names it
	firstExtra // the fields from here on are only for the stages

	fields = firstExtra + maxExtras // how many there can be; as a field, none of them
)

const maxExtras = 16

// DefaultCurrency is the field that has the currency of an amount, if a record has it and no other is named.
const DefaultCurrency = "currency"

var missing = [firstExtra]Reason{NoTime, NoActor, NoTarget, NoTime}

// A Wanted is a field of the input that a flag names.
type Wanted struct {
	Name string
	Flag string

	IsAmount bool // so a JSON number in it gets the decimal mark that amounts are read with
	optional bool // a table need not have it
}

// parts returns the fields that make a payment. The name of the date's may be empty.
func (o Options) parts() []Wanted {
	return []Wanted{
		timeField:   {Name: o.Time, Flag: "--time-field"},
		actorField:  {Name: o.Actor, Flag: "--actor-field"},
		targetField: {Name: o.Target, Flag: "--target-field"},
		dateField:   {Name: o.Date, Flag: "--date-field"},
	}
}

// details returns the fields that say more about a payment, if flags name them.
func (o Options) details() []Wanted {
	return slices.DeleteFunc([]Wanted{
		{Name: o.Amount, Flag: "--amount-field", IsAmount: true, optional: o.MayLackMoney},
		{Name: o.Currency, Flag: "--currency-field", optional: o.MayLackMoney},
		{Name: o.ID, Flag: "--id-field"},
	}, func(w Wanted) bool { return w.Name == "" })
}

// CurrencyField returns the name of the field that may have an amount's currency.
func (o Options) CurrencyField() string { return cmp.Or(o.Currency, DefaultCurrency) }

// A plan says which fields a decoder looks for. Each is there once, however many flags name it.
type plan struct {
	wanted []Wanted // by field
	kept   []field  // those that a batch gets as they are, for the stages
}

func (o Options) plan() plan {
	p := plan{wanted: o.parts()}
	for _, w := range slices.Concat(o.details(), o.Tested) {
		p.keep(w)
	}
	if o.Amount != "" {
		p.keep(Wanted{Name: o.CurrencyField(), optional: true})
	}
	return p
}

func (p *plan) keep(w Wanted) {
	f := slices.IndexFunc(p.wanted, func(known Wanted) bool { return strings.EqualFold(known.Name, w.Name) })
	switch {
	case f < 0:
		f = len(p.wanted)
		p.wanted = append(p.wanted, w)
	case field(f) >= firstExtra:
		p.wanted[f].IsAmount = p.wanted[f].IsAmount || w.IsAmount
	}
	if !slices.Contains(p.kept, field(f)) {
		p.kept = append(p.kept, field(f))
	}
}

// columns returns the fields that a table must have, and their names. Those of [Options.names] come first.
func (p *plan) columns() (roles []field, names []string) {
	for f, w := range p.wanted {
		if !w.optional && (w.Name != "" || field(f) < dateField) {
			roles = append(roles, field(f))
			names = append(names, w.Name)
		}
	}
	return roles, names
}

// names returns the name of each field without which a line is invalid.
func (o Options) names() []string {
	if o.Date == "" {
		return []string{o.Time, o.Actor, o.Target}
	}
	return []string{o.Time, o.Actor, o.Target, o.Date}
}

// validateFields reports names of fields that no input could satisfy.
func (o Options) validateFields() error {
	distinct := slices.Concat(o.parts()[:len(o.names())], o.details())
	for _, w := range slices.Concat(distinct, o.Tested) {
		if strings.TrimSpace(w.Name) == "" {
			return errors.New(w.Flag + " is empty")
		}
		if o.NoHeader && !isColumnNumber(w.Name) {
			return fmt.Errorf("with --no-header, %s takes the number of a column, from 1; "+
				"paygraph inspect FILE proposes them", w.Flag)
		}
	}
	for i, w := range distinct {
		for _, earlier := range distinct[:i] {
			if strings.EqualFold(w.Name, earlier.Name) {
				return fmt.Errorf("%s and %s both name %q", earlier.Flag, w.Flag, w.Name)
			}
		}
	}
	if len(o.plan().wanted) > int(fields) {
		return fmt.Errorf("the flags may name at most %d fields beside the time and the parties", maxExtras-1)
	}
	return nil
}

func isColumnNumber(name string) bool {
	_, err := strconv.ParseUint(name, 10, 20)
	return err == nil && name[0] != '0'
}

package decode

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"paygraph/internal/decode/lines"
	"paygraph/internal/decode/table"
	"paygraph/internal/decode/times"
)

// Options say how the text of an input is read.
type Options struct {
	Format   Format // if it is empty, [Options.For] fills it in
	Encoding string // see [lines.Encoding]

	Time, Actor, Target string // each a column, or a dotted JSON path
	Date                string // likewise, if the date has a field of its own
	Times               times.Options

	Amount       string // the field, if amounts are wanted
	DecimalComma bool
	Reverse      Reversal

	NoHeader  bool // the fields are numbers of columns, from 1
	Delimiter byte // zero if the table is to show it

	Records    string // the path of the records in each page of JSON
	SkipPrefix bool   // a line's JSON may come after other text

	// Messages says that each line is the value of one message, as from Kafka. No record goes on in the next.
	Messages bool
}

// A Reversal says which records are charges, whose actor is the one who gets paid: those with a value in a field.
// The zero value says none.
type Reversal struct {
	Field, Value string
	Matched      *atomic.Bool // if it is not nil, it is set when a record has the value
}

// Defaults are the options for the canonical feed.
var Defaults = Options{Format: JSONLines, Time: "created_time", Actor: "actor", Target: "target"}

// For returns the options for an input whose text has a name.
// If they have no format, the other options or that name give it.
func (o Options) For(name string) Options {
	switch {
	case o.Format != "":
	case o.NoHeader || o.Delimiter != 0:
		o.Format = CSV
	case o.Records != "" || o.SkipPrefix:
		o.Format = JSONLines
	default:
		o.Format = FormatOf(name)
	}
	return o
}

// A field is one of the parts of a payment.
type field uint8

const (
	timeField field = iota
	actorField
	targetField
	dateField // this and the next two are only there if a flag names them
	amountField
	reverseField
	fields // how many there are; as a field, none of them
)

var (
	fieldFlags = [fields]string{
		timeField:    "--time-field",
		actorField:   "--actor-field",
		targetField:  "--target-field",
		dateField:    "--date-field",
		amountField:  "--amount-field",
		reverseField: "--reverse-when",
	}
	missing = [fields]Reason{NoTime, NoActor, NoTarget, NoTime}
)

// paths returns the name of each field, or "" if it has none.
func (o Options) paths() [fields]string {
	return [...]string{o.Time, o.Actor, o.Target, o.Date, o.Amount, o.Reverse.Field}
}

// columns returns the fields that a table must have, and their names. Those of [Options.names] come first.
func (o Options) columns() (roles []field, names []string) {
	for f, name := range o.paths() {
		if name != "" || field(f) < dateField {
			roles = append(roles, field(f))
			names = append(names, name)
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

// delimiters returns those that a table may have.
func (o Options) delimiters() string {
	if o.Delimiter == 0 {
		return table.Delimiters
	}
	return string(rune(o.Delimiter))
}

// Validate reports options that no input could satisfy.
func (o Options) Validate() error {
	roles, names := o.columns()
	for i, name := range names {
		if strings.TrimSpace(name) == "" {
			return fmt.Errorf("%s is empty", fieldFlags[roles[i]])
		}
		if o.NoHeader && !isColumnNumber(name) {
			return fmt.Errorf("with --no-header, %s takes the number of a column, from 1; "+
				"paygraph inspect FILE proposes them", fieldFlags[roles[i]])
		}
		for j := range i {
			if strings.EqualFold(name, names[j]) {
				return fmt.Errorf("%s and %s both name %q", fieldFlags[roles[j]], fieldFlags[roles[i]], name)
			}
		}
	}
	return o.ValidateForm()
}

func isColumnNumber(name string) bool {
	_, err := strconv.ParseUint(name, 10, 20)
	return err == nil && name[0] != '0'
}

// ValidateForm is [Options.Validate] for all but the names of the fields.
func (o Options) ValidateForm() error {
	forTables := o.NoHeader || o.Delimiter != 0
	forJSON := o.Records != "" || o.SkipPrefix
	switch {
	case (forTables || o.Format == CSV) && forJSON:
		return errors.New("--records and --skip-prefix are for JSON, not for a table")
	case forTables && o.Format == JSONLines:
		return errors.New("--no-header and --delimiter are for a table, not for JSON")
	case o.DecimalComma && o.Amount == "":
		return errors.New("--decimal-comma is about amounts, and needs --amount-field")
	case o.Records != "" && o.SkipPrefix:
		return errors.New("--skip-prefix takes one payment a line, so it cannot go with --records")
	case o.Records != "" && slices.Contains(strings.Split(o.Records, "."), ""):
		return errors.New("--records takes a dotted path, such as data or result.items")
	}
	if _, err := lines.Encoding(o.Encoding); err != nil {
		return err
	}
	_, err := times.New(o.Times)
	return err
}

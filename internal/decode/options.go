package decode

import (
	"errors"
	"slices"
	"strings"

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

	// The decoder keeps the values of these fields for the stages, in [batch.Batch.Fields].
	Amount       string   // if amounts are wanted
	Currency     string   // see [Options.CurrencyField]
	ID           string   // if duplicates are to be found
	Tested       []Wanted // by conditions
	DecimalComma bool
	MayLackMoney bool // a table need not have the columns of the amount and the currency

	NoHeader  bool // the fields are numbers of columns, from 1
	Delimiter byte // zero if the table is to show it

	Records    string // the path of the records in each page of JSON
	SkipPrefix bool   // a line's JSON may come after other text

	// Messages says that each line is the value of one message, as from Kafka. No record goes on in the next.
	Messages bool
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

// delimiters returns those that a table may have.
func (o Options) delimiters() string {
	if o.Delimiter == 0 {
		return table.Delimiters
	}
	return string(rune(o.Delimiter))
}

// Validate reports options that no input could satisfy.
func (o Options) Validate() error {
	if err := o.validateFields(); err != nil {
		return err
	}
	if o.DecimalComma && !slices.ContainsFunc(o.plan().wanted, func(w Wanted) bool { return w.IsAmount }) {
		return errors.New("--decimal-comma is about amounts, and needs --amount-field or a condition on a number")
	}
	return o.ValidateForm()
}

// ValidateForm is [Options.Validate] for all but the names of the fields.
func (o Options) ValidateForm() error {
	forTables := o.NoHeader || o.Delimiter != 0
	forJSON := o.Records != "" || o.SkipPrefix
	switch {
	case (forTables || o.Format.IsTable()) && forJSON:
		return errors.New("--records and --skip-prefix are for JSON, not for a table")
	case forTables && o.Format == Parquet:
		return errors.New("--no-header and --delimiter are for a table of text, not for Parquet")
	case forTables && o.Format == JSONLines:
		return errors.New("--no-header and --delimiter are for a table, not for JSON")
	case o.Currency != "" && o.Amount == "":
		return errors.New("--currency-field is about amounts, and needs --amount-field")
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

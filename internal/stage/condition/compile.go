package condition

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"paygraph/engine"
	"paygraph/internal/decode"
	"paygraph/internal/decode/money"
	"paygraph/internal/decode/table"
	"paygraph/internal/decode/times"
	"paygraph/internal/text"
	"paygraph/internal/text/names"
)

// A Reading is how a feed is read. It says what the fields, numbers and times in a condition mean.
type Reading struct {
	Decode decode.Options
	Names  names.Folding
}

// A test is the positive form of a condition, ready for a feed. It has one of the three kinds of match.
type test struct {
	Condition
	fields []string // that it reads: one, both parties, or none for the time

	matchesTime   func(engine.Time) bool
	matchesNumber func(money.Amount) bool
	matchesText   func(value []byte) bool

	isNegative   bool // the condition holds if nothing matches
	decimalComma bool
	folding      *names.Folding // of a text before it is matched; nil if it is taken as it is written
	parties      []party        // for each of the fields, if they are those of parties
	matchesEmpty bool           // a record that lacks the field
}

type party uint8

const (
	actor party = iota
	target
)

func compile(flag string, conditions []Condition, r Reading) (Set, error) {
	set := Set{flag: flag}
	for _, c := range conditions {
		t := &test{Condition: c, isNegative: c.operator.isNegative()}
		if err := t.compile(r); err != nil {
			return Set{}, fmt.Errorf("%s %s: %w; %s", flag, text.ShellWord(c.String()), err, Forms)
		}
		set.tests = append(set.tests, t)
	}
	return set, nil
}

func (t *test) compile(r Reading) error {
	d := r.Decode
	isWord := func(word string) bool { return !t.isQuoted && strings.EqualFold(t.field, word) }
	isField := func(name string) bool { return strings.EqualFold(t.field, name) }
	t.fields = []string{t.field}
	switch {
	case isWord("user"):
		t.fields, t.parties = []string{d.Actor, d.Target}, []party{actor, target}
	case isWord("time"):
		t.fields = []string{d.Time}
	case isField(d.Actor):
		t.parties = []party{actor}
	case isField(d.Target):
		t.parties = []party{target}
	}
	if t.parties != nil {
		t.folding = &r.Names
	}

	switch {
	case t.operator.isPattern():
		return t.compilePattern()
	case isWord("time") || t.parties == nil && (isField(d.Time) || isField(d.Date)):
		return t.compileTimes(d.Times)
	case t.operator.isOrder() || isField(d.Amount) && !slices.Contains(t.values, ""):
		return t.compileNumbers(d.DecimalComma)
	}
	t.compileTexts()
	return nil
}

func (t *test) compilePattern() error {
	pattern, err := regexp.Compile(t.values[0])
	if err != nil {
		return err
	}
	// Names are folded before they are matched, so a pattern in capitals would find none.
	if t.folding != nil && t.folding.IgnoreCase {
		pattern = regexp.MustCompile("(?i)" + t.values[0])
	}
	t.matchesText = pattern.Match
	return nil
}

func (t *test) compileTimes(ofFeed times.Options) error {
	spans := make([]times.Span, len(t.values))
	for i, value := range t.values {
		span, ok := ofFeed.Typed(value)
		if !ok {
			return fmt.Errorf("%s is no time such as 2021-07-01 or 2021-07-01T14:30:00Z", text.Quote(value))
		}
		spans[i] = span
	}
	t.fields = nil
	t.matchesTime = func(at engine.Time) bool {
		if t.operator.isOrder() {
			return t.operator.admits(spans[0].Side(at))
		}
		return slices.ContainsFunc(spans, func(s times.Span) bool { return s.Side(at) == 0 })
	}
	return nil
}

func (t *test) compileNumbers(decimalComma bool) error {
	numbers := make([]money.Amount, len(t.values))
	for i, value := range t.values {
		var err error
		numbers[i], err = parseNumber(value, decimalComma)
		if err != nil {
			return fmt.Errorf("%s %w", text.Quote(value), err)
		}
	}
	slices.SortFunc(numbers, money.Amount.Cmp)
	t.decimalComma = decimalComma
	t.matchesNumber = func(n money.Amount) bool {
		if t.operator.isOrder() {
			return t.operator.admits(n.Cmp(numbers[0]))
		}
		_, found := slices.BinarySearchFunc(numbers, n, money.Amount.Cmp)
		return found
	}
	return nil
}

// parseNumber reads a number as the feed writes them, or else with the other mark for decimals.
func parseNumber(typed string, decimalComma bool) (money.Amount, error) {
	number, unit := money.Parse([]byte(typed), decimalComma)
	if !number.Valid() {
		number, unit = money.Parse([]byte(typed), !decimalComma)
	}
	switch {
	case !number.Valid():
		return number, errors.New("is no number")
	case len(unit) > 0:
		return number, errors.New("has a unit, which would not be compared, so give the number alone")
	}
	return number, nil
}

func (t *test) compileTexts() {
	t.folding = cmp.Or(t.folding, &names.AnyCase)
	folder := names.Folder{Folding: *t.folding}
	wanted := new(textSet)
	for _, value := range t.values {
		// A table that went through pandas has 42.0 for 42.
		folded := table.WholeNumber(folder.Fold(bytes.TrimSpace([]byte(value))))
		t.matchesEmpty = t.matchesEmpty || len(folded) == 0
		wanted.add(folded)
	}
	t.matchesText = func(value []byte) bool { return wanted.has(table.WholeNumber(value)) }
}

// Package condition is the language of --where and --reverse-when.
//
// A condition takes three steps. [Parse] reads its text, and touches no file. [Condition.WithList] gives it the values
// of its @file, from [ReadList] or from a state. [Flags.Compile] makes tests of it, for one way to read a feed.
package condition

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Forms shows what a condition may look like.
const Forms = "a condition has one of these forms: FIELD = TEXT (or !=), FIELD >= NUMBER (or <, <=, >), " +
	"FIELD in a,b,c or in @file (or not in), FIELD ~ REGEXP (or !~), time >= 2021-07-01, user = NAME"

// A Condition is something that a record meets, or does not. It never changes.
type Condition struct {
	field    string
	isQuoted bool // the field, which then is a column even if it is called time or user
	operator operator
	values   []string // one, unless the operator takes a list
	file     string   // that has the list, if it was not typed
}

// Equal returns the condition that a field has a value, whatever characters the two have.
func Equal(field, value string) Condition {
	needsQuotes := symbol.MatchString(field) || opening.MatchString(" "+field)
	return Condition{field: field, isQuoted: needsQuotes, operator: equal, values: []string{value}}
}

// NoneOf is [Equal] for a field that has none of some values.
func NoneOf(field string, values []string) Condition {
	c := Equal(field, "")
	c.operator, c.values = notIn, values
	if len(values) == 1 {
		c.operator = notEqual
	}
	return c
}

// Positive is [Equal] for a field that is more than zero.
func Positive(field string) Condition {
	c := Equal(field, "0")
	c.operator = greater
	return c
}

type operator string

const (
	equal    operator = "="
	notEqual operator = "!="
	less     operator = "<"
	atMost   operator = "<="
	greater  operator = ">"
	atLeast  operator = ">="
	in       operator = "in"
	notIn    operator = "not in"
	like     operator = "~"
	notLike  operator = "!~"
)

func (o operator) isNegative() bool { return o == notEqual || o == notIn || o == notLike }
func (o operator) isOrder() bool    { return o == less || o == atMost || o == greater || o == atLeast }
func (o operator) isPattern() bool  { return o == like || o == notLike }

// admits reports whether an order holds for a value that is below (-1), at (0) or above (1) the bound.
func (o operator) admits(side int) bool {
	switch {
	case side < 0:
		return o == less || o == atMost
	case side > 0:
		return o == greater || o == atLeast
	}
	return o == atMost || o == atLeast
}

// String returns the condition in its standard spelling, from which [Parse] makes the same condition.
func (c Condition) String() string {
	field := c.field
	if c.isQuoted {
		field = quote(field)
	}
	head := field + " " + string(c.operator) + " "
	if c.file != "" {
		return head + "@" + c.spell(c.file)
	}
	spelt := make([]string, len(c.values))
	for i, value := range c.values {
		spelt[i] = c.spell(value)
	}
	return head + strings.Join(spelt, ",")
}

// spell puts a value in quotes if it might be read otherwise without them.
func (c Condition) spell(value string) string {
	special := symbolCharacters + quotationMarks
	if c.file == "" && (c.operator == in || c.operator == notIn) {
		special += ",@()"
	}
	isPadded := value != strings.TrimSpace(value)
	looksLikeMore := joined.MatchString(value) || c.file == "" && c.mayMeanAFile(value)
	if value == "" || isPadded || strings.ContainsAny(value, special) || looksLikeMore {
		return quote(value)
	}
	return value
}

func quote(s string) string { return `"` + strings.ReplaceAll(s, `"`, `""`) + `"` }

// File returns the path of the condition's list, or "" if it has no @file.
func (c Condition) File() string { return c.file }

// WithList returns the condition with the values of its @file, which it keeps. One with no @file stays as it is.
func (c Condition) WithList(values []string) Condition {
	if c.file != "" {
		c.values = values
	}
	return c
}

// List returns the values that [Condition.WithList] has given it. The caller must not change them.
func (c Condition) List() []string {
	if c.file == "" {
		return nil
	}
	return c.values
}

// Checksum tells one [Condition.List] from another. It is "" for a condition with no @file.
func (c Condition) Checksum() string {
	if c.file == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(strings.Join(c.values, "\n")))
	return hex.EncodeToString(sum[:8])
}

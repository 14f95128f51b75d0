package condition

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"paygraph/internal/text"
)

const symbolCharacters = "=!<>~"

var symbols = map[string]operator{
	"=": equal, "==": equal, "!=": notEqual, "<>": notEqual,
	"<": less, "<=": atMost, ">": greater, ">=": atLeast,
	"~": like, "!~": notLike,
}

// quotationMarks are those that may open a field or a value. The curly ones come from word processors.
const quotationMarks = `"'“‘`

var closingMarks = map[rune]string{'"': `"`, '\'': "'", '“': "”", '‘': "’"}

var (
	symbol   = regexp.MustCompile(`[=<>~]|![=~]`)
	word     = regexp.MustCompile(`(?i)\s(not\s+)?in(?:\s+|$)`)
	opening  = regexp.MustCompile(`[ \t,(@!][` + quotationMarks + `]`)
	joined   = regexp.MustCompile(`(?i)\s(?:and|or|&&|\|\|)\s.*(?:[=<>~]|\sin\s)`)
	listFile = regexp.MustCompile(`(?i)\.(txt|csv|tsv|lst|list)$`)
)

// Parse reads a condition. If it names an @file, that has yet to be read.
func Parse(typed string) (Condition, error) {
	c, err := parse(strings.TrimSpace(typed))
	if err != nil {
		return Condition{}, fmt.Errorf("%w; %s", err, Forms)
	}
	return c, nil
}

func parse(typed string) (c Condition, err error) {
	masked := maskQuoted(typed)
	start, end, err := c.findOperator(masked)
	if err != nil {
		return c, err
	}
	c.field, c.isQuoted, err = unquote(typed[:start])
	if err != nil {
		return c, err
	}
	operand := strings.TrimSpace(typed[end:])
	switch {
	case strings.TrimSpace(c.field) == "":
		return c, fmt.Errorf("there is no field before %s", c.operator)
	case !c.isQuoted && opening.MatchString(c.field):
		return c, errors.New("put quotes around the whole of the field")
	case operand == "":
		return c, fmt.Errorf("there is no value after %s", c.operator)
	case joined.MatchString(maskQuoted(operand)):
		return c, errors.New("give each condition a flag of its own, or put quotes around a value that has and or or")
	case c.operator == in || c.operator == notIn:
		err = c.parseList(operand)
	default:
		err = c.addValue(operand)
	}
	return c, err
}

// addValue reads one value. One that looks like the name of a list is refused, since it would silently match nothing.
func (c *Condition) addValue(typed string) error {
	value, isQuoted, err := unquote(typed)
	switch {
	case err != nil:
		return err
	case value == "" && !isQuoted:
		return errors.New("the list has an empty value")
	case c.mayMeanAFile(value) && !isQuoted:
		path := "@" + strings.TrimPrefix(value, "@")
		return fmt.Errorf("for the values in a file write in %[1]s or not in %[1]s; put a text in quotes", path)
	}
	c.values = append(c.values, value)
	return nil
}

func (c *Condition) mayMeanAFile(value string) bool {
	return !c.operator.isPattern() && listFile.MatchString(value)
}

// findOperator sets the operator, and returns where it lies. A symbol wins over the word, so that a field may be
// called "Paid in full". Only a path, which may have any symbol, is taken to follow the word.
func (c *Condition) findOperator(masked string) (start, end int, err error) {
	atSymbol := symbol.FindStringIndex(masked)
	atWord := word.FindStringSubmatchIndex(masked)
	hasPath := atWord != nil && strings.HasPrefix(masked[atWord[1]:], "@")
	if atWord != nil && (atSymbol == nil || hasPath && atWord[0] < atSymbol[0]) {
		c.operator = in
		if isNegated := atWord[2] >= 0; isNegated {
			c.operator = notIn
		}
		return atWord[0], atWord[1], nil
	}
	if atSymbol == nil {
		return 0, 0, errors.New("there is no operator")
	}

	start = len(strings.TrimRight(masked[:atSymbol[0]], "!"))
	end = len(masked) - len(strings.TrimLeft(masked[start:], symbolCharacters))
	c.operator = symbols[masked[start:end]]
	if c.operator == "" {
		return 0, 0, fmt.Errorf("%s is no operator", masked[start:end])
	}
	return start, end, nil
}

// parseList reads @file, or values with commas between them. Those may be in brackets, as in SQL.
func (c *Condition) parseList(operand string) (err error) {
	path, isFile := strings.CutPrefix(operand, "@")
	if isFile {
		c.file, _, err = unquote(path)
		if err == nil && c.file == "" {
			return errors.New("there is no file after @")
		}
		return err
	}
	if strings.HasPrefix(operand, "(") && strings.HasSuffix(operand, ")") {
		operand = operand[1 : len(operand)-1]
	}
	start := 0
	for masked := range strings.SplitSeq(maskQuoted(operand), ",") {
		if err := c.addValue(operand[start : start+len(masked)]); err != nil {
			return err
		}
		start += len(masked) + len(",")
	}
	return nil
}

// unquote trims a field or a value, and takes it out of its quotes if it starts with one.
func unquote(typed string) (value string, isQuoted bool, err error) {
	typed = strings.TrimSpace(typed)
	first, size := utf8.DecodeRuneInString(typed)
	closing := closingMarks[first]
	switch {
	case closing == "":
		return typed, false, nil
	case quotedLength(typed) != len(typed):
		return "", false, fmt.Errorf("%s starts with a quote that does not close at its end", text.Clip(typed, 60))
	}
	inside := typed[size : len(typed)-len(closing)]
	return strings.ReplaceAll(inside, closing+closing, closing), true, nil
}

// quotedLength returns the length of the quotation that a text starts with, or zero if it starts with none.
// Inside, the closing mark is written twice.
func quotedLength(s string) int {
	first, end := utf8.DecodeRuneInString(s)
	closing := closingMarks[first]
	for closing != "" {
		n := strings.Index(s[end:], closing)
		if n < 0 {
			break
		}
		end += n + len(closing)
		if !strings.HasPrefix(s[end:], closing) {
			return end
		}
		end += len(closing)
	}
	return 0
}

// maskQuoted returns a text of the same length, with underscores for each quotation, so that no search looks inside.
// A quotation starts a word: the apostrophe of O'Brien opens none.
func maskQuoted(s string) string {
	masked := []byte(s)
	for i := 0; i < len(s); i++ {
		startsWord := i == 0 || strings.ContainsRune(" \t,(@"+symbolCharacters, rune(s[i-1]))
		if !startsWord {
			continue
		}
		n := quotedLength(s[i:])
		copy(masked[i:], strings.Repeat("_", n))
		i += max(0, n-1)
	}
	return string(masked)
}

package run

import (
	"strings"

	"paygraph/internal/query"
	"paygraph/internal/stage/condition"
	"paygraph/internal/text"
)

// Mistyped warns of each flag that has failed on every line of this process, as a mistyped one would.
func (c *Config) Mistyped(s *query.Status) (warnings []string) {
	e := s.OwnEffects()
	holdsForAll := func(n int64) bool { return e.Payments > 0 && n >= e.Payments }
	if e.AllFiltered() {
		warnings = append(warnings, "every line was filtered, since none meets "+quoteConditions(c.Conditions.Where))
	}
	if holdsForAll(e.WithoutID) {
		warnings = append(warnings, "no payment has the --id-field "+text.Quote(c.Decode.ID)+", so none is a duplicate")
	}
	if holdsForAll(e.WithoutAmount) {
		warnings = append(warnings, "no payment has an amount in the --amount-field "+text.Quote(c.Decode.Amount))
	}
	return afterTheResume(s, warnings)
}

// Needless names the conditions that have changed no line of this process. In a short run that may be chance.
func (c *Config) Needless(s *query.Status) (notes []string) {
	e := s.OwnEffects()
	if e.Payments == 0 {
		return nil
	}
	where, reverseWhen := c.Conditions.Where, c.Conditions.ReverseWhen
	if len(where) > 0 && e.Filtered == 0 {
		notes = append(notes, "--where filtered no line: every payment meets "+quoteConditions(where))
	}
	if len(reverseWhen) > 0 && e.Reversed == 0 {
		notes = append(notes, "--reverse-when turned no payment round: none meets "+quoteConditions(reverseWhen))
	}
	return afterTheResume(s, notes)
}

// afterTheResume says which lines some sentences are about, if the run has resumed.
func afterTheResume(s *query.Status, sentences []string) []string {
	if s.ResumedLine == 0 {
		return sentences
	}
	for i, sentence := range sentences {
		sentences[i] = "after " + query.LineName(s.ResumedLine, "") + ", " + sentence
	}
	return sentences
}

func quoteConditions(conditions []condition.Condition) string {
	words := make([]string, len(conditions))
	for i, c := range conditions {
		words[i] = text.ShellWord(text.Clip(c.String(), 100))
	}
	return strings.Join(words, " and ")
}

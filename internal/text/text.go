// Package text puts figures, and strings from the input, into words for people.
package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// Printable escapes, as Go would, the characters that a terminal would obey
// or hide: controls, direction marks, line breaks and broken UTF-8.
func Printable(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		broken := r == utf8.RuneError && size == 1
		if shown(r) && !broken {
			b.WriteString(s[:size])
		} else {
			b.WriteString(strings.Trim(strconv.QuoteToASCII(s[:size]), `"`))
		}
		s = s[size:]
	}
	return b.String()
}

// shown reports whether a terminal simply displays a character.
func shown(r rune) bool {
	const joiner, nonJoiner = '\u200d', '\u200c' // part of emoji, and of Persian and Indic names
	if r == joiner || r == nonJoiner {
		return true
	}
	return !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Noncharacter_Code_Point)
}

// Cell makes a text safe as a cell of a table: a spreadsheet does not take it for a formula,
// and a terminal obeys nothing in it.
func Cell(s string) string {
	s = Printable(s)
	if s != "" && strings.ContainsAny(s[:1], `=+-@"`) {
		return "'" + s
	}
	return s
}

// Clip shortens s to n characters and an ellipsis, if it has more.
func Clip(s string, n int) string {
	for i := range s {
		n--
		if n < 0 {
			return s[:i] + "…"
		}
	}
	return s
}

// Quote returns a value from the input, clipped and in quotes, for a message.
func Quote(s string) string { return `"` + Clip(s, 60) + `"` }

// Number returns n with thousands separators.
func Number[T int | int64](n T) string { return humanize.Comma(int64(n)) }

// Count returns "1 user" or "2,000 users". The noun's plural must end in a plain s.
func Count[T int | int64](n T, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + " " + noun + "s"
}

// List joins items with commas, up to a number that fits a message.
func List(items []string) string {
	const most = 30
	clipped := make([]string, 0, most+1)
	for _, item := range items[:min(len(items), most)] {
		clipped = append(clipped, Clip(item, 60))
	}
	if len(items) > most {
		clipped = append(clipped, "and "+Number(len(items)-most)+" more")
	}
	return strings.Join(clipped, ", ")
}

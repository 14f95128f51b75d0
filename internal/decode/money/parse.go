package money

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// maxText is the length of the longest text that may be an amount.
const maxText = 3 * maxDigits

// Parse reads an amount with its sign, and returns the unit that is written beside it, as a part of the text.
// With decimalComma, a comma marks the decimals. If the text is no amount, the result is not [Amount.Valid].
//
// A minus on either side, brackets and DR make an amount negative. Of two units, as in "$5 CAD", the word counts.
func Parse(text []byte, decimalComma bool) (_ Amount, unit []byte) {
	m := marksOf(decimalComma)
	amount := plainNumber(text, m.point)
	if amount.valid || len(text) > maxText {
		return amount, nil
	}
	before, figures, after := split(text, m.point)
	var s surroundings
	if len(figures) == 0 || !s.read(before, false) || !s.read(after, true) || !s.agree() {
		return Amount{}, nil
	}
	amount = number(figures, m)
	if !amount.valid {
		return Amount{}, nil
	}
	if s.negative || s.opened {
		amount = amount.Neg()
	}
	if s.word != nil {
		return amount, s.word
	}
	return amount, s.symbol
}

// split cuts a text around its figures.
func split(text []byte, point byte) (before, figures, after []byte) {
	start, end := 0, len(text)
	for start < end && !isDigit(text[start]) {
		start++
	}
	for start < end && !isDigit(text[end-1]) {
		end--
	}
	if start == end {
		return nil, nil, nil
	}
	if start > 0 && text[start-1] == point && !isUnitsDot(text[:start]) {
		start--
	}
	after, endsInPoint := bytes.CutPrefix(text[end:], []byte{point})
	if endsInPoint {
		after = bytes.TrimLeft(after, "-–—") // the dash of 100.- stands for no cents
	}
	return text[:start], text[start:end], after
}

// isUnitsDot reports whether a text ends in a dot that belongs to a unit, as in Rs.100 and unlike $.50.
func isUnitsDot(text []byte) bool {
	text, isDot := bytes.CutSuffix(text, []byte{'.'})
	r, _ := utf8.DecodeLastRune(text)
	return isDot && (unicode.IsLetter(r) || r == '/')
}

// surroundings are what stands before and after the figures of an amount.
type surroundings struct {
	positive, negative bool
	opened, closed     bool   // an accountant's brackets
	symbol, word       []byte // a unit without letters, and one with
}

func (s *surroundings) agree() bool {
	return s.opened == s.closed && (!s.positive || !s.negative && !s.opened)
}

// read takes in the text on one side of the figures. It reports whether that may stand beside an amount.
func (s *surroundings) read(text []byte, isAfter bool) bool {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		switch {
		case r == '+':
			s.positive = true
		case r == '-' || r == '−' || r == '–':
			s.negative = true
		case r == '(' && !isAfter:
			s.opened = true
		case r == ')' && isAfter:
			s.closed = true
		case unicode.IsSpace(r) || unicode.Is(unicode.Bidi_Control, r):
		case startsUnit(r):
			size = len(text) - len(bytes.TrimLeftFunc(text, continuesUnit))
			if !s.readUnit(bytes.TrimRight(text[:size], "."), isAfter) {
				return false
			}
		default:
			return false
		}
		text = text[size:]
	}
	return true
}

func startsUnit(r rune) bool    { return unicode.IsLetter(r) || isSymbol(r) }
func continuesUnit(r rune) bool { return startsUnit(r) || r == '.' || r == '/' || unicode.IsMark(r) }
func isSymbol(r rune) bool      { return unicode.Is(unicode.Sc, r) }

// readUnit takes in a word or a symbol. An amount may have one of each.
func (s *surroundings) readUnit(unit []byte, isAfter bool) bool {
	letters := bytes.TrimFunc(unit, isSymbol)
	switch {
	case bytes.EqualFold(unit, []byte("CR")):
		s.positive = true
	case bytes.EqualFold(unit, []byte("DR")):
		s.negative = true
	case bytes.ContainsAny(unit, "¢￠") || isAfter && isMagnitude(letters):
		return false
	case len(letters) == 0 && s.symbol == nil:
		s.symbol = unit
	case len(letters) > 0 && s.word == nil:
		s.word = unit
	default:
		return false
	}
	return true
}

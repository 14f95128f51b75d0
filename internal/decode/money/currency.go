package money

import (
	"bytes"
	"regexp"
	"slices"
	"unicode"

	"golang.org/x/text/currency"
)

// trimCurrency takes away what stands around the figures: spaces, signs, an accountant's brackets and a currency.
func trimCurrency(text []byte) []byte {
	text = bytes.TrimFunc(text, isSignOrSpace)
	mayHaveLetters := len(text) > 0 && (text[0] > '9' || text[len(text)-1] > '9')
	if !mayHaveLetters {
		return text
	}
	return bytes.TrimFunc(currencyLetters.ReplaceAllFunc(text, dropCurrency), isSignOrSpace)
}

// isSignOrSpace reports whether a character beside an amount can be dropped without changing its size.
func isSignOrSpace(r rune) bool {
	switch r {
	case '+', '-', '−', '(', ')':
		return true
	case '¢', '￠': // a cent is a hundredth
		return false
	}
	return unicode.IsSpace(r) || unicode.Is(unicode.Sc, r)
}

// currencyLetters matches what may be a currency: a code such as USD, or the letters of US$ and R$.
// Other letters may be a magnitude, as in 5k.
var currencyLetters = regexp.MustCompile(`^[A-Z]{3}|[A-Z]{3}$|^[A-Z]{1,2}\$`)

// coins are the common codes that ISO 4217 lacks.
var coins = []string{"BTC", "ETH"}

// dropCurrency returns nothing for letters that are a currency. It keeps others, such as those of 5 MIL.
func dropCurrency(letters []byte) []byte {
	_, err := currency.ParseISO(string(letters))
	isCode := err == nil || slices.Contains(coins, string(letters))
	if isCode || bytes.HasSuffix(letters, []byte{'$'}) {
		return nil
	}
	return letters
}

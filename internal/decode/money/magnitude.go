package money

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// magnitudes are the words that change the size of a number before them. Taken for a currency, 5k would be five.
var magnitudes = setOf(`
	k m b t g l mm mn bn tn mil mill mio mln mld mrd md bln tsd tys тыс млн млрд
	thousand thousands million millions millionen billion billions trillion lac lacs lakh lakhs crore crores
	c p ct cts cent cents pence`)

// numerals are the Chinese, Japanese and Korean ones for large numbers, which are joined to the unit: 5万円.
const numerals = "百千万萬億亿兆천만억"

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func isMagnitude(word []byte) bool {
	lower := make([]byte, 0, 32)
	for _, r := range string(word) {
		lower = utf8.AppendRune(lower, unicode.ToLower(r))
	}
	return magnitudes[string(lower)] || bytes.ContainsAny(word, numerals)
}

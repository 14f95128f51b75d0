package query

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"paygraph/internal/text"
)

// longestName is the most bytes that a name has in an answer.
const longestName = 512

// ShortName returns a name as it appears in answers. A name may have up to 1 MiB, and a viewer keeps thousands.
// So a very long one is cut, and ends in a checksum of the whole. Questions may use either form.
func ShortName(name string) string {
	if len(name) <= longestName {
		return name
	}
	return fmt.Sprintf("%s…%08x", strings.ToValidUTF8(name[:longestName-20], ""), crc32.ChecksumIEEE([]byte(name)))
}

// IsNamed reports whether a name has some [ShortName].
func IsNamed(name []byte, short string) bool {
	if len(name) <= longestName {
		return string(name) == short
	}
	return ShortName(string(name)) == short
}

// Label returns a name for use among words and figures. It clips a long name, and escapes an invisible one.
// It puts "id" before a name that is a number, so that no one takes it for a count.
func Label(name string) string {
	name = text.Clip(name, 60)
	switch {
	case !strings.ContainsFunc(name, unicode.IsLetter) && numeric.MatchString(name):
		return idPrefix + name
	case !strings.ContainsFunc(name, visible):
		return strings.Trim(strconv.QuoteToASCII(name), `"`)
	}
	return name
}

const idPrefix = "id "

var numeric = regexp.MustCompile(`^[-+]?[\d.,]*\d…?$`)

// Unlabel is the reverse of [Label] for a number, which a user may well type as it is shown.
func Unlabel(typed string) string {
	if number, ok := strings.CutPrefix(typed, idPrefix); ok && numeric.MatchString(number) {
		return number
	}
	return typed
}

func visible(r rune) bool {
	if '!' <= r && r <= '~' {
		return true
	}
	const brailleBlank = '\u2800'
	if r == brailleBlank {
		return false
	}
	return !unicode.In(r, unicode.C, unicode.Z, unicode.Mn, unicode.Other_Default_Ignorable_Code_Point)
}

// Package names folds the spellings of one account into one name.
//
// It folds only what is certainly the same: an accent that is stored apart from its letter, a no-break space, and the
// letter case of an e-mail address or an Ethereum address. Other letter case counts, since some ids are base58.
package names

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// A Folding says which spellings are one name.
type Folding struct {
	IgnoreCase bool // so are any two that differ only in letter case
}

// AnyCase is the folding for text that is compared in any letter case.
var AnyCase = Folding{IgnoreCase: true}

// Fold returns the one spelling of a name.
func (f Folding) Fold(name string) string {
	folder := Folder{Folding: f}
	return string(folder.Fold([]byte(name)))
}

// A Folder folds one name after another, and uses its memory again. Only one goroutine may use it.
type Folder struct {
	Folding
	composed, spaced, lowered, caseless []byte
	segments                            norm.Iter
}

// Fold returns the one spelling of a name, which lasts until the next call.
// Bytes that are not UTF-8 stay as they are, so that two names in a legacy encoding remain two.
func (f *Folder) Fold(name []byte) []byte {
	if isASCII(name) {
		if f.IgnoreCase || isHexAddress(name) || isEmail(name) {
			return f.lower(name)
		}
		return name
	}
	name = f.replaceSpaces(f.compose(name))
	switch {
	case f.IgnoreCase:
		return f.compose(f.foldCase(name))
	case isEmail(name):
		return f.compose(f.lower(name))
	}
	return name
}

// AddressSize is the length of an Ethereum address.
const AddressSize = len("0x") + 40

func isHexAddress(name []byte) bool {
	if len(name) != AddressSize || name[0] != '0' || name[1] != 'x' && name[1] != 'X' {
		return false
	}
	return !slices.ContainsFunc(name[2:], func(c byte) bool { return !isHexDigit[c] })
}

// isHexDigit is a table, since a branch on the digits of an address would be mispredicted half of the time.
var isHexDigit = func() (table [256]bool) {
	for _, c := range "0123456789abcdefABCDEF" {
		table[c] = true
	}
	return table
}()

// isEmail reports whether a name is one word of the form local@domain.top.
func isEmail(name []byte) bool {
	at := bytes.IndexByte(name, '@')
	if at < 1 {
		return false
	}
	domain := name[at+1:]
	dot := bytes.LastIndexByte(domain, '.')
	return dot > 0 && dot < len(domain)-1 && bytes.IndexByte(domain, '@') < 0 && bytes.IndexByte(name, ' ') < 0
}

// compose returns a name in Unicode's NFC.
func (f *Folder) compose(name []byte) []byte {
	if norm.NFC.QuickSpan(name) == len(name) {
		return name
	}
	f.composed = f.composed[:0]
	f.segments.Init(norm.NFC, name)
	for !f.segments.Done() {
		f.composed = append(f.composed, f.segments.Next()...)
	}
	return f.composed
}

func (f *Folder) replaceSpaces(name []byte) []byte {
	f.spaced = appendMapped(f.spaced[:0], name, func(r rune) rune {
		if r == '\u00a0' || r == '\u2007' || r == '\u202f' {
			return ' '
		}
		return r
	})
	return f.spaced
}

func (f *Folder) lower(name []byte) []byte {
	f.lowered = append(f.lowered[:0], name...)
	for i, c := range name {
		if c >= utf8.RuneSelf {
			f.lowered = appendMapped(f.lowered[:i], name[i:], unicode.ToLower)
			break
		}
		f.lowered[i] = lowerASCII[c]
	}
	return f.lowered
}

var lowerASCII = func() (table [utf8.RuneSelf]byte) {
	for c := range table {
		table[c] = byte(unicode.ToLower(rune(c)))
	}
	return table
}()

// caseFolder is Unicode's full case folding, under which Straße and STRASSE are one. It has no state.
var caseFolder = cases.Fold()

func (f *Folder) foldCase(name []byte) []byte {
	name = f.lower(name) // by itself, the library swaps the two cases of Cherokee
	const mostGrowth = 3
	room := slices.Grow(f.caseless[:0], mostGrowth*len(name))
	// The only error would be a lack of room.
	written, _, _ := caseFolder.Transform(room[:cap(room)], name, true)
	f.caseless = room[:written]
	return f.caseless
}

// appendMapped is [bytes.Map], but keeps the bytes that are not UTF-8.
func appendMapped(buf, text []byte, mapping func(rune) rune) []byte {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		mapped := mapping(r)
		if mapped == r {
			buf = append(buf, text[:size]...)
		} else {
			buf = utf8.AppendRune(buf, mapped)
		}
		text = text[size:]
	}
	return buf
}

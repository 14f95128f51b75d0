package text

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf16"
)

// JSON returns a value as JSON with a newline, on one line if indent is empty. It escapes
// the same characters as [Printable], so the result is safe to show in a terminal.
func JSON[T any](value T, indent string) []byte {
	var buf bytes.Buffer
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		panic(err) // only a type that cannot be JSON gets here
	}
	hidden := func(r rune) bool { return r > '~' && !shown(r) }
	if slices.Max(buf.Bytes()) <= '~' || !bytes.ContainsFunc(buf.Bytes(), hidden) {
		return buf.Bytes()
	}
	var safe []byte
	for _, r := range buf.String() {
		if !hidden(r) {
			safe = append(safe, string(r)...)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			safe = fmt.Appendf(safe, `\u%04x`, unit)
		}
	}
	return safe
}

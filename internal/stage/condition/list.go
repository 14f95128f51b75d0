package condition

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadList returns the values in a file that has one a line. A byte order mark gives its encoding. Without one it is
// UTF-8 if it can be, and else in the encoding of the feed, which is nil if the feed's bytes are taken as they are.
func ReadList(path string, ofFeed encoding.Encoding) ([]string, error) {
	saved, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if ofFeed == nil || utf8.Valid(saved) && !bytes.Contains(saved, []byte{0}) {
		ofFeed = encoding.Nop
	}
	content, _, err := transform.Bytes(unicode.BOMOverride(ofFeed.NewDecoder()), saved)
	if err != nil {
		return nil, err
	}
	if bytes.Contains(content, []byte{0}) {
		return nil, errors.New("it is not text with one value a line; save it as UTF-8")
	}
	return listValues(string(content)), nil
}

func listValues(content string) []string {
	values := make([]string, 0, strings.Count(content, "\n")+1)
	for line := range strings.FieldsFuncSeq(content, func(r rune) bool { return r == '\n' || r == '\r' }) {
		value := strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")) // files that were joined have a mark each
		// A spreadsheet puts quotes around a cell with a comma.
		if strings.HasPrefix(value, `"`) && quotedLength(value) == len(value) {
			value, _, _ = unquote(value)
		}
		if value != "" {
			values = append(values, value)
		}
	}
	return values
}

package decode

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"paygraph/internal/decode/table"
)

// A jsonDecoder finds the fields of a payment in any JSON object.
type jsonDecoder struct {
	wanted     []Wanted
	skipPrefix bool
	comma      bool         // marks the decimals of an amount that is a string
	inner      *jsonDecoder // for JSON inside a string; nil until there is some
	in         bytes.Buffer
	dec        jsontext.Decoder

	// visit, if it is not nil, is called with each value. Its text is nil for true, false and null.
	visit func(path, value []byte)

	// The rest describes the last line.
	err     error    // why it is not JSON
	scalars []scalar // its strings and numbers, in order
	plain   bool     // each field stands in the line as it is, so the fast decoder can learn from it
	nested  bool     // it was inside a string
	path    []byte   // of the value being read

	unquoted []byte // holds the text of the strings that had escapes
	quoted   []byte // scratch space for unquote
}

// A scalar is where a number, or the inside of a string, lies in a line.
type scalar struct {
	start, end int
	gap        gap
	field      field
}

var errMore = errors.New("more follows the object; each payment needs a line of its own")

var lenientOptions = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// decode reads the fields of a line into v, and reports whether the line is one JSON object.
// If a key comes twice, its last value counts.
func (j *jsonDecoder) decode(line []byte, v *values) bool {
	j.unquoted = j.unquoted[:0]
	return j.decodeAt(nil, line, v)
}

// decodeAt is decode for an object that is the value at a path.
func (j *jsonDecoder) decodeAt(path, line []byte, v *values) bool {
	j.reset(path)
	trimmed := bytes.TrimSpace(line)
	if trimmed[0] != '{' {
		return false
	}
	// A line that is cut short is no payment, but a visitor wants the values that it does have.
	if trimmed[len(trimmed)-1] != '}' && j.visit == nil {
		return false
	}
	j.in = *bytes.NewBuffer(line)
	j.dec.Reset(&j.in, lenientOptions...)
	j.err = j.readValue(v)
	if j.err != nil {
		return false
	}
	rest := bytes.TrimLeft(line[j.dec.InputOffset():], " \t\r")
	if len(rest) > 0 {
		j.err = errMore
	}
	return j.err == nil
}

// reset forgets the last line, and prepares for an object at a path.
func (j *jsonDecoder) reset(path []byte) {
	j.err = nil
	j.scalars = j.scalars[:0]
	j.plain = true
	j.path = append(j.path[:0], path...)
	j.nested = len(path) > 0
}

// readValue reads the value at the current path, with all that it contains.
func (j *jsonDecoder) readValue(v *values) error {
	f := j.field()
	if f < fields {
		j.unset(f, v)
	}
	kind := j.dec.PeekKind()
	if kind == '{' || kind == '[' {
		return j.readMembers(kind, v)
	}
	raw, err := j.dec.ReadValue()
	if err != nil {
		return err
	}
	mayHoldFields := kind == '"' && (j.visit != nil || j.hasFieldBelow())
	if mayHoldFields && j.decodeEmbedded(raw, v) {
		return nil
	}
	if j.visit != nil {
		j.visit(Unwrapped(j.path), j.leaf(kind, raw))
	}
	switch kind {
	case '"':
		j.takeString(raw, f, v)
	case '0':
		j.takeNumber(raw, f, v)
	case 't', 'f': // no part of a payment, but a condition may test for them
		if f >= firstExtra && f < fields {
			v[f] = raw
			j.plain = false
		}
	default: // null is the same as no value
	}
	return nil
}

// takeString notes where the string that was just read lies, and stores its text if it is a field.
func (j *jsonDecoder) takeString(raw []byte, f field, v *values) {
	end := int(j.dec.InputOffset())
	j.scalars = append(j.scalars, scalar{start: end - len(raw) + 1, end: end - 1, gap: stringGap, field: f})
	if f == fields {
		return
	}
	v[f] = j.unquote(raw)
	if len(v[f]) != len(raw)-len(`""`) { // it had an escape
		j.plain = false
	}
	if wrapsFraction(j.path) {
		j.storeNumber(v[f], f, v)
		j.plain = j.plain && f >= firstExtra // the fast decoder would leave the .0 of a name
	}
}

// takeNumber is takeString for a number.
func (j *jsonDecoder) takeNumber(raw []byte, f field, v *values) {
	end := int(j.dec.InputOffset())
	j.scalars = append(j.scalars, scalar{start: end - len(raw), end: end, gap: numberGap, field: f})
	j.storeNumber(raw, f, v)
}

// storeNumber stores the text of a number if it is a field.
func (j *jsonDecoder) storeNumber(raw []byte, f field, v *values) {
	switch {
	case f == fields:
	case f < firstExtra:
		v[f] = table.WholeNumber(raw)
	case j.comma && j.wanted[f].IsAmount:
		// A JSON number always has a point, but amounts will be read with a decimal comma.
		v[f] = bytes.Replace(raw, []byte{'.'}, []byte{','}, 1)
		j.plain = false
	default:
		v[f] = raw
	}
}

// unset forgets the earlier value of a field whose key has come again.
func (j *jsonDecoder) unset(f field, v *values) {
	if v[f] == nil {
		return
	}
	v[f] = nil
	for i := range j.scalars {
		if j.scalars[i].field == f {
			j.scalars[i].field = fields
		}
	}
}

// leaf returns the text of a string or a number, and nil for any other value.
func (j *jsonDecoder) leaf(kind jsontext.Kind, raw []byte) []byte {
	switch kind {
	case '"':
		return j.unquote(raw)
	case '0':
		return raw
	default:
		return nil
	}
}

// readMembers reads an object or an array.
func (j *jsonDecoder) readMembers(open jsontext.Kind, v *values) error {
	if _, err := j.dec.ReadToken(); err != nil {
		return err
	}
	parent := len(j.path)
	for i := 0; hasMember(j.dec.PeekKind()); i++ {
		j.path = j.path[:parent]
		if j.dec.StackDepth() > 1 || j.nested {
			j.path = append(j.path, '.')
		}
		if open == '[' {
			j.path = strconv.AppendInt(j.path, int64(i), 10)
		} else {
			key, err := j.dec.ReadValue()
			if err != nil {
				return err
			}
			j.path = append(j.path, j.unquote(key)...)
		}
		if err := j.readValue(v); err != nil {
			return err
		}
	}
	j.path = j.path[:parent]
	_, err := j.dec.ReadToken()
	return err
}

// hasMember reports whether a value may come next. After an error, the kind is zero and none can.
func hasMember(next jsontext.Kind) bool { return next != '}' && next != ']' && next != 0 }

// field returns the field that the current path names, or [fields] if it names none.
func (j *jsonDecoder) field() field {
	path := j.path
	for {
		for f := range j.wanted {
			want := j.wanted[f].Name
			if len(want) == len(path) && want != "" && strings.EqualFold(want, string(path)) {
				return field(f)
			}
		}
		outer, isWrapped := cutWrapper(path)
		if !isWrapped {
			return fields
		}
		path = outer
	}
}

// unquote returns the text of a valid JSON string. Bytes that are not UTF-8 stay as
// they are, so that two names in a legacy encoding remain two.
func (j *jsonDecoder) unquote(raw []byte) []byte {
	if bytes.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	start := len(j.unquoted)
	text := raw[1 : len(raw)-1]
	for len(text) > 0 {
		// The library would replace an invalid byte, so it gets only the text before the next one.
		valid := bytes.IndexRune(text, utf8.RuneError)
		if valid < 0 {
			valid = len(text)
		}
		j.quoted = append(j.quoted[:0], '"')
		j.quoted = append(j.quoted, text[:valid]...)
		j.quoted = append(j.quoted, '"')
		// Its only error is for a lone surrogate, which it replaces.
		j.unquoted, _ = jsontext.AppendUnquote(j.unquoted, j.quoted)
		text = text[valid:]

		_, size := utf8.DecodeRune(text)
		j.unquoted = append(j.unquoted, text[:size]...)
		text = text[size:]
	}
	return j.unquoted[start:]
}

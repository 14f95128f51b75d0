package state

import (
	"encoding/json"
	"unicode/utf8"
)

// A Text is a string from the input, for a section to store. JSON has it as a string if it is UTF-8.
// Any other is an object with its bytes in base64, since JSON would replace those that are wrong.
type Text string

type rawText struct {
	Bytes []byte `json:"bytes"`
}

// MarshalJSON implements [json.Marshaler].
func (t Text) MarshalJSON() ([]byte, error) {
	if utf8.ValidString(string(t)) {
		return json.Marshal(string(t))
	}
	return json.Marshal(rawText{[]byte(t)})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (t *Text) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*string)(t))
	}
	var raw rawText
	err := json.Unmarshal(data, &raw)
	*t = Text(raw.Bytes)
	return err
}

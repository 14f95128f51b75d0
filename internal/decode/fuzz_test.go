package decode

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"paygraph/internal/decode/lines"
)

var zeroFraction = regexp.MustCompile(`\.0+$`)

// standard reads a line with encoding/json, which also takes the last of a key in any letter case.
func standard(line []byte) (v [fields]string, isObject bool) {
	var object struct {
		Time          json.RawMessage `json:"created_time"`
		Actor, Target json.RawMessage
	}
	if json.Unmarshal(line, &object) != nil || bytes.TrimSpace(line)[0] != '{' {
		return v, false
	}
	for f, raw := range []json.RawMessage{object.Time, object.Actor, object.Target} {
		isString := json.Unmarshal(raw, &v[f]) == nil
		isNumber := len(raw) > 0 && (raw[0] == '-' || raw[0]-'0' <= 9)
		if !isString && isNumber {
			v[f] = zeroFraction.ReplaceAllString(string(raw), "")
		}
	}
	return v, true
}

func FuzzTheGeneralDecoderAgreesWithEncodingJSON(f *testing.F) {
	for _, c := range jsonLines {
		f.Add([]byte(c.line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		if len(bytes.TrimSpace(line)) == 0 || bytes.ContainsAny(line, "\n$") { // a $ may begin one of Mongo's wrappers
			return
		}
		var got values
		ok := New(Defaults).json.decode(line, &got)
		want, wantOK := standard(line)
		if ok != wantOK {
			t.Fatalf("valid: got %v, want %v", ok, wantOK)
		}
		for f := range fields {
			if ok && utf8.Valid(line) && string(got[f]) != want[f] {
				t.Errorf("field %d: got %q, want %q", f, got[f], want[f])
			}
		}
	})
}

// A line that comes first meets the general decoder alone.
func FuzzTheFastDecoderAgreesWithTheGeneral(f *testing.F) {
	for _, teacher := range jsonLines[:11] {
		for _, c := range jsonLines {
			f.Add(teacher.line, c.line)
		}
	}
	f.Fuzz(func(t *testing.T, teacher, line string) {
		got, want := decodeAll(Defaults, teacher, teacher, line), decodeAll(Defaults, line)
		got = got[len(got)-len(want):]
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

// A mutation of a whole line seldom keeps its shape. This changes only what is in the gaps.
func FuzzTheGapsOfAShape(f *testing.F) {
	f.Add("Ana", "17", `a \"b\" \u00e9`, "-0.5", "1459999999")
	f.Add("Ana", "17", "", "0", "1459999999.0")
	f.Add("Ana", "17", "", "0", "14599999990")
	f.Add(`A", "actor": "B`, "017", `\u00g9`, "1e5", `1459999999"`)
	f.Add(strings.Repeat("é", 20)+"\x1f", "1.0", `\`, "-", "")
	f.Fuzz(func(t *testing.T, actor, target, note, amount, time string) {
		line := func(actor, target, note, amount, time string) string {
			return `{"created_time":` + time + `,"actor":"` + actor + `","target":` + target +
				`,"note":"` + note + `","amount":` + amount + `}`
		}
		for _, quote := range []string{"", `"`} {
			teacher := line("a", "1", "n", "2", quote+"1459999999"+quote)
			text := line(actor, target, note, amount, quote+time+quote)
			got := decodeAll(Defaults, teacher, teacher, text)[2:]
			want := decodeAll(Defaults, text)
			if !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	})
}

// A table gives the same whether its lines come together, or each to a new decoder.
func FuzzTable(f *testing.F) {
	f.Add("Title\n\nactor;target;created_time\nAna;Bo;" + when + "\n\"Ana;Bo\n;;\n{\"a\":1}")
	f.Fuzz(func(t *testing.T, text string) {
		var got []string
		var header Header
		for line := range strings.Lines(text + "\n") {
			var one []string
			one, header = describe(New(csvOptions()), lines.Chunk{Text: []byte(line), First: 1}, header)
			got = append(got, one...)
		}
		if want := decodeAll(csvOptions(), text); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func FuzzAPrefixChangesNothing(f *testing.F) {
	for _, c := range jsonLines {
		f.Add("Apr  7 03:33:19 host app[12]: {main} ", c.line)
	}
	f.Fuzz(func(t *testing.T, prefix, line string) {
		o := Defaults
		o.SkipPrefix = true
		alone := decodeAll(o, prefix+line)
		if got := decodeAll(o, "a | "+canonical, "b | "+canonical, prefix+line)[2:]; !slices.Equal(got, alone) {
			t.Errorf("the fast decoder gives %q, and the general %q", got, alone)
		}
		bare := decodeAll(Defaults, line)
		isPlainPrefix := !strings.ContainsAny(prefix, "\"\n")
		isPayment := strings.HasPrefix(line, `{"`) && bare[0] == anaBo
		if isPlainPrefix && isPayment && alone[0] != anaBo {
			t.Errorf("got %q", alone)
		}
	})
}

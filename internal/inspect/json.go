package inspect

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"paygraph/internal/decode"
	"paygraph/internal/decode/documents"
	"paygraph/internal/decode/lines"
)

// surveyJSON finds how JSON is laid out, where its records are, and their fields.
func (r *Report) surveyJSON(s *sample, text []byte) {
	o := &r.Proposal.Decode
	form, _ := documents.FormOf(append(text[:len(text):len(text)], '\n'))
	if some := spreadOut(filledLines(text)); form != documents.Spread && !o.SkipPrefix && o.Records == "" && 3*count(some, hasPrefix) > len(some) {
		o.SkipPrefix = true
		r.guess("a log's prefix comes before each object")
	}
	r.collectPaths(s)
	if path := r.listOfPayments(); path != "" && o.Records == "" && !o.SkipPrefix {
		o.Records = path
		r.guess("the payments are the list at %s, in each page", path)
		r.collectPaths(s)
	}
	switch {
	case o.Records != "":
		r.Form = "pages of JSON"
	case o.SkipPrefix:
		r.Form = "a log with an object of JSON on each line"
	case form == documents.Spread:
		r.Form = "JSON, as an array or pretty-printed"
	default:
		r.Form = "JSON Lines"
	}
}

var prefixed = regexp.MustCompile(`^[^{"].*\{ *"[^"]*" *:.*\}\s*$`)

// hasPrefix reports whether a line is some text, and then an object.
func hasPrefix(line []byte) bool { return len(line) < lines.ReadSize && prefixed.Match(line) }

func count[T any](all []T, counts func(T) bool) (n int) {
	for _, one := range all {
		if counts(one) {
			n++
		}
	}
	return n
}

// collectPaths makes a field of each path in the records of the sample.
func (r *Report) collectPaths(s *sample) {
	o := r.Proposal.Decode
	var records [][]byte
	carry := chunks(s.head, o, decode.Carry{}, s.whole, func(c decode.Chunk) { records = append(records, filledLines(c.Text)...) })
	if len(records) == 0 { // one is larger than the sample, and its start must do
		records = filledLines(decode.NewCutter("", o, carry).Last().Text)
	}
	r.Records, r.Fields = len(records), nil
	records = spreadOut(records)

	decoder, numbers := decode.New(o), map[string]int{}
	for i, record := range records {
		decoder.Leaves(record, func(path, value []byte) {
			n, known := numbers[string(path)]
			if !known && len(numbers) == mostFields || laterInList.Match(path) {
				return
			}
			if !known {
				n, numbers[string(path)] = len(r.Fields), len(r.Fields)
				r.Fields = append(r.Fields, Field{string(path), string(path), make([]string, len(records))})
			}
			r.Fields[n].Values[i] = string(bytes.TrimSpace(value))
		})
	}
}

// laterInList matches the paths into any element of a list but the first, which stands for them all.
var laterInList = regexp.MustCompile(`\.[1-9]\d*(\.|$)`)

// listOfPayments returns the path of a list whose first element has a time, an actor and a target, if there is one.
func (r *Report) listOfPayments() string {
	var lists []string
	for _, f := range r.Fields {
		if list, _, ok := strings.Cut(f.Name, ".0."); ok && !slices.Contains(lists, list) {
			lists = append(lists, list)
		}
	}
	for _, list := range lists {
		var inside []Field
		for _, f := range r.Fields {
			if label, ok := strings.CutPrefix(f.Name, list+".0."); ok {
				inside = append(inside, Field{f.Name, label, f.Values})
			}
		}
		has := func(role role) bool { return byName(inside, role) != nil }
		outside := slices.DeleteFunc(slices.Clone(r.Fields), func(f Field) bool { return strings.Contains(f.Name, ".0.") })
		dated := slices.ContainsFunc(inside, holdsTimes)
		if has(actorRole) && has(targetRole) && (dated || has(timeRole)) || len(inside) >= 3 && dated && byName(outside, actorRole) == nil {
			return list
		}
	}
	return ""
}

package inspect

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"paygraph/internal/decode"
	"paygraph/internal/decode/documents"
	"paygraph/internal/decode/lines"
	"paygraph/internal/text"
)

// surveyJSON finds how JSON is laid out, where its records are, and their fields.
func (r *Report) surveyJSON(s *sample, text []byte) {
	o := &r.Proposal.Decode
	spread := isSpread(text)
	if !spread && !o.SkipPrefix && o.Records == "" && looksLikeLog(text) {
		o.SkipPrefix = true
		r.guess("a log's prefix comes before each object")
	}
	r.collectPaths(s)
	if o.Records == "" && !o.SkipPrefix {
		r.chooseRecords(s)
	}
	if r.fieldNamed("columns.0") != nil && cmp.Or(r.fieldNamed("data.0.0"), r.fieldNamed("index.0")) != nil {
		r.Problem = decode.SplitTable
	}
	switch {
	case o.Records != "":
		r.Form = "pages of JSON"
	case o.SkipPrefix:
		r.Form = "a log with an object of JSON on each line"
	case spread:
		r.Form = "JSON, as an array or pretty-printed"
	default:
		r.Form = "JSON Lines"
	}
}

// isSpread reports whether a text is JSON that is not one record to a line.
func isSpread(text []byte) bool {
	form, _ := documents.FormOf(append(slices.Clip(text), '\n'), true)
	return form == documents.Spread
}

// looksLikeLog reports whether more than a third of a text's lines have a prefix before an object.
func looksLikeLog(text []byte) bool {
	some := evenSample(filledLines(text))
	return 3*count(some, hasLogPrefix) > len(some)
}

var prefixed = regexp.MustCompile(`^[^{"].*\{ *"[^"]*" *:.*\}\s*$`)

// hasLogPrefix reports whether a line is some text, and then an object.
func hasLogPrefix(line []byte) bool { return len(line) < lines.ReadSize && prefixed.Match(line) }

// records returns the records in the head of a sample.
func (s *sample) records(o decode.Options) (records [][]byte) {
	carry := chunks(s.head, o, decode.Carry{}, s.whole, func(c decode.Chunk) {
		records = append(records, filledLines(c.Text)...)
	})
	if len(records) == 0 { // the first record is larger than the sample, so only its start can be looked at
		return filledLines(decode.NewCutter("", o, carry).Last().Text)
	}
	return records
}

// collectPaths makes a field of each path in the records of the sample, if a flag can name it.
func (r *Report) collectPaths(s *sample) {
	o := r.Proposal.Decode
	records := s.records(o)
	r.Records = len(records)
	r.Fields = nil
	r.hasEmptyKey = false
	records = evenSample(records)

	decoder := decode.New(o)
	indexOf := map[string]int{} // in r.Fields, by path
	for i, record := range records {
		decoder.Leaves(record, func(path, value []byte) {
			if len(path) == 0 { // an empty flag means that the field is not chosen
				r.hasEmptyKey = true
				return
			}
			name := firstElements(string(path))
			n, known := indexOf[name]
			if name != string(path) {
				if known {
					r.Fields[n].later++
				}
				return
			}
			if !known {
				if len(r.Fields) == mostFields {
					return
				}
				n = len(r.Fields)
				indexOf[name] = n
				r.Fields = append(r.Fields, Field{Name: name, Label: name, Values: make([]string, len(records))})
			}
			r.Fields[n].Values[i] = string(bytes.TrimSpace(value))
		})
	}
}

// firstElements returns a path with 0 for each number in it. The first element of a list stands for them all.
func firstElements(path string) string {
	steps := strings.Split(path, ".")
	for i, step := range steps {
		if step != "" && strings.Trim(step, "0123456789") == "" {
			steps[i] = "0"
		}
	}
	return strings.Join(steps, ".")
}

// chooseRecords goes into the list of payments in each record, for as long as there is one.
func (r *Report) chooseRecords(s *sample) {
	const deepest = 4
	o := &r.Proposal.Decode
	for range deepest {
		list := r.listOfPayments()
		if list == "" {
			break
		}
		o.Records = strings.TrimPrefix(o.Records+"."+list, ".")
		r.collectPaths(s)
	}
	if o.Records != "" {
		r.guess("the payments are the list at %s, in each page", o.Records)
	}
}

// checkLists points out the payments that a path to the first element of a list leaves out.
func (r *Report) checkLists() {
	o := &r.Proposal.Decode
	party := r.fieldNamed(o.Target)
	if party.later == 0 {
		party = r.fieldNamed(o.Actor)
	}
	switch {
	case party.later == 0:
	case r.fieldNamed(o.Time).later > 0:
		r.Problem = "its payments go by number, as pandas writes them with orient=columns or index; " +
			"each must be an object of its own, as with orient=records"
	default:
		r.ask("Is each element of the list at %s a payment? The command reads only the first, and leaves out %s more "+
			"in the sample. To read them all, give each element the fields of its record, as jq can.",
			party.describe(), text.Number(party.later))
	}
}

// firstInList is what a path has where it goes into the first element of a list.
const firstInList = ".0."

// listOfPayments returns the path of a list whose first element has a time, an actor and a target, if there is one.
func (r *Report) listOfPayments() string {
	var tried []string
	for _, f := range r.Fields {
		list, _, inList := strings.Cut(f.Name, firstInList)
		if !inList || list == "" || slices.Contains(tried, list) {
			continue
		}
		if r.listsPayments(list) {
			return list
		}
		tried = append(tried, list)
	}
	return ""
}

// listsPayments reports whether the first element of a list looks like a payment. It does if its fields have
// the names of a payment's. It also does if it has a time and two more fields, and no actor is outside the lists.
func (r *Report) listsPayments(list string) bool {
	var inside []Field
	for _, f := range r.Fields {
		if label, ok := strings.CutPrefix(f.Name, list+firstInList); ok {
			inside = append(inside, Field{Name: f.Name, Label: label, Values: f.Values})
		}
	}
	has := func(role role) bool { return byName(inside, role) != nil }
	dated := slices.ContainsFunc(inside, holdsTimes)
	if has(actorRole) && has(targetRole) && (dated || has(timeRole)) {
		return true
	}
	outside := where(r.Fields, func(f Field) bool { return !strings.Contains(f.Name, firstInList) })
	return dated && len(inside) >= 3 && byName(outside, actorRole) == nil
}

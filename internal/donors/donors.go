// Package donors reports on repeat donors in the US Federal Election Commission's individual contributions.
package donors

import (
	"strconv"
	"strings"

	"paygraph/internal/input"
	"paygraph/internal/tally"
	"paygraph/internal/text"
)

// A Report takes records in order, and gives a line for each that is from a repeat donor.
type Report struct {
	Records, Repeats int64 // those that counted, and those of them that gave a line
	Skipped          tally.Tally

	percentile   int
	positiveOnly bool
	firstYear    map[string]uint16 // by zip and name
	groups       map[string]*group // by zip, year and recipient
	key          []byte
}

// A group is the repeat gifts to one recipient, from one zip, in one year.
type group struct {
	prefix string // of its output lines
	total  cents
	gifts  percentile
}

// New returns an empty report. The percentile is from 1 to 100.
func New(percentile int, positiveOnly bool) *Report {
	return &Report{percentile: percentile, positiveOnly: positiveOnly, firstYear: map[string]uint16{}, groups: map[string]*group{}}
}

// Add takes one record, and appends its output line to out if it has one.
func (r *Report) Add(out []byte, line input.Line) []byte {
	gift, reason := parse(line)
	if reason == "" && r.positiveOnly && gift.amount <= 0 {
		reason = "not positive"
	}
	if reason != "" {
		r.Skipped.Add(reason, line.Number, func() string { return example(reason, line) })
		return out
	}
	if !r.isRepeat(&gift) {
		r.Records++
		return out
	}

	g := r.group(&gift)
	if total := g.total + gift.amount; max(total, -total) > maxTotal {
		r.Skipped.Add("total too large", line.Number, nil)
		return out
	}
	r.Records++
	r.Repeats++
	g.total += gift.amount
	ranked := g.gifts.add(gift.amount, r.percentile)
	out = strconv.AppendInt(append(out, g.prefix...), ranked.dollars(), 10)
	out = g.total.append(append(out, '|'))
	return append(strconv.AppendInt(append(out, '|'), int64(g.gifts.count()), 10), '\n')
}

// isRepeat notes a gift, and reports whether an earlier line from its donor has an earlier year.
func (r *Report) isRepeat(g *gift) bool {
	r.key = append(append(r.key[:0], g.zip...), g.name...)
	first, known := r.firstYear[string(r.key)]
	if !known || g.year < first {
		r.firstYear[string(r.key)] = g.year
	}
	return known && first < g.year
}

func (r *Report) group(g *gift) *group {
	r.key = append(append(append(r.key[:0], g.zip...), g.yearText...), g.recipient...)
	found := r.groups[string(r.key)]
	if found == nil {
		found = &group{prefix: asText(string(g.recipient)) + "|" + string(g.zip) + "|" + string(g.yearText) + "|"}
		r.groups[string(r.key)] = found
	}
	return found
}

// asText keeps a recipient from acting on a terminal, or from being a formula in a spreadsheet.
func asText(recipient string) string {
	if strings.ContainsAny(recipient[:1], `=+-@"`) {
		recipient = "'" + recipient
	}
	return text.Printable(recipient)
}

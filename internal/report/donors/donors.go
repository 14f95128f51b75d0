// Package donors reports on repeat donors in the US Federal Election Commission's individual contributions.
package donors

import (
	"sync"

	"paygraph/internal/report"
	"paygraph/internal/text"
	"paygraph/internal/text/tally"
)

// A Report takes records in order, and gives a line for each that is from a repeat donor.
// It parses one batch of records while another goroutine enters the previous batch in the books.
type Report struct {
	Records, Repeats int64 // those that counted, and those of them that gave a line
	Skipped          tally.Tally

	positiveOnly bool
	recipients   map[string]*recipient
	filling      *batch

	books    books
	entering *batch
	entered  sync.WaitGroup
}

type recipient struct {
	id   uint32
	text string // as it is written
}

const batchSize = 4096

// New returns an empty report.
func New(percentile Percentile, positiveOnly bool) *Report {
	return &Report{
		positiveOnly: positiveOnly,
		recipients:   map[string]*recipient{},
		filling:      new(batch),
		entering:     new(batch),
		books:        books{percentile: percentile, firstYears: firstYears{longer: map[string]uint16{}}},
	}
}

// Add takes one record. Now and then it appends the output lines of earlier ones to out.
func (r *Report) Add(out []byte, line *report.Line) []byte {
	gift, reason := parse(line)
	if reason == "" && r.positiveOnly && gift.amount <= 0 {
		reason = "not positive"
	}
	if reason != "" {
		line.Skip(&r.Skipped, reason, func() string { return example(reason, line) })
		return out
	}
	r.filling.add(&gift, r.recipient(gift.recipient), line)
	if len(r.filling.entries) < batchSize {
		return out
	}
	return r.handOver(out)
}

// Flush appends the output lines that are left, and completes the counts.
func (r *Report) Flush(out []byte) []byte {
	out = r.handOver(out)  // starts on the last batch
	return r.handOver(out) // waits for it
}

// handOver waits for the batch that is being entered, and appends its lines to out.
// Then it starts to enter the batch that was being filled.
func (r *Report) handOver(out []byte) []byte {
	r.entered.Wait()
	done, next := r.entering, r.filling
	for _, line := range done.tooLarge {
		line.Skip(&r.Skipped, "total too large", nil)
	}
	r.Records += int64(len(done.entries) - len(done.tooLarge))
	r.Repeats += done.repeats
	out = append(out, done.out...)
	*done = batch{entries: done.entries[:0], donors: done.donors[:0], out: done.out[:0]}
	r.filling, r.entering = done, next
	if len(next.entries) > 0 {
		r.entered.Go(func() { r.books.enter(next) })
	}
	return out
}

func (r *Report) recipient(name []byte) *recipient {
	found := r.recipients[string(name)]
	if found == nil {
		found = &recipient{id: uint32(len(r.recipients)), text: text.Cell(string(name))}
		r.recipients[string(name)] = found
	}
	return found
}

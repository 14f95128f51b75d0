package account

import (
	"unicode/utf8"

	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/batch"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

const (
	listed     = 100 // lines in each list
	listedText = 300 // characters of an invalid line
)

// lists are the last lines that were left out of the graph.
type lists struct {
	ignored analysis.Newest[query.IgnoredPayment]
	invalid analysis.Newest[query.InvalidLine]
	lost    bool // they were just restored from a run that kept none
}

// A rejectedRow is an ignored or invalid row, and the clock when it was read.
type rejectedRow struct {
	row   int
	clock engine.Time
}

// add lists some rows of a batch. Those that later ones would push out again cost nothing.
func (l *lists) add(b *batch.Batch, rejected []rejectedRow) {
	var invalid, ignored int // that are still to come
	for _, r := range rejected {
		if b.Outcomes[r.row] == batch.Invalid {
			invalid++
		} else {
			ignored++
		}
	}
	for _, r := range rejected {
		if b.Outcomes[r.row] == batch.Invalid {
			if invalid <= listed {
				l.invalid.Add(invalidLine(b, r), listed)
			}
			invalid--
		} else {
			if ignored <= listed {
				l.ignored.Add(ignoredPayment(b, r), listed)
			}
			ignored--
		}
	}
}

func invalidLine(b *batch.Batch, r rejectedRow) query.InvalidLine {
	written := b.Written(r.row)
	start := string(written[:min(len(written), utf8.UTFMax*listedText+1)])
	line := query.InvalidLine{
		Line:   b.Line(r.row),
		Place:  b.Place(r.row).String(),
		Reason: string(b.Fault(r.row).Reason),
		Text:   text.Clip(start, listedText),
	}
	if r.clock != batch.NoTime {
		line.Clock = r.clock
	}
	return line
}

func ignoredPayment(b *batch.Batch, r rejectedRow) query.IgnoredPayment {
	ignored := engine.Ignored{Outcome: engine.Outcome(b.Outcomes[r.row])}
	if r.clock != batch.NoTime {
		ignored.Clock = r.clock
	}
	ignored.Payment = engine.Payment{
		Time:   b.Times[r.row],
		Actor:  query.ShortName(string(b.Actor(r.row))),
		Target: query.ShortName(string(b.Target(r.row))),
		Line:   b.Line(r.row),
	}
	return query.IgnoredPayment{Ignored: ignored, Place: b.Place(r.row).String()}
}

package inspect

import (
	"math"
	"slices"
	"time"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/decode"
	"paygraph/internal/stage"
	"paygraph/internal/stage/condition"
	"paygraph/internal/text"
	"paygraph/internal/text/tally"
)

// A Trial is what came of decoding the sample under the proposal.
type Trial struct {
	Payments    int
	Invalid     tally.Tally
	First, Last engine.Time // the oldest and the newest time
	Spanned     bool        // they are of the whole file, or of both its ends
	Order       Order
	InWindow    int // how many payments the proposed window usually holds
}

// try decodes the sample as a run would, and proposes the window and whether to sort.
func (r *Report) try(s *sample) {
	o := r.Proposal.Decode
	tests, err := r.Proposal.Conditions.Compile(condition.Reading{Decode: o, Names: r.Proposal.Names})
	if err == nil {
		o.Tested = tests.Fields()
		err = o.Validate()
	}
	if err != nil {
		r.Problem = err.Error()
		return
	}
	reader := sampleReader{
		options: o,
		names:   stage.Names{Folding: r.Proposal.Names},
		where:   stage.Where{Set: tests.Where},
	}
	head, carry := reader.times(s.head, decode.Carry{}, s.whole)
	t := &r.Trial
	t.Payments = len(head)
	t.Invalid = reader.invalid
	if t.Payments == 0 {
		r.Problem = "no record is a valid payment with these fields"
		if len(t.Invalid) > 0 {
			r.Problem += "; the commonest reason is " + t.Invalid.Ranked()[0].String()
		}
		return
	}
	if !tests.Where.IsEmpty() {
		r.guess("--where keeps %s of the sample's %s", text.Number(reader.kept), text.Count(t.Payments, "payment"))
	}
	reader.invalid = nil // so that the tail adds nothing to t.Invalid
	sameForm := decode.Carry{Ending: carry.Ending, Header: carry.Header, Form: carry.Form}
	tail, _ := reader.times(s.tail, sameForm, true)
	all := slices.Concat(head, tail)
	t.First = slices.Min(all)
	t.Last = slices.Max(all)
	t.Spanned = s.whole || len(tail) > 0
	r.chooseWindowAndSort(head, all)
}

// chooseWindowAndSort goes by the times in the head of a sample, and by all of its times.
func (r *Report) chooseWindowAndSort(head, all []engine.Time) {
	t := &r.Trial
	rules := &r.Proposal.Rules
	sorted := slices.Sorted(slices.Values(head))
	if rules.Window == 0 {
		rules.Window = suitableWindow(sorted, usualSpan(all))
	}
	t.InWindow = usuallyHeld(sorted, rules.Lifetime())
	t.Order = orderOf(withoutWrongDates(all, *rules), rules.Lifetime())
	r.Proposal.Sort = r.Proposal.Sort || t.Order == NewestFirst || t.Order == Unordered
}

// A sampleReader takes a sample through the decoder and the stages that may reject a line.
type sampleReader struct {
	options decode.Options
	names   stage.Names
	where   stage.Where

	invalid tally.Tally
	kept    int // payments that meet the conditions
}

// times returns the time of each payment in some bytes, also of those that are filtered: a condition on the time may
// well leave nothing of a sample.
func (r *sampleReader) times(raw []byte, from decode.Carry, toTheEnd bool) (all []engine.Time, _ decode.Carry) {
	decoder := decode.New(r.options)
	soFar := batch.NoInputTimes
	carry := chunks(raw, r.options, from, toTheEnd, func(c decode.Chunk) {
		var b batch.Batch
		decoder.Decode(c, &b)
		b.Before = soFar
		stage.RepeatedHour{Unordered: true}.Apply(&b)
		r.names.Apply(&b)
		soFar = soFar.After(b.All())
		for row, outcome := range b.Outcomes {
			if outcome == batch.Pending {
				all = append(all, b.Times[row])
			}
		}
		r.where.Apply(&b)
		for _, outcome := range b.Outcomes {
			if outcome == batch.Pending {
				r.kept++
			}
		}
		for _, fault := range b.Faults {
			if fault.Reason == decode.NoHeader && r.options.Format == decode.XLSX {
				continue // a run knows its header, and so takes the rows above for titles
			}
			r.invalid.Add(string(fault.Reason), b.Places.Of(fault.Row).At, func() string { return b.Detail(fault.Row) })
		}
	})
	return all, carry
}

const day = 24 * time.Hour

var windows = []time.Duration{
	time.Minute, 10 * time.Minute, time.Hour, 6 * time.Hour, day, 7 * day, 30 * day, 90 * day, 365 * day,
}

// suitableWindow returns the shortest round window that usually holds enough payments for a median to mean something,
// and several of the steps in which the times come. It stops short of one that would hold the whole span.
func suitableWindow(sorted []engine.Time, span engine.Time) time.Duration {
	const enoughPayments, enoughSteps = 200, 3
	step := engine.Time(math.MaxInt32)
	for i, t := range sorted[1:] {
		if t > sorted[i] {
			step = min(step, t-sorted[i])
		}
	}
	for i, window := range windows[:len(windows)-1] {
		seconds := engine.Time(window / time.Second)
		isEnough := usuallyHeld(sorted, seconds) >= enoughPayments && seconds >= enoughSteps*step
		nextHoldsAll := engine.Time(windows[i+1]/time.Second) > span
		if isEnough || nextHoldsAll {
			return window
		}
	}
	return windows[len(windows)-1]
}

// usualSpan returns the span of some times, without the few at its ends if those are as far off as a wrong date.
func usualSpan(all []engine.Time) engine.Time {
	sorted := slices.Sorted(slices.Values(all))
	last := len(sorted) - 1
	outliers := (len(sorted) + 95) / 100 // at each end: one in a hundred, and none of fewer than five times
	whole := sorted[last] - sorted[0]
	inner := sorted[last-outliers] - sorted[outliers]
	if whole > 100*inner && inner > 0 {
		return inner
	}
	return whole
}

// usuallyHeld returns the median, over the payments, of how many a window holds after each.
func usuallyHeld(sorted []engine.Time, lifetime engine.Time) int {
	held := make([]int, len(sorted))
	oldest := 0
	for i, t := range sorted {
		for t-sorted[oldest] >= lifetime {
			oldest++
		}
		held[i] = i + 1 - oldest
	}
	slices.Sort(held)
	return held[len(held)/2]
}

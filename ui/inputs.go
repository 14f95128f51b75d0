package ui

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

var inputsPanel = &panel{
	digit:  "8",
	weight: 1,
	list:   inputs,
	only:   func(run *query.Status) bool { return len(run.Inputs) > 0 },
	hint:   "inputs",
}

// inputs lists the files and partitions that are merged, as they are now. Those that need a look come first.
func inputs(s *scene) content {
	all := slices.Clone(s.live.Status.Inputs)
	c := content{title: "Inputs", notes: []string{text.Number(len(all))}, empty: "there is only " + s.live.Status.Name}
	if len(all) == 0 {
		c.notes = nil
	}
	slices.SortStableFunc(all, func(a, b query.Input) int {
		return cmp.Compare(looksOf(a).urgency, looksOf(b).urgency)
	})
	c.columns = []column{
		{},                                      // sign
		{ink: plain, elastic: 10, cut: cutName}, // name
		{yields: 3},                             // state, which the sign also gives
		{ink: plain, right: true, yields: 2},    // lag
		{ink: faint, right: true, yields: 1},    // lines
	}
	for _, in := range all {
		look := looksOf(in)
		cells := []string{look.sign, shortPath(in.Name), look.words, s.lagOf(in), text.Count(in.Lines, "line")}
		c.rows = append(c.rows, row{cells: cells, names: cells[1], sign: look.ink, key: in.Name})
	}
	return c
}

type inputLooks struct {
	urgency     int
	sign, words string
	ink         ink
}

func looksOf(in query.Input) inputLooks {
	switch {
	case in.State == query.InputUnreachable:
		return inputLooks{0, "✗", "unreachable", bad}
	case in.Holding:
		return inputLooks{1, "‖", "holds back", wary}
	case in.State == query.InputMissing:
		return inputLooks{2, "○", "missing", wary}
	case in.State == query.InputPassedOver:
		return inputLooks{3, "○", "passed over", wary}
	case in.State == query.InputEnded:
		return inputLooks{5, "■", "ended", faint}
	}
	return inputLooks{4, "●", string(in.State), good}
}

// shortPath keeps the last folder, which is often the host.
func shortPath(path string) string {
	return filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))
}

// lagOf says how much of an input is unread, or else how far its last payment is behind the clock.
func (s *scene) lagOf(in query.Input) string {
	const fewLines = 4 << 10
	switch behind := s.live.Moment.Clock - in.Clock; {
	case in.Held > 0 && in.Held == in.Lag:
		return text.Number(in.Held) + " in a transaction"
	case in.Lag > 0:
		return text.Number(in.Lag) + " unread"
	case in.Behind > fewLines:
		return humanize.IBytes(uint64(in.Behind)) + " unread"
	case in.Clock != 0 && behind > 0:
		return text.Seconds(behind) + " behind"
	}
	return ""
}

// holders names the inputs that hold the merge back.
func holders(feed *query.Status) string {
	names := feed.Holders()
	if len(names) > 2 {
		return text.Count(len(names), "input")
	}
	for i, name := range names {
		names[i] = clean(text.Clip(shortPath(name), 30))
	}
	return strings.Join(names, ", ")
}

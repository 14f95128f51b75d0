package ui

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// header returns the lines above the panels. The median is in them at any size.
func (s *scene) header(width, height int) []string {
	room := width - 2
	lines := []string{s.statusLine(room), s.figuresLine(room)}
	if height == 1 {
		lines = []string{joinFit(room, "  ", part{0, s.median()}, part{1, s.state()[0]})}
	}
	if height >= 16 {
		lines = append(lines, s.countsLine(room))
	}
	var banners []string
	for _, b := range s.banners() {
		banners = append(banners, b.lines(room, height >= 20)...)
	}
	// Banners get a fifth of the height, but at least one line if there is a third.
	bannerRoom := height / 5
	if height >= 3 {
		bannerRoom = max(bannerRoom, 1)
	}
	lines = append(lines, banners[:min(len(banners), bannerRoom)]...)
	for i, line := range lines {
		lines[i] = fit(" "+line, width)
	}
	return lines
}

// clock returns the clock, without its date on a narrow screen, or "" before the first payment.
func (s *scene) clock(width int) string {
	switch {
	case s.Users == 0:
		return ""
	case width < 78:
		return s.Clock.UTC().Format("15:04:05Z")
	}
	return faint("clock ") + s.Clock.UTC().Format("2006-01-02 15:04:05Z")
}

// statusLine has the feed's name and state on the left, and the clock on the right.
func (s *scene) statusLine(width int) string {
	clock := s.clock(width)
	state := s.state()
	if width-ansi.StringWidth(clock)-2 < ansi.StringWidth(state[0]) {
		clock = ""
	}
	room := width - ansi.StringWidth(clock) - min(2, len(clock))
	var facts []part
	for rank, fact := range state {
		facts = append(facts, part{rank, fact})
	}
	name := ansi.Truncate(clean(shortName(s.live.Status)), 40, "…")
	left := joinFit(room, "  ",
		part{2, bold("paygraph")},
		part{1, name},
		part{0, joinFit(room, faint(" · "), facts...)})
	return fit(left, width-ansi.StringWidth(clock)) + clock
}

// shortName returns the name of a feed without a file's folder or a topic's brokers.
// For a list of inputs it returns their number.
func shortName(feed *query.Status) string {
	if len(feed.Inputs) > 1 && strings.ContainsAny(feed.Name, " ") {
		return text.Count(len(feed.Inputs), "input")
	}
	return filepath.Base(feed.Name)
}

func (s *scene) median() string {
	if s.Users == 0 {
		return "median " + bold("-")
	}
	return "median " + bold(s.Median.String())
}

func (s *scene) figuresLine(width int) string {
	if s.Users == 0 {
		return s.median()
	}
	figure := func(name string, n int) string { return faint(name+" ") + text.Number(n) }
	median := s.median()
	if len(s.Moves) > 0 && s.Moves[0].At == s.Since {
		sign, colour := direction(s.Moves[0].To > s.Moves[0].From)
		median += " " + colour(sign)
	}
	var since, p90, maxDegree string
	if s.lost == nil {
		since = faint(" since ") + s.stamp(s.Since) + faint(s.OrBefore())
		p90 = figure("p90", s.P90)
		maxDegree = figure("max", s.MaxDegree)
	}
	return joinFit(width, spaces(2+width/100*2),
		part{0, firstFit(width, median+since, median, s.Median.String())},
		part{5, p90},
		part{4, maxDegree},
		part{1, figure("users", s.Users)},
		part{2, figure("edges", s.Edges)},
		part{3, s.rate(width >= 112)},
		part{1, faint("window ") + query.WindowName(s.Rules.Window)})
}

func direction(up bool) (sign string, colour ink) {
	if up {
		return "▲", good
	}
	return "▼", marked
}

// rate returns "" while every line is invalid: the clock then stands, and its last rate is no longer true.
func (s *scene) rate(inFull bool) string {
	if s.live.Status.AllInvalid() && s.Lines() == s.live.Moment.Lines() {
		return ""
	}
	figure, unit := query.PerUnit(s.series.RateAt(s.Clock))
	if inFull {
		return figure + faint(" payments/"+unit)
	}
	return figure + faint("/"+unit)
}

// countsLine accounts for every line that was read.
func (s *scene) countsLine(width int) string {
	if s.lost != nil {
		return ""
	}
	total := text.Count(s.Lines(), "line")
	applied := s.NewEdges + s.Repeats
	return faint(firstFit(width,
		total+" = "+strings.Join(s.Outcomes(), " + "),
		fmt.Sprintf("%s = %s applied + %s not", total, text.Number(applied), text.Number(s.Lines()-applied)),
		total))
}

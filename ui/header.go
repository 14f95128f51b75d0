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
	banners := s.banners(room, height >= 20)
	lines = append(lines, banners[:min(len(banners), max(0, min(height-2, 1), height/5))]...)
	for i, line := range lines {
		lines[i] = fit(" "+line, width)
	}
	return lines
}

func (s *scene) statusLine(width int) string {
	clock := ""
	if s.Users > 0 {
		t := s.Clock.UTC()
		clock = faint("clock ") + t.Format("2006-01-02 15:04:05Z")
		if width < 78 {
			clock = t.Format("15:04:05Z")
		}
	}
	state := s.state()
	if width-ansi.StringWidth(clock)-2 < ansi.StringWidth(state[0]) {
		clock = ""
	}
	room := width - ansi.StringWidth(clock) - min(2, len(clock))
	facts := []part{{0, state[0]}}
	for i, fact := range state[1:] {
		facts = append(facts, part{i + 1, fact})
	}
	name := ansi.Truncate(clean(shortName(s.live.Status)), 40, "…")
	left := joinFit(room, "  ", part{2, bold("paygraph")}, part{1, name}, part{0, joinFit(room, faint(" · "), facts...)})
	return fit(left, width-ansi.StringWidth(clock)) + clock
}

// shortName leaves out a file's folder and a topic's brokers, and counts a list.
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
	median, since, p90, most := s.median(), "", "", ""
	if len(s.Moves) > 0 && s.Moves[0].At == s.Since {
		sign, colour := direction(s.Moves[0].To > s.Moves[0].From)
		median += " " + colour(sign)
	}
	if s.lost == nil {
		since, p90, most = faint(" since ")+s.stamp(s.Since)+faint(s.OrBefore()), figure("p90", s.P90), figure("max", s.MaxDegree)
	}
	return joinFit(width, spaces(2+width/100*2),
		part{0, firstFit(width, median+since, median, s.Median.String())},
		part{5, p90}, part{4, most}, part{1, figure("users", s.Users)}, part{2, figure("edges", s.Edges)},
		part{3, s.rate(width >= 112)}, part{1, faint("window ") + text.Duration(s.Rules.Window)})
}

func direction(up bool) (sign string, colour ink) {
	if up {
		return "▲", good
	}
	return "▼", marked
}

func (s *scene) rate(inFull bool) string {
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
	total, applied := text.Count(s.Lines(), "line"), s.NewEdges+s.Repeats
	return faint(firstFit(width,
		total+" = "+strings.Join(s.Outcomes(), " + "),
		fmt.Sprintf("%s = %s applied + %s not", total, text.Number(applied), text.Number(s.Lines()-applied)),
		total))
}

// banners are what the user must not miss, the most pressing first. Each may take two lines if wrapped is set.
func (s *scene) banners(width int, wrapped bool) (lines []string) {
	add := func(badge, message string) {
		room := width - ansi.StringWidth(badge) - 1
		parts := []string{clean(message)}
		if wrapped {
			parts = wrap(parts[0], room)
		}
		lines = append(lines, badge+" "+parts[0])
		if len(parts) > 1 {
			lines = append(lines, spaces(width-room)+strings.Join(parts[1:], " "))
		}
	}
	if why := s.live.Status.CutOff; why != "" {
		add(alarm(" CUT OFF "), why+"; this is what was last heard, and attach tries on")
	}
	if s.lost != nil {
		add(reversed(" KEPT "), "only these figures were kept: "+s.lost.Error())
	}
	alert := " ALERT "
	if s.paused {
		alert += "NOW "
	}
	for _, a := range s.live.Status.Alerts {
		add(alarm(alert), fmt.Sprintf("%s, since %s; %s", a.Rule, s.stamp(a.Since), a.Account))
	}
	if warning := s.Warning(s.Rules); warning != "" {
		add(alarm(" TIMES "), warning)
	}
	if feed := s.live.Status; feed.Unreachable != "" {
		add(alarm(" "+strings.ToUpper(feed.Server)+" "), feed.Unreachable)
	}
	if losses := s.live.Status.Losses; losses > 0 {
		add(reversed(" LOSS "), "lines may have been lost, "+text.Count(losses, "time")+" since the first line; panel 3 says how")
	}
	if s.Payments() == 0 && s.Invalid > 0 {
		add(alarm(" INVALID "), s.Reasons.Ranked()[0].String())
	}
	return lines
}

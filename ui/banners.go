package ui

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"paygraph/internal/text"
)

// A banner is something that the user must not miss.
type banner struct {
	badge   string // drawn already
	message string
}

// banners returns those that apply now, the most pressing first.
func (s *scene) banners() (all []banner) {
	add := func(badge, message string) { all = append(all, banner{badge: badge, message: message}) }
	feed := s.live.Status
	if feed.CutOff != "" {
		add(alarm(" CUT OFF "), feed.CutOff+"; this is what was last heard, and attach tries on")
	}
	if s.lost != nil {
		add(reversed(" KEPT "), "only these figures were kept: "+s.lost.Error())
	}
	alertBadge := " ALERT "
	if s.paused {
		alertBadge += "NOW "
	}
	for _, a := range feed.Alerts {
		add(alarm(alertBadge), fmt.Sprintf("%s, since %s; %s", a.Rule, s.stamp(a.Since), a.Account))
	}
	if d := feed.Delivery; d.Failing {
		waiting := text.Count(d.Waiting, "alert")
		add(alarm(" ON-ALERT "), "the command is failing, with "+waiting+" waiting; panel 3 says why")
	}
	if warning := s.CurrentWarning(s.Rules); warning != "" {
		add(alarm(" TIMES "), warning)
	}
	if feed.Unreachable != "" {
		add(alarm(" "+strings.ToUpper(feed.Server)+" "), feed.Unreachable)
	}
	if feed.Losses > 0 {
		times := text.Count(feed.Losses, "time")
		add(reversed(" LOSS "), "lines may have been lost, "+times+" since the first line; panel 3 says how")
	}
	if s.Payments() == 0 && s.Invalid > 0 {
		add(alarm(" INVALID "), s.Reasons.Ranked()[0].String())
	}
	if s.AllFiltered() {
		add(reversed(" FILTERED "), "no line so far meets the conditions of --where")
	}
	for _, warning := range s.Marks.Warnings() {
		add(reversed(" INPUT "), warning)
	}
	return all
}

// lines draws the banner on one line, or on up to two if mayWrap is set.
func (b banner) lines(width int, mayWrap bool) []string {
	indent := ansi.StringWidth(b.badge) + 1
	parts := []string{clean(b.message)}
	if mayWrap {
		parts = wrap(parts[0], width-indent)
	}
	lines := []string{b.badge + " " + parts[0]}
	if len(parts) > 1 {
		lines = append(lines, spaces(indent)+strings.Join(parts[1:], " "))
	}
	return lines
}

package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

const (
	idleAfter  = 5 * time.Second
	rotatedFor = 10 * time.Second
)

// state says in words what the screen and the feed are doing, the most important first.
func (s *scene) state() []string {
	var facts []string
	switch {
	case s.loading:
		facts = append(facts, reversed(" ◀ rewinding… "))
	case s.rewound:
		facts = append(facts, reversed(" ◀ "+text.Seconds(s.live.Moment.Clock-s.Clock)+" back "))
	case s.paused:
		facts = append(facts, reversed(" ‖ paused "))
	}
	facts = append(facts, s.feedState()...)
	if since := s.live.Status.Lines() - s.Lines(); s.paused && s.lost == nil && since > 0 {
		facts = append(facts, text.Count(since, "line")+" since")
	}
	return facts
}

func (s *scene) feedState() []string {
	feed := s.live.Status
	playback := feed.Playback
	if feed.CutOff != "" {
		return []string{bad("✗") + " cut off"}
	}
	quiet := s.now.Sub(feed.LastLine)
	var facts []string
	add := func(holds bool, sign string, words string) {
		if holds {
			facts = append(facts, sign+" "+words)
		}
	}
	replaying := playback.Speed != 0 && !feed.Ended
	speed := "×" + strconv.FormatFloat(playback.Speed, 'f', -1, 32)
	catchingUp := feed.CatchingUp && feed.Behind > 0 && !replaying

	add(replaying && playback.Held, wary("‖"), "replay "+speed+" held")
	add(replaying && !playback.Held, good("▶"), "replay "+speed)
	add(catchingUp, data("◐"), progress(feed))
	add(feed.Missing && !strings.Contains(feed.Name, "://"), wary("○"), "waiting for the file")
	add(feed.Missing && strings.Contains(feed.Name, "://"), wary("○"), "waiting for the topic")
	add(feed.Unreachable != "", bad("✗"), feed.Server+" is unreachable")
	add(feed.AllInvalid(), bad("✗"), "all invalid")
	add(feed.AllIgnored(), bad("✗"), "all "+s.ignoredAs())
	add(s.rotatedLately(), wary("↻"), "rotated")
	add(feed.Ended, faint("■"), "ended")
	if feed.Ended || replaying || catchingUp {
		return facts
	}
	// In a lively feed some input always holds the others back for a moment.
	add(holders(feed) != "" && quiet >= time.Second, wary("‖"), "held back by "+holders(feed))
	add(feed.HalfLine && quiet >= time.Second, wary("◔"), "half a line pending")
	if feed.LastLine.IsZero() {
		add(len(facts) == 0 && feed.Lines() > 0, wary("○"), "resumed, no new line yet")
		add(len(facts) == 0, wary("○"), "waiting for the first line")
		return facts
	}
	isIdle := quiet >= idleAfter
	idle := "idle for " + text.Duration(quiet)
	if !feed.HasGrown && len(facts) == 0 {
		add(true, wary("○"), "not growing")
		if isIdle {
			facts = append(facts, idle)
		}
		return facts
	}
	add(isIdle, wary("○"), idle)
	if isIdle || !feed.HasGrown {
		return facts
	}
	add(len(facts) == 0, good("●"), "live")
	if quiet < time.Second {
		return append(facts, "last line just now")
	}
	return append(facts, "last line "+text.Duration(quiet)+" ago")
}

func progress(feed *query.Status) string {
	const cells = 10
	share := float64(feed.Done) / float64(max(1, feed.Done+feed.Behind))
	done := int(share * cells)
	bar := data(strings.Repeat("━", done)) + faint(strings.Repeat("─", cells-done))
	return fmt.Sprintf("catching up %d%% %s", int(100*share), bar)
}

func (s *scene) ignoredAs() string {
	if last := s.live.Moment.LastIgnored; len(last) > 0 {
		return last[0].Outcome.String()
	}
	return engine.Late.String()
}

func (s *scene) rotatedLately() bool {
	for _, e := range slices.Backward(s.live.Events) {
		if e.Kind == query.Rotation {
			return s.now.Sub(e.Wall) < rotatedFor
		}
	}
	return false
}

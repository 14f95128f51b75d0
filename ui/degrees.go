package ui

import (
	"fmt"

	"paygraph/internal/text"
)

var degreesPanel = &panel{digit: "2", weight: 3, draw: degrees}

// degrees draws how many users have each degree. Rare degrees share a row, so a hub takes only one.
func degrees(s *scene, inner size) content {
	c := content{title: "Degrees"}
	buckets := s.Buckets(inner.height)
	if len(buckets) == 0 {
		c.empty = "no user yet"
		if s.lost != nil {
			c.empty = s.empty("")
		}
		return c
	}
	c.notes = []string{"◀ median"}
	var mostUsers, longestLabel int
	for _, b := range buckets {
		mostUsers = max(mostUsers, b.Users)
		longestLabel = max(longestLabel, len(b.Label()))
	}
	longestCount := len(text.Number(mostUsers))
	longestBar := max(0, inner.width-longestLabel-longestCount-len("  < "))
	for _, b := range buckets {
		barInk, textInk := data, plain
		mark := "  "
		if b.Median {
			barInk, textInk = marked, bold
			mark = marked(" ◀")
		}
		label := fmt.Sprintf("%*s ", longestLabel, b.Label())
		drawn := fit(bar(float64(b.Users)/float64(mostUsers), longestBar), longestBar)
		count := fmt.Sprintf(" %*s", longestCount, text.Number(b.Users))
		c.lines = append(c.lines, textInk(label)+barInk(drawn)+textInk(count)+mark)
	}
	return c
}

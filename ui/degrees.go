package ui

import (
	"fmt"

	"paygraph/internal/text"
)

var degreesPanel = &panel{draw: degrees}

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
	most, labels := 0, 0
	for _, b := range buckets {
		most, labels = max(most, b.Users), max(labels, len(b.Label()))
	}
	figures := len(text.Number(most))
	room := max(0, inner.width-labels-figures-len("  < "))
	for _, b := range buckets {
		colour, words, mark := data, plain, "  "
		if b.Median {
			colour, words, mark = marked, bold, marked(" ◀")
		}
		c.lines = append(c.lines, words(fmt.Sprintf("%*s ", labels, b.Label()))+
			colour(fit(bar(float64(b.Users)/float64(most), room), room))+
			words(fmt.Sprintf(" %*s", figures, text.Number(b.Users)))+mark)
	}
	return c
}

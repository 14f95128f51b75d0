package client

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"
	"time"

	"friends/internal/rules"
)

// WriteText prints the reply for a person, with a blank line after it.
func (r Reply) WriteText(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "User %d, in the week before %s\n", r.User, r.At.UTC().Format(time.DateTime+" MST"))
	for _, row := range []struct {
		title  string
		answer *rules.Answer
		when   string
	}{
		{"Most seen", r.MostSeen, "together"},
		{"Best friend", r.BestFriend, "together, away from your places"},
		{"Crush", r.Crush, "together"},
		{"Mutual love", r.MutualLove, "together"},
		{"Mutual love, all time", r.MutualLoveAllTime, "together in all"},
	} {
		a := row.answer
		if a == nil {
			fmt.Fprintf(&text, "  %s\tno one\n", row.title)
			continue
		}
		fmt.Fprintf(&text, "  %s\tuser %-6d %s %s", row.title, a.ID, duration(a.Seconds), row.when)
		if len(a.Nights) > 0 {
			fmt.Fprintf(&text, ", and %d nights: %s", len(a.Nights), strings.Join(a.Nights, ", "))
		}
		text.WriteString("\n")
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := fmt.Fprintln(table, text.String()); err != nil {
		return err
	}
	return table.Flush()
}

func duration(seconds int64) string {
	switch {
	case seconds < rules.Minute:
		return fmt.Sprintf("%d s", seconds)
	case seconds < rules.Hour:
		return fmt.Sprintf("%d min", seconds/rules.Minute)
	}
	return fmt.Sprintf("%d h %02d min", seconds/rules.Hour, seconds%rules.Hour/rules.Minute)
}

// WriteJSON prints the reply as one line. Unlike protobuf's JSON, it writes ids as numbers.
func (r Reply) WriteJSON(w io.Writer) error {
	return json.NewEncoder(w).Encode(struct {
		User              rules.UserID `json:"user"`
		MostSeen          *jsonAnswer  `json:"most_seen,omitempty"`
		BestFriend        *jsonAnswer  `json:"best_friend,omitempty"`
		Crush             *jsonAnswer  `json:"crush,omitempty"`
		MutualLove        *jsonAnswer  `json:"mutual_love,omitempty"`
		MutualLoveAllTime *jsonAnswer  `json:"mutual_love_all_time,omitempty"`
	}{
		User:              r.User,
		MostSeen:          toJSON(r.MostSeen),
		BestFriend:        toJSON(r.BestFriend),
		Crush:             toJSON(r.Crush),
		MutualLove:        toJSON(r.MutualLove),
		MutualLoveAllTime: toJSON(r.MutualLoveAllTime),
	})
}

type jsonAnswer struct {
	ID         rules.UserID `json:"id"`
	Hours      float64      `json:"hours"`
	Seconds    int64        `json:"seconds"`
	Nights     int          `json:"nights,omitempty"`
	NightDates []string     `json:"night_dates,omitempty"`
}

func toJSON(a *rules.Answer) *jsonAnswer {
	if a == nil {
		return nil
	}
	hours := math.Round(100*float64(a.Seconds)/rules.Hour) / 100
	return &jsonAnswer{a.ID, hours, a.Seconds, len(a.Nights), a.Nights}
}

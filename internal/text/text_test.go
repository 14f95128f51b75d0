package text

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
)

func TestWhatATerminalWouldObeyIsWrittenOut(t *testing.T) {
	for s, want := range map[string]string{
		"José 美玲 👩‍🚀":      "José 美玲 👩‍🚀",
		"\x1b]0;title\a":   `\x1b]0;title\a`,
		"a\r\nb\t":         `a\r\nb\t`,
		"\u009b2J\u202eab": `\u009b2J\u202eab`,
		"Jos\xe9":          `Jos\xe9`,
	} {
		if got := Printable(s); got != want {
			t.Errorf("%q: got %s", s, got)
		}
	}
}

func TestJSONIsSafeToShowAndReadsBack(t *testing.T) {
	const s = "<é>\x1b\x7f\u009b\u202e\U000e0041"
	encoded := strings.TrimSuffix(string(JSON(s, "")), "\n")
	var back string
	err := json.Unmarshal([]byte(encoded), &back)
	if err != nil || back != s || Printable(encoded) != encoded {
		t.Errorf("got %q, which reads back as %q, %v", encoded, back, err)
	}
}

func TestDurations(t *testing.T) {
	for s, want := range map[string]time.Duration{
		"45s":   45 * time.Second,
		"2m5s":  125 * time.Second,
		"3h":    3 * time.Hour,
		"1d12h": 36 * time.Hour,
		"30d":   30 * day,
		"2y3d":  733 * day,
	} {
		if got, err := ParseDuration(s); err != nil || got != want || Duration(want) != s {
			t.Errorf("%s: got %s, %v, written as %s", s, got, err, Duration(want))
		}
	}
	if got, err := ParseDuration("2w1d1h"); err != nil || got != 15*day+time.Hour {
		t.Errorf("with weeks: got %s, %v", got, err)
	}
	for _, s := range []string{"w", "1d1w", "65535w", "180y", "", "60", "-1s", "1.5d", "d", "1d-1h", "999999d"} {
		if got, err := ParseDuration(s); err == nil {
			t.Errorf("%q: got %s", s, got)
		}
	}
}

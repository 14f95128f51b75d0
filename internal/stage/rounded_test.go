package stage

import "testing"

func TestOnlyALongNumberInASpreadsheetsSpellingIsRounded(t *testing.T) {
	for id, want := range map[string]bool{
		"6.01177E+15":      true,
		"6,01177E+15":      true,
		"4E+15":            true,
		"1.23457E+11":      true,
		"1.5E+03":          false,
		"6011770000000000": false,
		"1E15":             false,
		"A6.01177E+15":     false,
		"Ana+12":           false,
		"":                 false,
	} {
		if got := IsRounded([]byte(id)); got != want {
			t.Errorf("IsRounded(%q) = %v", id, got)
		}
	}
}

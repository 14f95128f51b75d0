package lahman_test

import (
	"maps"
	"strings"
	"testing"

	"baseball/internal/fixture"
	"baseball/internal/lahman"
)

func TestNumbers(t *testing.T) {
	for _, cell := range []string{
		"", " ", "0", "007", " 12\u00a0", "999999999", "1,281", "33,000,000", "12.0", "12.00", "12.0000",
	} {
		if err := lahman.Year.Check(cell); err != nil {
			t.Errorf("%q: %v", cell, err)
		}
	}
	for _, cell := range []string{
		"x", "NA", "inf", "-1", "1.5", "1.000", "1,28", "0,281", "1e3", "1 2", "1\n2", "1000000000", "١٢",
	} {
		fixture.WantError(t, lahman.Year.Check(cell), "not a whole number")
	}
}

func TestText(t *testing.T) {
	player := lahman.Column{Name: "playerID"}
	for _, cell := range []string{"", "o'neipa01", "\tpeña 01\r\n"} {
		if err := player.Check(cell); err != nil {
			t.Errorf("%q: %v", cell, err)
		}
	}
	for _, cell := range []string{"\x1b[32mace01", "ace01\x00", "ace\n01", "\u009bace01"} {
		fixture.WantError(t, player.Check(cell), "has a control character")
	}
}

func TestLocate(t *testing.T) {
	table := lahman.Table{Columns: lahman.Columns{
		lahman.Year,
		{Name: "Rank", Alias: "teamRank"},
		{Name: "stint", MayBeAbsent: true},
	}}
	for header, want := range map[string]lahman.Layout{
		"yearID,Rank,stint":   {"yearID": 0, "Rank": 1, "stint": 2},
		"RANK,,G, yearid ,":   {"yearID": 3, "Rank": 0},
		"ID,yearID,teamRank,": {"yearID": 1, "Rank": 2},
	} {
		if got, err := table.Locate(strings.Split(header, ",")); err != nil || !maps.Equal(got, want) {
			t.Errorf("%s: got %v, %v; want %v", header, got, err, want)
		}
	}
	for header, want := range map[string]string{
		"yearID,G":           `the column Rank is missing; there are "yearID,G"`,
		",Rank":              "the column yearID is missing",
		"yearID,Rank,yearid": "the column yearID is there twice",
	} {
		_, err := table.Locate(strings.Split(header, ","))
		fixture.WantError(t, err, want)
	}
}

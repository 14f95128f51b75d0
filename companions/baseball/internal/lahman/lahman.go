// Package lahman describes the part of Lahman's database that the reports need.
package lahman

import (
	"slices"
	"strings"
)

// A Table is one of Lahman's tables, with only the columns that the reports and its key need.
// Its first two columns are the player or team, and the year.
type Table struct {
	Name    string
	Columns Columns
}

// A Column is found by its name, in any letter case and at any position.
type Column struct {
	Name        string
	Alias       string // its name in some other releases
	Number      bool   // holds whole numbers; the others hold text
	Required    bool   // a row in which it is empty is left out
	Key         bool   // is one of those that tell the table's rows apart
	MayBeAbsent bool   // a source need not have it, and it is then empty in every row
}

// Columns print as a list of their names.
type Columns []Column

func (cs Columns) String() string {
	names := make([]string, len(cs))
	for i, c := range cs {
		names[i] = c.Name
	}
	return strings.Join(names, ", ")
}

// Year is the column that all tables have.
var Year = Column{Name: "yearID", Number: true, Required: true, Key: true}

var (
	player     = Column{Name: "playerID", Required: true, Key: true}
	stint      = Column{Name: "stint", Number: true, Key: true, MayBeAbsent: true}
	wins       = Column{Name: "W", Number: true}
	losses     = Column{Name: "L", Number: true}
	outs       = Column{Name: "IPouts", Number: true, Required: true}
	earnedRuns = Column{Name: "ER", Number: true, Required: true}
)

// Tables lists the tables that the reports need.
var Tables = []Table{
	// No shorter key fits the real releases. Some number both games of 1962 as 0, one
	// lists a player under two teams, and the Negro Leagues' games differ only in lgID.
	{"AllstarFull", Columns{
		player, Year,
		{Name: "gameNum", Key: true, MayBeAbsent: true},
		{Name: "gameID", Alias: "game_id", Key: true, MayBeAbsent: true},
		{Name: "teamID", Key: true, MayBeAbsent: true},
		{Name: "lgID", Key: true, MayBeAbsent: true},
	}},
	{"Fielding", Columns{
		player, Year, stint,
		{Name: "POS", Required: true, Key: true},
		{Name: "G", Number: true, Required: true},
	}},
	{"HallOfFame", Columns{
		player, Year,
		{Name: "votedBy", Key: true, MayBeAbsent: true},
		{Name: "inducted"},
		{Name: "category"},
	}},
	{"Pitching", Columns{
		player, Year, stint,
		{Name: "lgID", MayBeAbsent: true},
		wins, losses, outs, earnedRuns,
	}},
	{"PitchingPost", Columns{
		player, Year,
		{Name: "round", Key: true, MayBeAbsent: true},
		wins, losses, outs, earnedRuns,
	}},
	{"Salaries", Columns{
		player, Year,
		{Name: "teamID", Key: true, MayBeAbsent: true},
		{Name: "salary", Number: true, Required: true},
	}},
	{"Teams", Columns{
		{Name: "teamID", Required: true, Key: true},
		Year,
		{Name: "lgID", Key: true},
		{Name: "divID"},
		wins, losses,
		{Name: "Rank", Alias: "teamRank", Number: true},
		{Name: "AB", Number: true},
	}},
}

// Required returns the columns that a row must not leave empty.
func (t Table) Required() Columns {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c Column) bool { return !c.Required })
}

// Key returns the columns that tell the table's rows apart.
func (t Table) Key() Columns {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c Column) bool { return !c.Key })
}

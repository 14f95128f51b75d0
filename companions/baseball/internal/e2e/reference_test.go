package e2e

import (
	"cmp"
	"encoding/csv"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"

	"baseball/internal/fixture"
)

// This file computes the reports again, with exact fractions and without Spark or any code of the job.

func TestReferenceOnLeague(t *testing.T) {
	same(t, leagueReports(t), reference(t, withoutRepeats(fixture.League(t))))
}

// withoutRepeats keeps the first of the lines that are the same. [reference] itself counts every row.
func withoutRepeats(files fixture.Files) fixture.Files {
	distinct := fixture.Files{}
	for name, content := range files {
		var b strings.Builder
		seen := map[string]bool{}
		for line := range strings.Lines(content) {
			if !seen[line] {
				b.WriteString(line)
			}
			seen[line] = true
		}
		distinct[name] = b.String()
	}
	return distinct
}

// A row has a table's cells, by the column's name in lower case.
type row map[string]string

func (r row) int(column string) int64 {
	n, _ := strconv.ParseInt(r[column], 10, 64) // an empty cell is 0
	return n
}

type season struct{ year, player string }

func (r row) season() season { return season{r["yearid"], r["playerid"]} }

// rowsOf returns the rows of a clean file that have a year, and the other required cells.
func rowsOf(t *testing.T, file string, required ...string) (rows []row) {
	records := fixture.Records(t, file)
	for _, record := range records[1:] {
		r := row{}
		for i, cell := range record {
			r[strings.ToLower(records[0][i])] = cell
		}
		isEmpty := func(column string) bool { return r[column] == "" }
		if !isEmpty("yearid") && !slices.ContainsFunc(required, isEmpty) {
			rows = append(rows, r)
		}
	}
	return rows
}

func reference(t *testing.T, source fixture.Files) fixture.Files {
	fielding := rowsOf(t, source["Fielding.csv"], "playerid", "g")
	teams := rowsOf(t, source["Teams.csv"], "teamid")
	votes := rowsOf(t, source["HallOfFame.csv"], "playerid")
	allStars := rowsOf(t, source["AllstarFull.csv"], "playerid")
	stints := rowsOf(t, source["Pitching.csv"], "playerid", "ipouts", "er")
	regular := sumPitching(stints)
	post := sumPitching(rowsOf(t, source["PitchingPost.csv"], "playerid", "ipouts", "er"))
	top, averages := topTens(regular, post, leastInnings(stints, teams))

	const figures = "Regular Season ERA,Regular Season Win/Loss,Post-season ERA,Post-season Win/Loss"
	return fixture.Files{
		"average-salaries.csv": csvOf(t, "Year,Fielding,Pitching",
			salaries(rowsOf(t, source["Salaries.csv"], "playerid", "salary"), fielding)),
		"hall-of-fame-pitchers.csv": csvOf(t, "Player,ERA,# All Star Appearances,Hall of Fame Induction Year",
			hallOfFame(votes, allStars, fielding, regular)),
		"pitching.csv":          csvOf(t, "Year,Player,"+figures, top),
		"pitching-averages.csv": csvOf(t, "Year,"+figures, averages),
		"rankings.csv":          csvOf(t, "Team ID,Year,Rank,At Bats", rankings(teams)),
	}
}

func csvOf(t *testing.T, header string, records [][]string) string {
	var b strings.Builder
	b.WriteString(header + "\n")
	fixture.Must(t, csv.NewWriter(&b).WriteAll(records))
	return b.String()
}

// fraction returns nil if the divisor is 0.
func fraction(dividend, divisor int64) *big.Rat {
	if divisor == 0 {
		return nil
	}
	return big.NewRat(dividend, divisor)
}

func mean(figures []*big.Rat) *big.Rat {
	sum, n := new(big.Rat), int64(0)
	for _, figure := range figures {
		if figure != nil {
			sum.Add(sum, figure)
			n++
		}
	}
	if n == 0 {
		return nil
	}
	return sum.Quo(sum, big.NewRat(n, 1))
}

func rounded(figure *big.Rat, places int) string {
	if figure == nil {
		return ""
	}
	return figure.FloatString(places) // halves go away from zero
}

// The groups, in their order, counted from 1.
const (
	pitcher = 1
	infield = 2
)

var groupAt = map[string]int{
	"P":  pitcher,
	"1B": infield, "2B": infield, "3B": infield, "SS": infield,
	"C": 3, "OF": 4, "DH": 5,
}

func groups[K comparable](fielding []row, key func(row) K) map[K]int {
	games := map[K]map[int]int64{}
	for _, r := range fielding {
		if group, ok := groupAt[r["pos"]]; ok {
			if games[key(r)] == nil {
				games[key(r)] = map[int]int64{}
			}
			games[key(r)][group] += r.int("g")
		}
	}
	best := map[K]int{}
	for k, byGroup := range games {
		byGames := func(a, b int) int { return cmp.Compare(byGroup[a], byGroup[b]) }
		best[k] = slices.MaxFunc(slices.Sorted(maps.Keys(byGroup)), byGames) // it takes the first of equals
	}
	return best
}

func salaries(rows, fielding []row) (records [][]string) {
	pay := map[season]int64{}
	for _, r := range rows {
		pay[r.season()] += r.int("salary")
	}
	groupOf := groups(fielding, row.season)
	years := map[string][6][]*big.Rat{}
	for s, dollars := range pay {
		byGroup := years[s.year]
		byGroup[groupOf[s]] = append(byGroup[groupOf[s]], fraction(dollars, 1))
		years[s.year] = byGroup
	}
	for _, year := range slices.Sorted(maps.Keys(years)) {
		record := []string{year, "", ""}
		for i, group := range []int{infield, pitcher} {
			if dollars, err := strconv.ParseInt(rounded(mean(years[year][group]), 0), 10, 64); err == nil {
				record[1+i] = humanize.Comma(dollars)
			}
		}
		records = append(records, record)
	}
	return records
}

type totals struct{ wins, losses, outs, runs int64 }

func (s totals) era() *big.Rat     { return fraction(27*s.runs, s.outs) }
func (s totals) winLoss() *big.Rat { return fraction(100*s.wins, s.wins+s.losses) }

func sumPitching(rows []row) map[season]totals {
	sums := map[season]totals{}
	for _, r := range rows {
		s := sums[r.season()]
		s.wins += r.int("w")
		s.losses += r.int("l")
		s.outs += r.int("ipouts")
		s.runs += r.int("er")
		sums[r.season()] = s
	}
	return sums
}

func hallOfFame(votes, allStars, fielding []row, regular map[season]totals) (records [][]string) {
	inducted := map[string]string{}
	for _, r := range votes {
		if player := r["playerid"]; r["inducted"] == "Y" && r["category"] == "Player" {
			inducted[player] = min(cmp.Or(inducted[player], "9999"), r["yearid"])
		}
	}
	career := groups(fielding, func(r row) string { return r["playerid"] })
	for _, player := range slices.Sorted(maps.Keys(inducted)) {
		games, eras := 0, map[season]*big.Rat{}
		for _, r := range allStars {
			if r["playerid"] == player {
				games++
				eras[r.season()] = regular[r.season()].era()
			}
		}
		if career[player] == pitcher && games > 0 {
			era := mean(slices.Collect(maps.Values(eras)))
			records = append(records, []string{player, rounded(era, 2), strconv.Itoa(games), inducted[player]})
		}
	}
	return records
}

// leastInnings returns what it takes to qualify. A season in leagues with no teams has no entry.
func leastInnings(stints, teams []row) map[season]int64 {
	teamsOf := map[string][]row{}
	for _, team := range teams {
		teamsOf[team["yearid"]] = append(teamsOf[team["yearid"]], team)
	}
	innings := map[season]int64{}
	for _, stint := range stints {
		for _, team := range teamsOf[stint["yearid"]] {
			if stint["lgid"] == team["lgid"] || stint["lgid"] == "" {
				innings[stint.season()] = max(innings[stint.season()], team.int("w")+team.int("l"))
			}
		}
	}
	return innings
}

func topTens(regular, post map[season]totals, innings map[season]int64) (top, averages [][]string) {
	qualified := map[string][]season{}
	for s, sums := range regular {
		if least, ok := innings[s]; ok && sums.outs >= max(1, 3*least) {
			qualified[s.year] = append(qualified[s.year], s)
		}
	}
	places := [4]int{2, 0, 2, 0}
	for _, year := range slices.Sorted(maps.Keys(qualified)) {
		best := slices.SortedFunc(slices.Values(qualified[year]), func(a, b season) int {
			return cmp.Or(
				regular[a].era().Cmp(regular[b].era()),
				cmp.Compare(regular[b].outs, regular[a].outs),
				cmp.Compare(a.player, b.player),
			)
		})
		var columns [4][]*big.Rat
		for _, s := range best[:min(10, len(best))] {
			record := []string{year, s.player}
			figures := []*big.Rat{regular[s].era(), regular[s].winLoss(), post[s].era(), post[s].winLoss()}
			for i, figure := range figures {
				record = append(record, rounded(figure, places[i]))
				columns[i] = append(columns[i], figure)
			}
			top = append(top, record)
		}
		record := []string{year}
		for i, column := range columns {
			record = append(record, rounded(mean(column), places[i]))
		}
		averages = append(averages, record)
	}
	return top, averages
}

func rankings(teams []row) (records [][]string) {
	division := func(r row) [3]string { return [3]string{r["yearid"], r["lgid"], r["divid"]} }
	last := map[[3]string]int64{}
	for _, r := range teams {
		last[division(r)] = max(last[division(r)], r.int("rank"))
	}
	for _, r := range slices.SortedFunc(slices.Values(teams), func(a, b row) int {
		return cmp.Or(
			cmp.Compare(a["yearid"], b["yearid"]),
			cmp.Compare(a.int("rank"), b.int("rank")),
			cmp.Compare(a["teamid"], b["teamid"]),
		)
	}) {
		if r["rank"] != "" && (r.int("rank") == 1 || r.int("rank") == last[division(r)]) {
			records = append(records, []string{r["teamid"], r["yearid"], r["rank"], r["ab"]})
		}
	}
	return records
}

package e2e

import (
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"baseball/internal/fixture"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	same(t, leagueReports(t), reportsOf(t, fixture.SavedLeague(t).Write(t)))
}

// TestOnlyRequiredColumns has no key, so the rows of two games, which look the same, must both count.
func TestOnlyRequiredColumns(t *testing.T) {
	files := fixture.League(t)
	for name, columns := range map[string][]string{
		"AllstarFull.csv":  {"playerID", "yearID"},
		"Fielding.csv":     {"playerID", "yearID", "POS", "G"},
		"HallOfFame.csv":   {"playerID", "yearID", "inducted", "category"},
		"Pitching.csv":     {"playerID", "yearID", "W", "L", "IPouts", "ER"},
		"PitchingPost.csv": {"playerID", "yearID", "W", "L", "IPouts", "ER"},
		"Salaries.csv":     {"playerID", "yearID", "salary"},
	} {
		var records [][]string
		for _, r := range rowsOf(t, files[name]) {
			var record []string
			for _, column := range columns {
				record = append(record, r[strings.ToLower(column)])
			}
			records = append(records, record)
		}
		files[name] = csvOf(t, strings.Join(columns, ","), records)
	}

	out := t.TempDir()
	summary := env{}.run(t, files.Write(t), out).succeeds()
	same(t, reference(t, files), fixture.Read(t, filepath.Join(out, day)))
	wantText(t, summary, "Salaries is not checked for repeated rows, since it lacks teamID\n")
}

func TestRandomLeague(t *testing.T) {
	files := randomLeague(rand.New(rand.NewPCG(1871, 2016)))
	want := reference(t, withoutRepeats(files))
	for name, content := range want {
		if strings.Count(content, "\n") < 20 {
			t.Fatalf("%s has too few rows to show much:\n%s", name, content)
		}
	}
	// The database's collation takes p1 and P1 for the same player. The job must not.
	same(t, want, reportsOf(t, loaded(t, files.Write(t)).address))
}

// randomLeague has small numbers, so that ties and halves are common, and some empty cells and repeated rows.
func randomLeague(random *rand.Rand) fixture.Files {
	pick := func(words string) string {
		choices := strings.Split(words, ",")
		return choices[random.IntN(len(choices))]
	}
	upTo := func(n int) string {
		if random.IntN(30) == 0 {
			return ""
		}
		return fmt.Sprint(random.IntN(n + 1))
	}
	files := fixture.Files{}
	// The first of a table's columns gets the row's number, which makes its key unique.
	table := func(name, columns string, rows int, cells func() []string) {
		var b strings.Builder
		b.WriteString("yearID,playerID," + columns + "\n")
		for n := range rows {
			year := 1850 + 2*random.IntN(100)
			player := fmt.Sprint(pick("p,P"), random.IntN(40))
			line := fmt.Sprintf("%d,%s,%d,%s\n", year, player, n, strings.Join(cells(), ","))
			b.WriteString(line)
			if random.IntN(20) == 0 {
				b.WriteString(line)
			}
		}
		files[name+".csv"] = b.String()
	}
	pitching := func() []string {
		return []string{pick("NA,NL,NL,nl,"), upTo(4), upTo(4), pick("0,8,12,15,18,24,40,81,162,"), upTo(6)}
	}

	table("AllstarFull", "gameID,gameNum,teamID,lgID", 400, func() []string {
		return []string{upTo(2), pick("t1,"), pick("NA,NL")}
	})
	table("Fielding", "stint,POS,G", 9000, func() []string {
		return []string{pick("P,P,P,P,p,1B,2B,3B,SS,C,OF,LF,DH,"), upTo(3)}
	})
	table("HallOfFame", "votedBy,inducted,category", 500, func() []string {
		return []string{pick("Y,Y,y,N,"), pick("Player,player,Manager")}
	})
	table("Pitching", "stint,lgID,W,L,IPouts,ER", 3500, pitching)
	table("PitchingPost", "round,lgID,W,L,IPouts,ER", 2500, pitching)
	table("Salaries", "teamID,salary", 1500, func() []string {
		return []string{upTo(3000)}
	})
	team := 0
	table("Teams", "ID,teamID,lgID,divID,Rank,W,L,AB", 500, func() []string {
		team++
		id := fmt.Sprint(pick("t,T"), team)
		return []string{id, pick("NA,NL"), pick("E,"), upTo(4), upTo(5), upTo(5), upTo(5000)}
	})
	return files
}

// TestLahman2016 needs the gzipped files of the release that ends with the 2016 season.
func TestLahman2016(t *testing.T) {
	dir := fixture.Need(t, "BASEBALL_TEST_LAHMAN")
	files := fixture.Files{}
	for name, content := range fixture.Read(t, dir) {
		r, err := gzip.NewReader(strings.NewReader(content))
		fixture.Must(t, err)
		plain, err := io.ReadAll(r)
		fixture.Must(t, err)
		files[strings.TrimSuffix(name, ".gz")] = string(plain)
	}

	got := reportsOf(t, dir)
	same(t, reference(t, files), got)
	same(t, got, reportsOf(t, loaded(t, dir).address))
	for name, want := range map[string]struct {
		rows int
		some []string
	}{
		"average-salaries.csv":      {32, []string{`1985,"497,774","452,657"`}},
		"hall-of-fame-pitchers.csv": {39, []string{"koufasa01,2.24,7,1972"}},
		"pitching.csv":              {1459, []string{"1968,gibsobo01,1.12,71,1.67,67", "1994,ontivst02,2.65,60,,"}},
		"pitching-averages.csv":     {146, []string{"1968,1.86,65,2.45,50"}},
		"rankings.csv": {845, []string{
			"PH1,1871,1,1281", "RC1,1871,9,1036", "LAA,2014,1,5652", "CHN,2014,5,5508",
		}},
	} {
		same(t, want.rows, strings.Count(got[name], "\n")-1)
		for _, row := range want.some {
			if !strings.Contains(got[name], "\n"+row+"\n") {
				t.Errorf("%s lacks %s", name, row)
			}
		}
	}
}

package page

// A caption tells a reader who has not seen the manual what a table holds.
type caption struct{ Title, About string }

// captions are by the name of the file. A report without one is shown under that name.
var captions = map[string]caption{
	"average-salaries.csv": {
		Title: "Average salaries",
		About: "Each year's average pay of infielders (Fielding) and of pitchers, in dollars.",
	},
	"hall-of-fame-pitchers.csv": {
		Title: "Hall of Fame pitchers",
		About: "Inducted pitchers who were All-Stars, with their mean ERA in those years.",
	},
	"pitching-averages.csv": {
		Title: "Averages of the ten best pitchers",
		About: "The means over each year's ten best. Post-season means are over those who pitched in it.",
	},
	"pitching.csv": {
		Title: "The ten best pitchers",
		About: "Each year's ten lowest ERAs, among those with an inning for each game of their league's season. " +
			"Win/loss is the percentage of decisions won.",
	},
	"rankings.csv": {
		Title: "First and last teams",
		About: "The first and the last teams of each year, league and division, with ties.",
	},
}

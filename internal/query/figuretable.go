package query

import "math"

// FigureTable has every figure, in the order in which the chart offers them.
// The chart, the alerts, the snapshots and the metrics all range over it.
var FigureTable = [...]*Figure{
	Median, P90, MaxDegree, Users, Edges, Rate, IgnoredShare, LateShare, InvalidShare, Findings, Volume,
}

// The figures.
var (
	Median = &Figure{
		Name:    "median",
		Metric:  "median_degree",
		Title:   "Median degree",
		Help:    "Median degree of the users in the window.",
		Unit:    Halves,
		Of:      func(f *Figures) float64 { return f.Median.Float64() },
		Follows: FollowsMoves,
		Rank:    0.5,
	}
	P90 = &Figure{
		Name:   "p90",
		Metric: "p90_degree",
		Title:  "p90 degree",
		Help:   "Degree that nine in ten users do not exceed.",
		Of:     func(f *Figures) float64 { return float64(f.P90) },
		Rank:   0.9,
	}
	MaxDegree = &Figure{
		Name:    "max_degree",
		Alias:   "max",
		Title:   "Highest degree",
		Help:    "Highest degree.",
		Of:      func(f *Figures) float64 { return float64(f.MaxDegree) },
		Follows: FollowsTopUser,
		Rise:    1,
	}
	Users = &Figure{
		Name:  "users",
		Title: "Users",
		Help:  "Users in the window.",
		Of:    func(f *Figures) float64 { return float64(f.Users) },
		Rise:  2,
	}
	Edges = &Figure{
		Name:  "edges",
		Title: "Edges",
		Help:  "Edges in the window.",
		Of:    func(f *Figures) float64 { return float64(f.Edges) },
		Rise:  1,
	}
	Rate = &Figure{
		Name:    "rate",
		Metric:  "payments_per_second",
		Title:   "Payments a second",
		Help:    "Payments a second, over the last minute of event time.",
		Unit:    PerSecond,
		Of:      func(f *Figures) float64 { return f.Recent.PerSecond(f.Recent.Payments) },
		Follows: FollowsPayments,
		Rise:    1,
	}
	IgnoredShare = &Figure{
		Name:    "ignored_share",
		Alias:   "ignored",
		Title:   "Share of lines late or ahead",
		Help:    "Share of the lines in the last minute of event time that were late or ahead.",
		Unit:    Share,
		Of:      func(f *Figures) float64 { return f.Recent.Share(f.Recent.Late + f.Recent.Ahead) },
		Follows: FollowsTimes,
	}
	LateShare = &Figure{
		Name:    "late_share",
		Alias:   "late",
		Title:   "Share of lines late",
		Help:    "Share of the lines in the last minute of event time that were late.",
		Unit:    Share,
		Of:      func(f *Figures) float64 { return f.Recent.Share(f.Recent.Late) },
		Follows: FollowsTimes,
	}
	InvalidShare = &Figure{
		Name:    "invalid_share",
		Alias:   "invalid",
		Title:   "Share of lines invalid",
		Help:    "Share of the lines in the last minute of event time that were invalid.",
		Unit:    Share,
		Of:      func(f *Figures) float64 { return f.Recent.Share(f.Recent.Invalid) },
		Follows: FollowsFaults,
	}
	Findings = &Figure{
		Name:    "findings",
		Metric:  "findings_in_window",
		Title:   "Findings in the window",
		Help:    "Findings of --find whose clock is still in the window.",
		Of:      func(f *Figures) float64 { return float64(f.Patterns.InWindow) },
		Only:    func(f *Figures) bool { return f.Patterns.Sought },
		Follows: FollowsFindings,
		Rise:    math.Inf(1),
	}
	Volume = &Figure{
		Name:    "volume",
		Title:   "Volume",
		Help:    "Money in the window, in the feed's first currency.",
		Unit:    Currency,
		Of:      func(f *Figures) float64 { return f.Money.Volume.Float64() },
		Only:    func(f *Figures) bool { return f.Money.Priced },
		Follows: FollowsAmounts,
		Rise:    math.Inf(1),
	}
)

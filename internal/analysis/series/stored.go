package series

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// Label implements [state.Section]. Version 1 had six figures without names.
func (*Recorder) Label() state.Label { return state.Label{Name: "series", Version: 2} }

// A storedSeries is the points as a state holds them.
type storedSeries struct {
	Grain int `json:"grain,omitempty"`

	// Points has a row for each: its first and its last second, its seconds with payments, and its payments.
	Points  state.Numbers  `json:"points,omitempty"`
	Figures []storedFigure `json:"figures,omitempty"`
}

// A storedFigure has a row for each point: the figure's lowest, highest and last value.
type storedFigure struct {
	Name   string        `json:"name"`
	Ranges state.Numbers `json:"ranges"`
}

const pointWidth, rangeWidth = 4, 3

// Save implements [state.Section].
func (r *Recorder) Save() (state.Encode, error) {
	saved := *r // points are only added to, or replaced
	return func() []byte { return state.JSON(saved.stored())() }, nil
}

func (r *Recorder) stored() storedSeries {
	var numbers []int64
	for i := range r.points {
		p := &r.points[i]
		numbers = append(numbers, int64(p.From), int64(p.To), int64(p.Seconds), int64(p.Payments))
	}
	stored := storedSeries{Grain: r.grain, Points: state.PackNumbers(pointWidth, numbers)}
	for f, figure := range query.FigureTable {
		numbers = numbers[:0]
		for i := range r.points {
			of := r.points[i].Ranges[f]
			numbers = append(numbers, of.Low, of.High, of.Last)
		}
		stored.Figures = append(stored.Figures, storedFigure{figure.Name, state.PackNumbers(rangeWidth, numbers)})
	}
	return stored
}

// Restore implements [state.Section]. A figure that the state lacks is unknown in its points.
func (r *Recorder) Restore(version int, saved []byte) error {
	stored, err := state.ParseJSON[storedSeries](saved)
	if err == nil && version == 1 {
		err = stored.migrate()
	}
	if err != nil {
		return err
	}
	rows, err := stored.Points.Rows(pointWidth)
	if err != nil || len(rows) > most {
		return state.ErrDamaged
	}
	r.grain = stored.Grain
	r.points = make([]query.Point, len(rows))
	for i, row := range rows {
		r.points[i] = query.Point{
			From:     engine.Time(row[0]),
			To:       engine.Time(row[1]),
			Seconds:  int(row[2]),
			Payments: int(row[3]),
		}
	}
	for f, figure := range query.FigureTable {
		ranges, err := stored.rangesOf(figure, len(rows))
		if err != nil {
			return err
		}
		for i := range r.points {
			r.points[i].Ranges[f] = ranges[i]
		}
	}
	return nil
}

// rangesOf returns the range of a figure in each of so many points.
func (s *storedSeries) rangesOf(figure *query.Figure, points int) ([]query.Range, error) {
	i := slices.IndexFunc(s.Figures, func(f storedFigure) bool { return f.Name == figure.Name })
	if i < 0 {
		return slices.Repeat([]query.Range{query.Unknown}, points), nil
	}
	rows, err := s.Figures[i].Ranges.Rows(rangeWidth)
	if err != nil || len(rows) != points {
		return nil, state.ErrDamaged
	}
	ranges := make([]query.Range, points)
	for i, row := range rows {
		ranges[i] = query.Range{Low: row[0], High: row[1], Last: row[2]}
	}
	return ranges, nil
}

// migrate takes apart the points of version 1, each of which ended in the ranges of six figures.
func (s *storedSeries) migrate() error {
	names := []string{"median", "users", "edges", "rate", "p90", "max_degree"}
	rows, err := s.Points.Rows(pointWidth + rangeWidth*len(names))
	columns := func(from, width int) state.Numbers {
		var numbers []int64
		for _, row := range rows {
			numbers = append(numbers, row[from:from+width]...)
		}
		return state.PackNumbers(width, numbers)
	}
	s.Points = columns(0, pointWidth)
	for i, name := range names {
		s.Figures = append(s.Figures, storedFigure{name, columns(pointWidth+rangeWidth*i, rangeWidth)})
	}
	return err
}

package sink

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"time"

	"paygraph/engine"
	"paygraph/internal/feed"
	"paygraph/internal/monitor"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/state"
	"paygraph/internal/text"
)

// SnapshotsEvery returns the maker of the sink that writes the figures at the end of each period of event time in which
// the clock stood. Periods count from 1970, and zero is a second. The monitor must be watched.
//
// The sink writes lines of JSON, or a table if the file's name ends in .csv.
func SnapshotsEvery(period time.Duration) func(*File, *monitor.Monitor) pipeline.Observer {
	return func(file *File, m *monitor.Monitor) pipeline.Observer {
		file.table = isTableName(file.path)
		return &snapshots{file: file, monitor: m, period: max(1, engine.Time(period/time.Second))}
	}
}

type snapshots struct {
	pipeline.Base
	file    *File
	monitor *monitor.Monitor
	period  engine.Time
	columns []string // of a table. One that an earlier run began keeps those of its header.
}

// firstColumns are those that every table has, in an order that programs rely on. Further figures come after them.
var firstColumns = []string{
	"clock", "median", "p90", "max_degree", "users", "edges",
	"lines", "new_edges", "repeats", "late", "ahead", "invalid", "header", "blank", "evicted",
}

func (s *snapshots) Start(feed.Cursor) error {
	switch {
	case !s.file.table:
	case !s.file.resumed:
		s.columns = slices.Clone(firstColumns)
		for _, c := range cellsOf(new(s.monitor.Figures())) {
			if !slices.Contains(s.columns, c.name) {
				s.columns = append(s.columns, c.name)
			}
		}
		s.file.Put(tableRow(s.columns...))
	case s.columns == nil: // the state is from before the columns were stored
		s.columns = firstColumns
	}
	return nil
}

func (s *snapshots) Second(second engine.Second) {
	intoPeriod := (second.Next%s.period + s.period) % s.period
	if second.Next-intoPeriod > second.Clock {
		s.write()
	}
}

// Finish writes the second that the run ended in.
func (s *snapshots) Finish(ending pipeline.Ending) error {
	if ending != pipeline.Failed {
		s.write()
	}
	return nil
}

func (s *snapshots) write() {
	f := s.monitor.Figures()
	switch {
	case f.Users == 0:
	case s.file.table:
		s.file.Put(s.row(&f))
	default:
		s.file.Put(s.object(&f))
	}
}

// object returns a snapshot as a line of JSON. Programs read it, so names may be added but must not change.
func (s *snapshots) object(f *query.Figures) []byte {
	line := fmt.Appendf(nil, `{"clock":"%s"`, f.Clock)
	for _, figure := range query.FiguresOf(f) {
		line = fmt.Appendf(line, `,"%s":%s`, figure.Name, number(figure, f))
	}
	if f.Money.Priced {
		line = fmt.Appendf(line, `,"currency":%s`, bytes.TrimSpace(text.JSON(f.Money.Currency(), "")))
	}
	histogram := bytes.TrimSpace(text.JSON(query.Bins(s.monitor.Histogram()), ""))
	counts := bytes.TrimSpace(text.JSON(f.Totals(), ""))
	return fmt.Appendf(line, `,"histogram":%s,"counts":%s}`+"\n", histogram, counts)
}

// row returns a snapshot as a row of the table.
func (s *snapshots) row(f *query.Figures) []byte {
	row := make([]string, len(s.columns))
	for _, c := range cellsOf(f) {
		if i := slices.Index(s.columns, c.name); i >= 0 {
			row[i] = c.value
		}
	}
	return tableRow(row...)
}

type cell struct{ name, value string }

func cellsOf(f *query.Figures) []cell {
	cells := []cell{{"clock", f.Clock.String()}}
	for _, figure := range query.FiguresOf(f) {
		value := number(figure, f)
		if figure.Unit == query.Halves {
			value = figure.Unit.Format(figure.Of(f))
		}
		cells = append(cells, cell{figure.Name, value})
	}
	if f.Money.Priced {
		cells = append(cells, cell{"currency", text.Cell(f.Money.Currency())})
	}
	for _, total := range f.Totals() {
		cells = append(cells, cell{total.Name, strconv.FormatInt(total.Count, 10)})
	}
	return cells
}

// number writes a figure for programs: a count exactly, and a quotient to six digits.
func number(figure *query.Figure, f *query.Figures) string {
	if figure.Unit == query.Share || figure.Unit == query.PerSecond {
		return strconv.FormatFloat(figure.Of(f), 'g', 6, 64)
	}
	return strconv.FormatFloat(figure.Of(f), 'f', -1, 64)
}

func (*snapshots) Label() state.Label { return state.Label{Name: "snapshots", Version: 1} }

func (s *snapshots) Save() (state.Encode, error) { return state.JSON(s.columns), nil }

func (s *snapshots) Restore(_ int, saved []byte) error {
	columns, err := state.ParseJSON[[]string](saved)
	if err != nil {
		return err
	}
	s.columns = *columns
	return nil
}

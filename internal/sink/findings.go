package sink

import (
	"strconv"

	"paygraph/internal/analysis/patterns"
	"paygraph/internal/feed"
	"paygraph/internal/monitor"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// Findings returns the sink that writes each finding. The monitor must have a finder.
//
// The sink writes lines of JSON. If the file's name ends in .csv, it writes a row for each payment of the evidence.
func Findings(file *File, m *monitor.Monitor) pipeline.Observer {
	file.table = isTableName(file.path)
	s := &findings{file: file}
	monitor.Find[*patterns.Finder](m).Listen(s.write)
	return s
}

type findings struct {
	pipeline.Base
	file *File
}

// findingColumns are those of a table. Programs read it, so columns may be added but must not change.
var findingColumns = []string{
	"kind", "user", "line", "clock", "summary",
	"payment_line", "place", "time", "actor", "target", "amount", "currency", "id",
}

func (s *findings) Start(feed.Cursor) error {
	if s.file.table && !s.file.resumed {
		s.file.Put(tableRow(findingColumns...))
	}
	return nil
}

func (s *findings) write(f *query.Finding) {
	if !s.file.table {
		s.file.Put(text.JSON(f, ""))
		return
	}
	for _, e := range f.Payments {
		s.file.Put(tableRow(
			string(f.Kind),
			text.Cell(f.User),
			strconv.FormatInt(f.Line, 10),
			f.Clock.String(),
			text.Cell(f.Summary),
			strconv.FormatInt(e.Line, 10),
			text.Cell(e.Place),
			e.Time.String(),
			text.Cell(e.Actor),
			text.Cell(e.Target),
			e.Amount.String(),
			text.Cell(e.Currency),
			text.Cell(e.ID),
		))
	}
}

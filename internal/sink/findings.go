package sink

import (
	"paygraph/internal/analysis/patterns"
	"paygraph/internal/monitor"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// Findings returns the sink that writes each finding as a line of JSON. The monitor must have a finder.
func Findings(file *File, m *monitor.Monitor) pipeline.Observer {
	monitor.Find[*patterns.Finder](m).Listen(func(found *query.Finding) { file.Put(text.JSON(found, "")) })
	return pipeline.Base{}
}

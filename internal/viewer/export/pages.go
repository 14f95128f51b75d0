package export

import (
	"embed"
	"html/template"
	"strings"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

//go:embed *.html
var pageSources embed.FS

// pages has report.html and case.html. Both use the pieces in parts.html.
var pages = template.Must(template.New("").Funcs(template.FuncMap{
	"number":   text.Number[int],
	"count":    text.Number[int64],
	"counted":  text.Count[int],
	"findings": func(n int64) string { return text.Count(n, "finding") },
	"name":     label,
	"safe":     func(s string) string { return text.Printable(text.Clip(s, 400)) },
	"command":  func(s string) string { return text.Printable(text.Clip(s, 4000)) },
	"line":     func(line int64, place string) string { return text.Printable(query.LineName(line, place)) },
	"title":    title,
	"when":     when,
	"window":   query.WindowInWords,
}).ParseFS(pageSources, "*.html"))

func label(name string) string { return text.Printable(query.Label(name)) }

func when(t engine.Time) string { return t.UTC().Format("2006-01-02 15:04:05") }

// title returns the names of a run's inputs without their folders.
func title(inputs string) string {
	names := strings.Split(inputs, ", ")
	for i, name := range names {
		slash := strings.LastIndexByte(strings.TrimRight(name, "/"), '/')
		names[i] = name[slash+1:]
	}
	return text.Printable(text.Clip(strings.Join(names, ", "), 80))
}

// Package page shows a day's reports as one HTML page, which has no script and loads nothing.
package page

import (
	"bytes"
	"cmp"
	_ "embed" // for the template
	"encoding/csv"
	"fmt"
	"html/template"
	"strings"

	"github.com/dustin/go-humanize"
)

// Name is the name of the page's file.
const Name = "index.html"

// signature is in the template, and must stay there: it lets a run replace the pages of earlier releases.
const signature = `<meta name="generator" content="baseball">`

//go:embed page.html
var source string

var layout = template.Must(template.New(Name).Parse(source))

// A Page has a day's reports.
type Page struct {
	Day          string
	ManifestLink string
	Reports      []Report
}

// A Report is a CSV file with a header, and the link to it.
type Report struct {
	Name string
	Link string
	CSV  []byte
}

// Render returns the page as HTML. The same page gives the same bytes.
func (p Page) Render() ([]byte, error) {
	data := struct {
		Page
		Tables []table
	}{Page: p}
	for _, report := range p.Reports {
		t, err := newTable(report)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", report.Name, err)
		}
		data.Tables = append(data.Tables, t)
	}
	var html bytes.Buffer
	if err := layout.Execute(&html, data); err != nil {
		return nil, err
	}
	return html.Bytes(), nil
}

// IsOurs tells whether [Page.Render] made a file.
func IsOurs(html []byte) bool { return bytes.Contains(html, []byte(signature)) }

// A table is a report as the template shows it.
type table struct {
	Report
	caption
	Header []cell
	Rows   [][]cell
}

// A cell is set to the right, as a figure, unless its column holds text.
type cell struct {
	Value  string
	IsText bool
}

func newTable(report Report) (table, error) {
	records, err := csv.NewReader(bytes.NewReader(report.CSV)).ReadAll()
	if err != nil {
		return table{}, err
	}
	t := table{Report: report, caption: cmp.Or(captions[report.Name], caption{Title: report.Name})}
	if len(records) == 0 {
		return t, nil
	}

	header, rows := records[0], records[1:]
	isText := make([]bool, len(header))
	for _, row := range rows {
		for i, value := range row {
			isText[i] = isText[i] || !isFigure(value)
		}
	}
	t.Header = cells(header, isText)
	for _, row := range rows {
		t.Rows = append(t.Rows, cells(row, isText))
	}
	return t, nil
}

func isFigure(value string) bool { return strings.Trim(value, "0123456789,.") == "" }

func cells(record []string, isText []bool) []cell {
	row := make([]cell, len(record))
	for i, value := range record {
		row[i] = cell{Value: value, IsText: isText[i]}
	}
	return row
}

// Size says how many rows the table has.
func (t table) Size() string {
	if len(t.Rows) == 1 {
		return "1 row"
	}
	return humanize.Comma(int64(len(t.Rows))) + " rows"
}

package accounts

import (
	"bytes"
	"encoding/csv"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// A column is one of a file, or a field of its JSON. Programs read them, so they may be added but must not change.
type column struct {
	name  string
	kind  valueKind
	value func(*row) string // "" if the row has none
}

type valueKind uint8

const (
	number    valueKind = iota
	plainText           // a time or an amount, which needs no escaping
	inputText           // anything that the input may hold
)

func (r *Ranking) columns() []column {
	digits := func(n int64) string { return strconv.FormatInt(n, 10) }
	ifSought := func(isSought bool, n int64) string {
		if !isSought {
			return ""
		}
		return digits(n)
	}
	all := []column{
		{"user", inputText, func(x *row) string { return x.name }},
		{"first", plainText, func(x *row) string { return x.first.String() }},
		{"last", plainText, func(x *row) string { return x.last.String() }},
		{"payments_in", number, func(x *row) string { return digits(x.payments[received]) }},
		{"payments_out", number, func(x *row) string { return digits(x.payments[sent]) }},
		{"received", plainText, func(x *row) string { return r.sum(x, received).String() }},
		{"sent", plainText, func(x *row) string { return r.sum(x, sent).String() }},
		{"currency", inputText, r.currency},
		{"max_degree", number, func(x *row) string { return digits(r.rows.maxDegree(x)) }},
		{"findings", number, func(x *row) string { return ifSought(r.options.Sought(), x.found().byKind.Total()) }},
		{"largest_finding", plainText, func(x *row) string { return x.found().largest.String() }},
	}
	for i, kind := range query.Kinds {
		count := func(x *row) string { return ifSought(r.options.N[i] > 0, x.found().byKind[i]) }
		all = append(all, column{strings.ReplaceAll(string(kind), "-", "_"), number, count})
	}
	return all
}

// A Format writes all the rows of a ranking.
type Format func(*Ranking, io.Writer) error

// FormatOf returns the format that a file's name asks for, or nil.
func FormatOf(path string) Format {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".csv":
		return (*Ranking).writeCSV
	case ".json":
		return (*Ranking).writeJSON
	}
	return nil
}

func (r *Ranking) writeCSV(w io.Writer) error {
	table := csv.NewWriter(w)
	columns := r.columns()
	cells := make([]string, len(columns))
	for i, c := range columns {
		cells[i] = c.name
	}
	if err := table.Write(cells); err != nil {
		return err
	}
	for _, id := range r.ids {
		for i, c := range columns {
			cells[i] = c.value(r.rows.at(id))
			if c.kind == inputText {
				cells[i] = text.Cell(cells[i])
			}
		}
		if err := table.Write(cells); err != nil {
			return err
		}
	}
	table.Flush()
	return table.Error()
}

// writeJSON writes an array, with a row on each line.
func (r *Ranking) writeJSON(w io.Writer) error {
	columns := r.columns()
	buf := []byte("[")
	for i, id := range r.ids {
		if i > 0 {
			buf = append(buf, ',')
		}
		buf = appendObject(append(buf, '\n'), columns, r.rows.at(id))
		if _, err := w.Write(buf); err != nil {
			return err
		}
		buf = buf[:0]
	}
	_, err := w.Write(append(buf, "\n]\n"...))
	return err
}

func appendObject(buf []byte, columns []column, x *row) []byte {
	separator := "{"
	for _, c := range columns {
		value := c.value(x)
		if value == "" {
			continue
		}
		buf = append(buf, separator+`"`+c.name+`":`...)
		separator = ","
		switch c.kind {
		case number:
			buf = append(buf, value...)
		case plainText:
			buf = strconv.AppendQuote(buf, value)
		case inputText:
			buf = append(buf, bytes.TrimSpace(text.JSON(value, ""))...)
		}
	}
	return append(buf, '}')
}

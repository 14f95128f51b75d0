package sink

import (
	"bytes"
	"encoding/csv"
	"path/filepath"
	"strings"
)

// tableRow returns a row of a CSV file, with its newline.
func tableRow(cells ...string) []byte {
	var row bytes.Buffer
	_ = csv.NewWriter(&row).WriteAll([][]string{cells}) // a buffer takes all
	return row.Bytes()
}

// isTableName reports whether a file's name asks for CSV.
func isTableName(path string) bool { return strings.EqualFold(filepath.Ext(path), ".csv") }

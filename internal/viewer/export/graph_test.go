package export

import (
	"strings"
	"testing"

	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

func TestEscapingNeverMakesOneUserOfTwo(t *testing.T) {
	g := &query.Graph{Flows: []query.Flow{
		{Actor: "=x", Target: "'=x"},
		{Actor: "a\x01", Target: `a\x01`},
		{Actor: "\ufffe", Target: "\uffff"},
	}}
	var table, graphML strings.Builder
	fixture.Must(t, writeCSV(&table, g, usersOf(g)))
	fixture.Must(t, writeGraphML(&graphML, g, usersOf(g)))
	fixture.Contains(t, table.String(), "'=x (2),'=x,", `a\x01 (2),a\x01,`)
	fixture.Contains(t, graphML.String(), `source="a\x01 (2)" target="a\x01"`, `source="\ufffe" target="\uffff"`)
}

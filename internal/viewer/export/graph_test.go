package export

import (
	"strings"
	"testing"

	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

func TestEscapingNeverMakesOneUserOfTwo(t *testing.T) {
	var builder query.GraphBuilder
	for actor, target := range map[string]string{"=x": "'=x", "a\x01": `a\x01`, "\ufffe": "\uffff"} {
		builder.Flow([]byte(actor), []byte(target))
	}
	g := builder.Graph()
	var table, graphML strings.Builder
	fixture.Must(t, writeCSV(&table, g))
	fixture.Must(t, writeGraphML(&graphML, g))
	fixture.Contains(t, table.String(), "'=x (2),'=x,", `a\x01 (2),a\x01,`)
	fixture.Contains(t, graphML.String(), `source="a\x01 (2)" target="a\x01"`, `source="\ufffe" target="\uffff"`)
}

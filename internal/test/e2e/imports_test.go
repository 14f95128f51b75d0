//go:build unix

package e2e

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"paygraph/internal/test/fixture"
)

// layers has the packages from the bottom up. One may import those of a lower layer, and those under the same entry.
var layers = [][]string{
	{"engine", "internal/text", "internal/panics", "internal/prefetch", "internal/hashtable"},
	{"internal/decode/money"},
	{"internal/decode/lines", "internal/source", "internal/query", "internal/generate"},
	{"internal/output"},
	{"internal/batch", "internal/state"},
	{"internal/decode"},
	{"internal/stage", "internal/guard", "internal/report"},
	{"internal/feed", "internal/inspect", "internal/analysis"},
	{"internal/monitor"},
	{"internal/pipeline"},
	{"internal/observer"},
	{"internal/sink"},
	{"internal/viewer", "ui"},
	{"internal/cli"},
}

// layerOf returns the layer of a package, and its entry there.
func layerOf(pkg string) (layer int, entry string) {
	layer = -1
	for i, entries := range layers {
		for _, e := range entries {
			if strings.HasPrefix(pkg+"/", e+"/") && len(e) > len(entry) {
				layer, entry = i, e
			}
		}
	}
	return layer, entry
}

// mayImport says what is wrong with an import, or returns "".
func mayImport(pkg, imported string) string {
	from, fromEntry := layerOf(pkg)
	to, toEntry := layerOf(imported)
	isViewer := fromEntry == "ui" || fromEntry == "internal/viewer"
	reads := []string{
		"internal/source",
		"internal/batch",
		"internal/decode",
		"internal/stage",
		"internal/guard",
		"internal/feed",
	}
	forViewers := []string{"engine", "internal/query", "internal/text", "internal/decode/money"}
	if fromEntry == "internal/viewer" {
		forViewers = append(forViewers, "internal/output", "internal/panics")
	}
	switch {
	case from < 0 || to < 0:
		return "each package needs a layer"
	case fromEntry == toEntry:
		return ""
	case to >= from:
		return "imports run down the layers"
	case isViewer && !slices.Contains(forViewers, toEntry):
		return "a viewer sees a run only through package query"
	case slices.Contains(reads, fromEntry) && toEntry == "internal/query":
		return "the parts that read know nothing of viewers"
	}
	return ""
}

func TestImportsRunOneWay(t *testing.T) {
	t.Parallel()
	const eachImport = `{{$pkg := .ImportPath}}{{range .Imports}}{{$pkg}} {{.}}{{"\n"}}{{end}}`
	list, err := exec.Command("go", "list", "-deps", "-f", eachImport, "paygraph/internal/cli").Output()
	fixture.Must(t, err)
	imports := regexp.MustCompile(`(?m)^paygraph/(\S+) paygraph/(\S+)$`).FindAllStringSubmatch(string(list), -1)
	if len(imports) == 0 {
		t.Fatalf("no import in:\n%s", list)
	}
	for _, m := range imports {
		if fault := mayImport(m[1], m[2]); fault != "" {
			t.Errorf("%s imports %s, but %s", m[1], m[2], fault)
		}
	}
}

package names_test

import (
	"strings"
	"testing"

	"paygraph/internal/text/names"
)

func TestTheNearestNames(t *testing.T) {
	const offered = "Bea-Ng Bea-Ngo bea-ng Bo-Chen Bea-Ng Corner-Cafe Al 7 71 72 73 74 75 76 José"
	for typed, want := range map[string]string{
		"BEA-NG":    "Bea-Ng bea-ng Bea-Ngo",
		"Bo-Cehn":   "Bo-Chen",
		"oB-Cehn":   "Bo-Chen",
		"Bo Cheng":  "Bo-Chen",
		"Bu Cheng":  "",
		"cafe":      "Corner-Cafe",
		"Xy":        "",
		"70":        "7 71 72 73 74",
		"JOSÉ":      "José",
		"Far-Away!": "",
	} {
		nearest := names.NewNearest(typed)
		for name := range strings.FieldsSeq(offered) {
			nearest.Offer([]byte(name))
		}
		if got := strings.Join(nearest.Names(), " "); got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}

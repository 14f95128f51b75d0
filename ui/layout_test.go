package ui

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

func TestTheFourPanelsAreOnEveryScreenFrom80By24(t *testing.T) {
	c := priced(t, demo())
	c.Inputs = append(c.Inputs, filepath.Join(t.TempDir(), "other.txt"))
	fixture.Write(t, c.Inputs[1], paid(0, address(1), address(2), "1"))
	r := readWith(t, c)
	for _, alerts := range []int{0, 1, 9} {
		r.view.Status.Alerts = make([]query.Alert, alerts)
		for _, at := range []size{{80, 24}, {80, 25}, {81, 60}, {120, 24}, {150, 30}, {200, 55}} {
			m := r.screen(at.width, at.height)
			for _, p := range panels {
				screen := m.press(p.digit).text()
				fixture.Contains(t, screen, "1 Median", "2 Degrees", "5 Evicted", "6 Ignored", "┏━ "+p.digit)
			}
		}
	}
}

func TestColumnsGiveWayBeforeANameIsCut(t *testing.T) {
	a, b := address(1), address(2)
	r := readWith(t, priced(t, paid(0, a, b, "5")+paid(70, a, address(3), "1,000,000 EUR")))
	narrow := r.screen(80, 24).text()
	fixture.Contains(t, narrow, "│ "+a+"  1")
	fixture.Contains(t, r.screen(92, 24).press("5 f").text(), a+" ↔ "+b)
	fixture.Contains(t, r.screen(200, 55).text(), a+" ↔ "+b+"  last paid 03:00:00", "−1,000,000.00 EUR")

	// Where even the names alone do not fit, each keeps both of its ends.
	fixture.Contains(t, r.screen(80, 24).text(), "│ "+a[:10], a[32:]+" ↔ "+b[:10], b[32:]+" │")
}

func TestBordersStandStillWhileAFilterIsTyped(t *testing.T) {
	m := read(t, generated()).screen(120, 40)
	corners := func() (at []int) {
		screen := []rune(m.text())
		for i, r := range screen {
			if strings.ContainsRune("╭┏", r) && strings.ContainsRune("123456", screen[i+3]) {
				at = append(at, i)
			}
		}
		return at
	}
	before := corners()
	m.press("/zzz")
	fixture.Contains(t, m.text(), "nothing matches /zzz")
	if after := corners(); len(before) != 6 || !slices.Equal(before, after) {
		t.Errorf("the corners went from %v to %v", before, after)
	}
}

func TestAnAlertsMarkGarblesNoTimeOnALowChart(t *testing.T) {
	r := readWith(t, priced(t, demo()))
	fixture.Contains(t, r.screen(80, 24).text(), " 03:01 ", " 03:02 ")
	r.view.Events = []query.Event{{Kind: query.AlertFired, Clock: fixture.Start + 60}}
	axis := strings.Split(r.screen(80, 24).text(), "\n")[8]
	fixture.Contains(t, axis, "  !  ", " 03:02 ")
}

func TestLongDecimalsGiveWayInANarrowTrace(t *testing.T) {
	r := readWith(t, priced(t, paid(0, address(1), address(2), "0.001196905052533791234567890123 ETH")))
	fixture.Contains(t, r.screen(80, 24).press("4 t").text(), address(2)+"  0.00119… ETH")
	fixture.Contains(t, r.screen(120, 24).press("4 t").text(), "0.001196905052533791234567890123 ETH")
}

package ui

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"paygraph/internal/test/fixture"
)

// firstKeys returns the keys of a panel's first rows, joined by spaces.
func (m *model) firstKeys(p *panel, n int) string {
	var keys []string
	for _, r := range p.list(m.scene()).rows {
		keys = append(keys, r.key)
	}
	return strings.Join(keys[:min(n, len(keys))], " ")
}

func lacks(t *testing.T, screen string, unwanted ...string) {
	t.Helper()
	for _, s := range unwanted {
		if strings.Contains(screen, s) {
			t.Errorf("%q is in:\n%s", s, screen)
		}
	}
}

func TestSGoesThroughTheOrdersThatARunHas(t *testing.T) {
	lines := []string{
		paid(40, "Victim", "Mule", "2000"), paid(41, "Mule", "Cash", "1900"), paid(50, "Boss", "Staff", "5000"),
	}
	for i := range 12 {
		lines = slices.Insert(lines, 0, paid(0, fmt.Sprint("Guest", i), "Cafe", "3"))
	}
	for i := range 10 {
		lines = append(lines, paid(55, "Club", fmt.Sprint("Member", i), "1"))
	}
	feed := strings.Join(lines, "")
	m := readWith(t, priced(t, feed)).screen(120, 40)
	for _, want := range [][2]string{
		{"degree", "Cafe"},
		{"growth", "Club"},
		{"money in", "Staff Mule Cash"},
		{"money out", "Boss Victim Mule"},
		{"findings", "Mule Cafe Club"},
		{"degree", "Cafe"},
	} {
		fixture.Contains(t, m.text(), "Top users · by "+want[0])
		if got := m.firstKeys(topPanel, 3); !strings.HasPrefix(got, want[1]) {
			t.Errorf("by %s: got %s, want %s", want[0], got, want[1])
		}
		m.press("s")
	}
	fixture.Contains(t, m.press("9 enter").text(), "fan-out · Club")
	fixture.Contains(t, m.press("esc s enter").text(), "pass-through · Mule")

	rewound := readWith(t, priced(t, feed)).screen(120, 40).press("g 03:00:45 enter s s")
	if got := rewound.firstKeys(topPanel, 2); got != "Mule Cash" {
		t.Errorf("by money in, before Staff was paid: got %s", got)
	}

	plain := read(t, feed).screen(120, 40)
	fixture.Contains(t, plain.press("ss").text(), "by degree")
	fixture.Contains(t, plain.press("9 s").text(), "needs --amount-field")
}

func TestTheFilterTakesExpressionsReasonsAndKinds(t *testing.T) {
	r := readWith(t, priced(t, demo()))
	screen := r.screen(200, 55).press("/no space actor enter").text()
	fixture.Contains(t, screen, "┏━ 6 Ignored", "no actor")
	lacks(t, screen, "late, ")

	screen = r.screen(200, 55).press("/pass-through|scatter enter").text()
	fixture.Contains(t, screen, "┏━ 9 Findings", "Mule-1", "Sink-1")
	lacks(t, screen, "fan-in")

	screen = r.screen(200, 55).press("/!cafe|late enter").text()
	fixture.Contains(t, screen, "┏━ 4 Top users", "fan-in", "no actor")
	lacks(t, screen, "Corner-Cafe", "late, ")

	fixture.Contains(t, r.screen(200, 55).press("/^corner.*e$ enter").text(), "Corner-Cafe · degree")
	fixture.Contains(t, r.screen(200, 55).press("/(a").text(), "taken as plain text: missing closing )")
}

func TestGGoesBackAndOnFromTheCursor(t *testing.T) {
	m := read(t, generated()).screen(120, 40)
	fixture.Contains(t, m.press("g -5m enter").text(), "clock 2016-04-07 03:01:54Z")
	fixture.Contains(t, m.press("g +1m30s enter").text(), "clock 2016-04-07 03:03:24Z")
	fixture.Contains(t, m.press("g +1h enter").text(), "clock 2016-04-07 03:06:54Z", "the nearest moment")
	fixture.Contains(t, m.press("g -5 enter").text(), "neither a line nor a time")
}

// clipboard returns what the terminal was last asked to copy.
func (m *model) clipboard(t *testing.T) string {
	sequences := strings.Split(fmt.Sprint(m.terminal), "\x1b]52;c;")
	copied, err := base64.StdEncoding.DecodeString(strings.TrimSuffix(sequences[len(sequences)-1], "\a"))
	fixture.Must(t, err)
	return string(copied)
}

func TestYCopiesAWholeNameAsText(t *testing.T) {
	long := strings.Repeat("W", 100)
	feed := fixture.FanOut(0, long, 3) + fixture.Payment(0, `rm\n\u001b`, "4711") + fixture.Payment(0, "4711", "Ana")
	m := read(t, feed).screen(80, 24)
	fixture.Contains(t, m.press("y").text(), "choose a row")
	for _, c := range [][2]string{{"4 y", long}, {"down y", "4711"}, {"end y", `rm\n\x1b`}} {
		if got := m.press(c[0]).clipboard(t); got != c[1] {
			t.Errorf("after %s: got %q, want %q", c[0], got, c[1])
		}
	}
}

func TestEscGoesBackOnePageToTheRowThatWasChosen(t *testing.T) {
	m := read(t, fixture.Payment(0, "Ana", "Bo")+fixture.Payment(0, "Ana", "Cy")).screen(80, 24)
	fixture.Contains(t, m.press("4 enter down enter").text(), "Cy · degree 1")
	fixture.Contains(t, m.press("esc").text(), "Ana · degree 2", "›Cy")
	fixture.Contains(t, m.press("esc").text(), "┏━ 4 Top users")
}

func TestSortedFindingsSayThatTheyAreOnlyTheLast(t *testing.T) {
	var feed strings.Builder
	for i := range 60 {
		feed.WriteString(fixture.FanOut(i, fmt.Sprint("Hub-", i), 10))
	}
	m := readWith(t, priced(t, feed.String())).screen(200, 55)
	fixture.Contains(t, m.press("9 s").text(), "by money · of the last 50")
}

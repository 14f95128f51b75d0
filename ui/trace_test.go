package ui

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

// laundering has a mule whose money goes on for four hops.
var laundering = paid(0, "Employer", "Victim", "3200 USD") +
	paid(10, "Victim", "Mule", "3150 USD") +
	paid(12, "Mule", "Cash-a", "1575 USD") +
	paid(13, "Mule", "Cash-b", "1417.50 USD") +
	paid(20, "Cash-a", "Offshore", "1560 USD") +
	paid(25, "Offshore", "Exchange", "900 USD") +
	paid(30, "Exchange", "Boss", "100 USD")

func TestATraceLeadsFromAccountToAccountAndBack(t *testing.T) {
	m := readWith(t, priced(t, laundering)).screen(100, 24)
	screen := m.press("9 end up t").text()
	fixture.Contains(t, screen, "Mule · 3 hops · window at 03:00:30 · ⚑ pass-through", "›└─ Victim", "└─ Exchange")
	lacks(t, screen, "Boss")
	fixture.Contains(t, m.press("+").text(), "4 hops", "└─ Boss")
	lacks(t, m.press("- - - - -").text(), "Offshore", "Employer")
	fixture.Contains(t, m.text(), "1 hop ·")

	fixture.Contains(t, m.press("down").text(), "›├─ Cash-a")
	fixture.Contains(t, m.press("enter").text(), "Cash-a · 1 hop")
	fixture.Contains(t, m.press("end enter").text(), "Offshore · 1 hop")
	fixture.Contains(t, m.press("esc esc").text(), "Mule · 1 hop", "›├─ Cash-a")
	fixture.Contains(t, m.press("up").text(), "›└─ Victim")
	fixture.Contains(t, m.press("esc").text(), "┏━ 9 Findings")
}

func TestATraceRewinds(t *testing.T) {
	m := readWith(t, priced(t, laundering)).screen(120, 40).press("9 end up t left left")
	fixture.Contains(t, m.text(), "window at 03:00:20", "Offshore")
	lacks(t, m.text(), "Exchange")
	fixture.Contains(t, m.press("g 03:00:00 enter").text(), "no payment in the window")
	fixture.Contains(t, m.press("l").text(), "Exchange")
}

func TestTTracesFromEveryListAndPage(t *testing.T) {
	r := readWith(t, priced(t, laundering+fixture.FanOut(65, "Gus", 9)+paid(-99, "Tardy", "Bo", "1")))
	for keys, want := range map[string]string{
		"3":                 "Gus",
		"4":                 "Gus",
		"5":                 "Employer",
		"6":                 "Tardy",
		"6 enter":           "Tardy",
		"9":                 "Cash-a",
		"9 enter down":      "Mule",
		"4 enter down down": "Gus",
	} {
		fixture.Contains(t, r.screen(120, 40).press(keys+" t").text(), "┏━ "+want+" · 3 hops")
	}
	fixture.Contains(t, r.screen(120, 40).press("1 t").text(), "choose a row")

	// The first payment of this finding has expired, so the screen goes back to it.
	fixture.Contains(t, r.screen(120, 40).press("9 end t").text(), "Victim · 3 hops · window at 03:00:10", "Employer")
}

func TestAnAnswerForOtherHopsIsDropped(t *testing.T) {
	m := readWith(t, priced(t, laundering)).screen(100, 24).press("9 end up")
	_, threeHops := m.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("t")})
	m.press("+").send(threeHops())
	fixture.Contains(t, m.text(), "4 hops", "Boss")
}

func TestTheEndOfAWideTraceCanBeReached(t *testing.T) {
	m := read(t, fixture.FanOut(0, "Gus", 2*traceRows)).screen(80, 24).press("4 t")
	fixture.Contains(t, m.text(), "came from no one", "went to 600 accounts", "›├─")
	fixture.Contains(t, m.press("end").text(), "└─ and 303 more", "›├─")
}

func TestATraceIsSavedAsACaseReport(t *testing.T) {
	m := readWith(t, priced(t, strings.ReplaceAll(laundering, "Mule", "../Mule"))).screen(120, 40)
	t.Chdir(t.TempDir())
	fixture.Contains(t, m.press("9 end up t + e").text(), "case report")
	m.press("enter")
	saved, _ := filepath.Glob("*")
	if len(saved) != 1 || !strings.HasSuffix(saved[0], "-line7--Mule-hops4.html") {
		t.Fatalf("saved %q:\n%s", saved, m.text())
	}
	fixture.Contains(t, fixture.Read(t, saved[0]), "../Mule", "4 hops", "Boss")
}

func TestAUsersPaymentLeadsToItsRecord(t *testing.T) {
	odd := `{"created_time":  1459998031,` + "\t" + `"actor": "Mule", "target": "Bo", "note": "` + "\u009b" + `"}`
	m := readWith(t, priced(t, laundering+odd+"\n")).screen(120, 40)
	fixture.Contains(t, m.press("4 enter p").text(), "← from  Victim  3,150.00 USD  line 2", "→ to    Cash-b")
	fixture.Contains(t, m.press("enter").text(), "Line 8", `{"created_time":  1459998031,\t"actor"`, `"\u009b"}`)
	if got, want := m.press("y").clipboard(t), strings.ReplaceAll(odd, "\u009b", `\u009b`); got != want {
		t.Errorf("copied %q, want %q", got, want)
	}
	if got := m.press("esc end y").clipboard(t); got+"\n" != paid(10, "Victim", "Mule", "3150 USD") {
		t.Errorf("copied %q", got)
	}
	fixture.Contains(t, m.press("p").text(), "Counterparties", "expires in")
}

func TestAnIgnoredLineIsShownWholeOrAsItWasKept(t *testing.T) {
	broken := strings.Repeat("x", 900) + "END"
	m := read(t, laundering+broken+"\n"+strings.Repeat("y", 2*longestCopy)+"\n").screen(200, 40)
	fixture.Contains(t, m.press("6 y").text(), "too long")
	if sent := fmt.Sprint(m.terminal); sent != "" {
		t.Errorf("sent %d bytes", len(sent))
	}
	fixture.Contains(t, m.press("down enter").text(), "Line 8 · not JSON", "xEND")
	m.page.(*recordPage).inquiry = inquiry[query.Record]{asked: true, err: errors.New("it is gone")}
	fixture.Contains(t, m.text(), "cannot be read again: it is gone", "xxxx")
}

package ui

import (
	stdcmp "cmp"
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"paygraph/engine"
	"paygraph/internal/analysis/patterns"
	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/generate"
	"paygraph/internal/observer/history"
	"paygraph/internal/query"
	"paygraph/internal/source"
	"paygraph/internal/test/fixture"
	"paygraph/internal/test/seeded"
	"paygraph/internal/text"
	"paygraph/internal/viewer/export"
)

var update = flag.Bool("update", false, "rewrite the golden screens")

// A finished is a run that has read a feed to its end.
type finished struct {
	run  query.Run
	view *query.View
}

func read(t testing.TB, feed string) finished {
	path := filepath.Join(t.TempDir(), "feed.txt")
	fixture.Write(t, path, feed)
	return readWith(t, run.Config{Inputs: []string{path}})
}

func readWith(t testing.TB, c run.Config) finished {
	if c.Decode.Time == "" {
		c.Decode = decode.Defaults
	}
	c.Rules = stdcmp.Or(c.Rules, fixture.Minute)
	c.View = &run.ViewOptions{History: history.DefaultLimits}
	r, err := run.Open(c)
	fixture.Must(t, err)
	queries := r.Queries()
	fixture.Must(t, r.Run(t.Context()))
	go func() { _ = r.Linger(t.Context()) }()
	view, err := queries.View(t.Context(), query.Listing{}, 0)
	fixture.Must(t, err)
	return finished{queries, view}
}

// screen returns a dashboard on the run, for which wall time stands still.
func (r finished) screen(width, height int) *model {
	m := newModel(context.Background(), r.run, func() time.Time { return r.view.Status.LastLine })
	m.terminal = new(strings.Builder)
	m.options.ParseTime = func(string) (engine.Time, bool) { return 0, false }
	m.options.Save = func(ctx context.Context, run query.Run, e query.Export) (string, error) {
		return export.Save(ctx, run, export.Request{Export: e})
	}
	m.send(r.view)
	m.send(tea.WindowSizeMsg{Width: width, Height: height})
	return m
}

// send delivers a message, and at once all that come of it.
func (m *model) send(msg tea.Msg) {
	cmds, ok := msg.(tea.BatchMsg)
	if !ok {
		_, cmd := m.Update(msg)
		cmds = tea.BatchMsg{cmd}
	}
	for _, cmd := range cmds {
		if cmd != nil {
			m.send(cmd())
		}
	}
}

var namedKeys = map[string]tea.KeyType{
	"left":   tea.KeyLeft,
	"right":  tea.KeyRight,
	"up":     tea.KeyUp,
	"down":   tea.KeyDown,
	"end":    tea.KeyEnd,
	"pgdown": tea.KeyPgDown,
	"tab":    tea.KeyTab,
	"enter":  tea.KeyEnter,
	"esc":    tea.KeyEsc,
}

// press takes the names of keys, or runs of characters, between spaces.
func (m *model) press(keys string) *model {
	for name := range strings.FieldsSeq(keys) {
		if name == "space" {
			m.send(tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}})
		} else if key, ok := namedKeys[name]; ok {
			m.send(tea.KeyMsg{Type: key})
		} else {
			m.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)})
		}
		m.catchUp()
	}
	return m
}

// catchUp does the subscription's work: it gets a view with the lists that the model has asked for.
func (m *model) catchUp() {
	if m.views.listing == m.latest.Moment.Listing {
		return
	}
	view, err := m.run.View(m.ctx, m.views.listing, 0)
	if err != nil {
		panic(err)
	}
	m.send(view)
}

func (m *model) text() string { return ansi.Strip(m.View()) }

func generated() string { return strings.Join(fixture.Feed(1, 3400), "") }

// priced returns the settings for a feed with amounts, in which --find all looks for patterns.
func priced(t testing.TB, feed string) run.Config {
	c := run.Config{
		Inputs:   []string{filepath.Join(t.TempDir(), "feed.txt")},
		Patterns: patterns.Options{Amounts: true, Cooldown: time.Minute},
		Decode:   decode.Defaults,
	}
	c.Decode.Amount = "amount"
	fixture.Must(t, c.Patterns.Choose("all"))
	fixture.Write(t, c.Inputs[0], feed)
	return c
}

func paid(second int, actor, target, amount string) string {
	const form = `{"created_time": %d, "actor": %q, "target": %q, "amount": %q}` + "\n"
	return fmt.Sprintf(form, int(fixture.Start)+second, actor, target, amount)
}

// demo is the feed of generate --patterns.
func demo() string {
	g := generate.New(generate.Options{Seed: 1, Rate: 8, Users: 220, Start: fixture.Start.UTC(), Patterns: true})
	var feed []byte
	for range 1500 {
		feed, _ = g.Next(feed)
	}
	return string(feed)
}

// address returns an invented name of 42 characters.
func address(n int) string { return fmt.Sprintf("0x%.20x", sha256.Sum256([]byte{byte(n)})) }

// readWallets reads a payment every six hours among long names, in a window of 30 days.
func readWallets(t testing.TB) finished {
	var feed strings.Builder
	for i := range 600 {
		from := i * i % 23
		feed.WriteString(paid(6*3600*i, address(from), address(from+1+i%(3+i/40)), fmt.Sprintf("%d.5 ETH", i%40)))
	}
	c := priced(t, feed.String())
	c.Rules = engine.Rules{Window: 30 * 24 * time.Hour}
	return readWith(t, c)
}

func TestGoldenScreens(t *testing.T) {
	sample := read(t, generated())
	found := readWith(t, priced(t, demo()))
	mule := readWith(t, priced(t, laundering))
	wallets := readWallets(t)
	for _, c := range []struct {
		name          string
		run           finished
		width, height int
		keys          string
	}{
		{"live", sample, 200, 55, ""},
		{"live", sample, 120, 40, ""},
		{"live", sample, 80, 24, ""},
		{"live", sample, 40, 12, ""},
		{"live", sample, 20, 3, ""},
		{"rewound", sample, 120, 40, "[["},
		{"user", sample, 120, 40, "[ 4 enter"},
		{"ignored", sample, 80, 24, "6 f down"},
		{"rate", sample, 80, 24, "mmmmm f +"},
		{"help", sample, 80, 42, "?"},
		{"patterns", found, 200, 55, ""},
		{"patterns", found, 120, 40, ""},
		{"patterns", found, 80, 24, ""},
		{"by-money", found, 120, 40, "ss 9 s"},
		{"trace", mule, 120, 40, "9 end up t"},
		{"trace", mule, 80, 24, "9 end up t"},
		{"payments", mule, 80, 24, "9 end up p"},
		{"wallets-trace", wallets, 200, 55, "4 t"},
		{"wallets-trace", wallets, 80, 24, "4 t"},
		{"wallets", wallets, 200, 55, ""},
		{"wallets", wallets, 120, 40, ""},
		{"wallets", wallets, 80, 24, ""},
	} {
		path := fmt.Sprintf("testdata/%s-%dx%d.txt", c.name, c.width, c.height)
		got := c.run.screen(c.width, c.height).press(c.keys).text() + "\n"
		if *update {
			fixture.Write(t, path, got)
		}
		if diff := cmp.Diff(fixture.Read(t, path), got); diff != "" {
			t.Errorf("%s (go test ./ui -update accepts it): %s", path, diff)
		}
	}
}

// awkward has the names and lines that a layout gets wrong.
func awkward() string {
	feed := []string{fixture.Circle(0, "Friend", 5), "\x1b[2J\a\t\xff\n", strings.Repeat("長", 500) + "\n"}
	names := []string{
		"山田太郎の大きな喫茶店",
		"👩‍👩‍👧 🇯🇵 ❤️ 👍🏽",
		`\u001b]0;title\u0007\n\u202e`,
		strings.Repeat("W",
			3000),
		"e\u0301\u0301\u200d",
	}
	for i, name := range names {
		feed = append(feed,
			fixture.FanOut(30*i+20, name, 30+i),
			fixture.Payment(-99, name, name+"2"),
			fixture.Circle(30*i+35, name, 40))
	}
	return strings.Join(feed, "")
}

func TestAnyKeysAtAnySizeFillTheScreenExactly(t *testing.T) {
	runs := []finished{
		read(t, awkward()), readWallets(t), read(t, ""), read(t, "broken\n"), read(t, fixture.Payment(0, "Ana", "Bo")),
		read(t, fixture.Circle(0, "Friend", 3)+fixture.Payment(2e9, "Wrong", "Date")+fixture.FanOut(1, "Late", 20)),
	}
	keys := strings.Fields("space left left right H L [ ] l + - m tab 1 2 3 4 5 6 7 8 9 " +
		"f down down up end pgdown enter enter / 山 esc ? . > g 9 enter G s s y M ! ( t t p")
	seeded.Check(t, func(t *rapid.T) {
		m := runs[max(0, rapid.IntRange(-4, len(runs)-1).Draw(t, "feed"))].screen(80, 24)
		for range 30 {
			actAtRandom(t, m, keys)
			checkScreenIsFilled(t, m)
		}
	})
}

// actAtRandom resizes the screen, uses the mouse or presses one of some keys.
func actAtRandom(t *rapid.T, m *model, keys []string) {
	switch rapid.IntRange(0, 5).Draw(t, "action") {
	case 0:
		width := rapid.IntRange(1, 220).Draw(t, "width")
		height := rapid.IntRange(1, 70).Draw(t, "height")
		m.send(tea.WindowSizeMsg{Width: width, Height: height})
	case 1:
		buttons := []tea.MouseButton{tea.MouseButtonLeft, tea.MouseButtonWheelDown}
		button := rapid.SampledFrom(buttons).Draw(t, "button")
		x := rapid.IntRange(0, m.width).Draw(t, "x")
		y := rapid.IntRange(0, m.height).Draw(t, "y")
		m.send(tea.MouseMsg{X: x, Y: y, Button: button})
	default:
		m.press(rapid.SampledFrom(keys).Draw(t, "key"))
	}
}

// checkScreenIsFilled checks that the screen has its size, the median, and no control character.
func checkScreenIsFilled(t *rapid.T, m *model) {
	screen := m.text()
	lines := strings.Split(screen, "\n")
	medianFits := m.width >= 20 && m.height >= 3
	lacksMedian := medianFits && !strings.Contains(screen, ansi.Strip(m.scene().median()))
	if len(lines) != m.height || lacksMedian {
		t.Fatalf("%d lines, or no median, at %dx%d:\n%s", len(lines), m.width, m.height, screen)
	}
	for _, line := range lines {
		if max(ansi.StringWidth(line), ansi.StringWidthWc(line)) > m.width || text.Printable(line) != line {
			t.Fatalf("at %dx%d: %q", m.width, m.height, line)
		}
	}
}

func TestEscapesInTheInputAreShownAsText(t *testing.T) {
	m := read(t, awkward()).screen(200, 60)
	fixture.Contains(t, m.text(), `\x1b[2J\a\t\xff`, `\x1b]0;title\a\n\u202e`, "山田太郎")
	if strings.Contains(m.View(), "\x1b]") {
		t.Error("an escape sequence reached the screen")
	}
}

func TestASpikeOfOneSecondShowsAtEveryZoom(t *testing.T) {
	var feed strings.Builder
	for second := range 30_000 {
		feed.WriteString(fixture.Payment(second, "Ana", "Bo"))
		if second == 29_970 {
			feed.WriteString(strings.Repeat(fixture.Payment(second, "Ana", "Bo"), 999))
		}
	}
	r := read(t, feed.String())
	for width := 60; width < 90; width++ {
		m := r.screen(width, 24).press("mmmmm f +++")
		for zoom := ""; !strings.Contains(zoom, "whole run"); m.press("-") {
			zoom = m.text()
			if rows := strings.Count(zoom, "│") + strings.Count(zoom, string(spikeSign)); rows < 10 {
				t.Fatalf("no spike in:\n%s", zoom)
			}
		}
	}
}

func TestWhatCannotBeReadAgainShowsTheFiguresThatWereKept(t *testing.T) {
	r := read(t, generated())
	want := r.screen(120, 40).press("[").scene()
	m := r.screen(120, 40).press("space")
	m.past.cursor = want.Clock
	m.send(momentAnswer{past: m.past, target: m.past.target(query.Listing{}), err: source.ErrPipe})
	fixture.Contains(t, m.text(), "KEPT", "a pipe cannot be read again", "not kept for this moment",
		"median "+want.Median.String(), "users "+text.Number(want.Users))
}

func TestAnExportWaitsForTheMomentUnderTheCursor(t *testing.T) {
	m := read(t, fixture.Circle(0, "Friend", 3)+fixture.FanOut(10, "Gus", 9)).screen(120, 40)
	t.Chdir(t.TempDir())
	_, rewind := m.Update(tea.KeyMsg{Type: tea.KeyLeft})
	m.press("e e").send(rewind())
	if saved, _ := filepath.Glob("*"); len(saved) != 1 || !strings.HasSuffix(saved[0], "-line3.txt") {
		t.Errorf("saved %q", saved)
	}
}

func BenchmarkView(b *testing.B) {
	m := read(b, generated()).screen(120, 40)
	for b.Loop() {
		m.send(m.latest)
		fixture.Contains(b, m.View(), "Why it moved")
	}
}

// slow has a payment every ten minutes. Every twentieth day, one account pays a crowd.
func slow(count int) string {
	var feed strings.Builder
	for i := range count {
		if day := i / 144; day%20 == 9 && i%144 < 60 {
			feed.WriteString(fixture.Payment(600*i, "4711", fmt.Sprint("New", i)))
		} else {
			feed.WriteString(fixture.Payment(600*i, fmt.Sprint("Friend", i%10), fmt.Sprint("Friend", (i+1)%10)))
		}
	}
	return feed.String()
}

func readSlow(t *testing.T, count int) finished {
	c := run.Config{
		Inputs: []string{filepath.Join(t.TempDir(), "feed.txt")},
		Rules:  engine.Rules{Window: 24 * time.Hour},
	}
	fixture.Write(t, c.Inputs[0], slow(count))
	return readWith(t, c)
}

func TestASlowFeedOpensOnItsDataAtItsOwnPace(t *testing.T) {
	screen := readSlow(t, 5000).screen(140, 40).text()
	fixture.Contains(t, screen, "whole run", "window 1d", "6.0 payments/h", "2016-04-14", "id 4711 paid 60 users")
	if strings.ContainsRune(screen, gapSign) {
		t.Errorf("the feed's usual pause is marked as a gap:\n%s", screen)
	}
}

func TestAWindowOfAllTimeShowsTheSecondsOfAShortRun(t *testing.T) {
	c := run.Config{
		Inputs: []string{filepath.Join(t.TempDir(), "feed.txt")},
		Rules:  engine.Rules{Window: engine.Forever},
	}
	fixture.Write(t, c.Inputs[0], fixture.Payment(0, "Ana", "Bo")+fixture.Circle(7, "Friend-", 5))
	fixture.Contains(t, readWith(t, c).screen(140, 40).text(), "window all", "since 03:00:07")
}

func TestAGreatMoveLeadsToItsUserOnTheirDay(t *testing.T) {
	m := readSlow(t, 5000).screen(140, 40)
	m.press("G")
	fixture.Contains(t, m.text(), "Greatest moves so far", "id 4711 paid 60 users")
	m.press("enter")
	if title := regexp.MustCompile(`id 4711 · .* at 2016-04-\d\d \d\d:\d\d`); !title.MatchString(m.text()) {
		t.Errorf("no page with a date:\n%s", m.text())
	}
}

func TestARewoundChartHasEachSecondEvenWhereTheRunHasMergedThem(t *testing.T) {
	m := readSlow(t, 40_000).screen(140, 40).press("g 1,310 enter + + + +")
	s := m.scene()
	if s.Lines() != 1310 || s.view.Series.At(s.view.Series.Find(s.Clock)).Seconds == 1 {
		t.Fatalf("after line %d, in a point that is not merged:\n%s", s.Lines(), m.text())
	}
	moves := slices.DeleteFunc(s.Moves, func(move query.Move) bool { return s.Clock-move.At > s.span()/2 })
	for _, move := range moves {
		p := s.series.At(s.series.Find(move.At))
		if p.From != move.At || p.Range(query.Median).Last != int64(move.To) {
			t.Errorf("the log has %+v, and the chart %+v", move, p)
		}
	}
	if len(moves) == 0 {
		t.Error("no move")
	}
	fixture.Contains(t, m.press("g 05:00 enter").text(), "clock 2016-04-16 05:00:00Z")
}

func TestAFindingIsDrawnAndLeadsToItsUsers(t *testing.T) {
	c := run.Config{
		Inputs:   []string{filepath.Join(t.TempDir(), "feed.csv")},
		Patterns: patterns.Options{Amounts: true},
		Decode:   decode.Defaults,
	}
	c.Decode.Format = decode.CSV
	c.Decode.Amount = "amount"
	fixture.Must(t, c.Patterns.Choose("cycle"))
	fixture.Write(t, c.Inputs[0], "created_time,actor,target,amount\n"+
		"1460000001,Ana,Bo,250.00\n"+
		"1460000002,Bo,Cy,245.00\n"+
		"1460000003,Cy,Ana,240.00\n"+
		"1460000009,Ana,\u3164,1\n")
	m := readWith(t, c).screen(160, 40)
	fixture.Contains(t, m.text(), "Findings", "money went from Ana", "1 payer ", "2 payees", `\u3164`)
	fixture.Contains(t, m.press("9 enter").text(), "Ana ─250.00─▶ Bo ─245.00─▶ Cy ─240.00─▶ Ana")
	fixture.Contains(t, m.press("down enter").text(), "Sent 1 payment (245.00) and received 1 (250.00)")
	fixture.Contains(t, m.press("left 9").text(), "none so far")
}

func TestMoneyIsChartedAndListedWithItsCurrency(t *testing.T) {
	c := run.Config{
		Inputs:   []string{filepath.Join(t.TempDir(), "feed.csv")},
		Patterns: patterns.Options{Amounts: true},
		Decode:   decode.Defaults,
	}
	c.Decode.Format = decode.CSV
	c.Decode.Amount = "amount"
	for amount, label := range map[string]string{"0.40": "0.4 ┼", "4000": "4000 ┼", "4e30": "100T ┼"} {
		fixture.Write(t, c.Inputs[0], "created_time,actor,target,amount\n"+
			"1460000001,Ana,Bo,"+amount+" EUR\n"+
			"1460000009,Bo,Cy,7 JPY\n")
		m := readWith(t, c).screen(200, 40)
		for m.figure != query.Volume {
			m.press("m")
		}
		fixture.Contains(t, m.text(), "Volume in EUR", label, "+7.00 JPY")
	}
}

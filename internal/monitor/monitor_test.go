package monitor_test

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"paygraph/internal/decode/lines"
	"paygraph/internal/pipeline"
	"paygraph/internal/source"
	"paygraph/internal/test/fixture"
)

func TestEveryLineHasOneOutcome(t *testing.T) {
	m := fixture.Moment(t, strings.Join(fixture.Feed(1, 3000), "")+"\n")
	if m.Lines() != 3001 || m.Blank != 1 || m.Late == 0 || m.Invalid == 0 || m.Reasons.Total() != m.Invalid {
		t.Errorf("got %+v", m.Figures)
	}
	rejected := m.LastRejected()
	if int64(len(rejected)) != m.Late+m.Invalid || rejected[0].Line <= rejected[1].Line {
		t.Errorf("%d late and %d invalid, but the list is %+v", m.Late, m.Invalid, rejected)
	}
}

func TestBucketsKeepTheMedianAndTheHubApart(t *testing.T) {
	m := fixture.Moment(t, fixture.FanOut(0, "Hub", 100_000)+strings.Join(fixture.Feed(1, 400), ""))
	for rows := 3; rows < 12; rows++ {
		buckets := m.Buckets(rows)
		users := 0
		for _, b := range buckets {
			users += b.Users
		}
		first, last := buckets[0], buckets[len(buckets)-1]
		endsAreApart := first.Median && first.Label() == "1" && last.Label() == "100000"
		if len(buckets) > rows || users != m.Users || !endsAreApart {
			t.Errorf("in %d rows: %+v", rows, buckets)
		}
	}
}

func TestAWrongDateIsToldFromAGap(t *testing.T) {
	const year = 365 * 86400
	at := func(seconds ...int) (feed string) {
		for i, second := range seconds {
			feed += fixture.Payment(second, "Ana", fmt.Sprint(i))
		}
		return feed
	}
	for feed, want := range map[string]string{
		at(0, 50*year, 1):                      "line 2 moved the clock 50y ahead",
		at(0, 50*year, 50*year+86400, 1, 2, 3): "line 2 moved the clock 50y ahead",
		at(year, 1, 2, 3):                      "line 1 set the clock",
		at(0, 9000, 1, 9001, 9002):             "",
	} {
		got := fixture.Moment(t, feed).Warning(fixture.Minute)
		if !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("%sgot %q, want %q", feed, got, want)
		}
	}
}

func TestTheWarningTellsDisorderFromAWrongDate(t *testing.T) {
	feed := func(second func(i int) int) (text string) {
		for i := range 40 {
			text += fixture.Payment(second(i), "Ana", fmt.Sprint(i))
		}
		return text
	}
	for want, second := range map[string]func(int) int{
		"has its newest first; add --sort":           func(i int) int { return -30 * i },
		"not in the order of its times; add --sort":  func(i int) int { return i * 7 % 40 * 100 * (i%3 - 1) },
		"--max-skew 1h guards against a wrong date$": func(i int) int { return i + 1e9*max(0, 1-(i-5)*(i-5)) },
		"^$": func(i int) int { return 10*i - 100*(i%10/9) },
	} {
		got := fixture.Moment(t, feed(second)).Warning(fixture.Minute)
		if !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestAPreparedSaveHoldsTheWholeGraph(t *testing.T) {
	r := fixture.NewRig(t, source.Once)
	sections := r.Monitor.Sections()
	graph := sections[len(sections)-1]
	prepare := graph.(pipeline.Preparer).Prepare
	if prepare() != nil {
		t.Error("an empty graph asks for preparation")
	}
	for piece := range slices.Chunk([]byte(fixture.FanOut(0, "Hub", 150_000)), lines.ReadSize) {
		r.Input.Write(string(piece))
	}
	r.Input.End()
	fixture.Must(t, r.Run(t.Context()))

	save := func() []byte {
		encode, err := graph.Save()
		fixture.Must(t, err)
		return bytes.Clone(encode())
	}
	prepare()()
	want := save()
	fixture.Must(t, graph.Restore(graph.Label().Version, want))
	plain := save()
	if edges := r.Monitor.Figures().Edges; edges != 150_000 || !bytes.Equal(plain, want) {
		t.Errorf("the graph has %d edges, and saves as %d bytes after %d", edges, len(plain), len(want))
	}
}

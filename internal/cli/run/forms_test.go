package run_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/observer/history"
	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

// A form writes payments in some way. Each must give the medians of JSON Lines.
type form struct {
	name   string
	config func(*run.Config)
	write  func(payments []engine.Payment) string
}

// each returns a writer that makes a row of each payment, and joins the rows between a head and a tail.
func each(head, between, tail string, row func(engine.Payment) string) func([]engine.Payment) string {
	return func(payments []engine.Payment) string {
		rows := make([]string, len(payments))
		for i, p := range payments {
			rows[i] = row(p)
		}
		return head + strings.Join(rows, between) + tail
	}
}

func object(p engine.Payment) string {
	return fmt.Sprintf("{\n \"created_time\": \"%s\",\n \"actor\": \"%s\", \"target\": \"%s\"\n}",
		p.Time, p.Actor, p.Target)
}

func rowWithNote(p engine.Payment) string {
	return fmt.Sprintf("%s,\"rent,\nand \"\"gas\"\"\n\",%s,%s", p.Time, p.Actor, p.Target)
}

func inUTF16(payments []engine.Payment) string {
	row := func(p engine.Payment) string { return fmt.Sprint(p.Actor, " ", p.Target, " ", int64(p.Time)) }
	text := each("% a comment\r", "\r", "\r", row)(payments)
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(text)
	return encoded
}

func table(c *run.Config) { c.Decode.Format = decode.CSV }

var forms = []form{
	{
		name:   "an array",
		config: func(*run.Config) {},
		write:  each("[\n", ",\n", "\n]\n", object),
	},
	{
		name:   "objects back to back",
		config: func(*run.Config) {},
		write:  each("", "", "", func(p engine.Payment) string { return strings.ReplaceAll(object(p), "\n", "") }),
	},
	{
		name:   "a page",
		config: func(c *run.Config) { c.Decode.Records = "r.data" },
		write:  each(`{"r": {"data": [`, ",", "]}}", object),
	},
	{
		name:   "notes of several lines",
		config: table,
		write:  each("created_time,note,actor,target\n", "\n", "\n", rowWithNote),
	},
	{
		name: "UTF-16 with CR alone and no header",
		config: func(c *run.Config) {
			d := &c.Decode
			d.Format = decode.CSV
			d.NoHeader = true
			d.Actor, d.Target, d.Time = "1", "2", "3"
			d.Encoding = "utf-16le"
		},
		write: inUTF16,
	},
}

// generated returns the valid payments of a generated feed, late ones included.
func generated(count int) (payments []engine.Payment) {
	b := fixture.Batch(strings.Join(fixture.Feed(4, count), ""))
	for row, outcome := range b.Outcomes {
		if outcome == batch.Pending {
			payments = append(payments, b.Hashed.At(row))
		}
	}
	return payments
}

func mediansOf(t *testing.T, payments []engine.Payment) string {
	graph, err := engine.New(fixture.Minute)
	fixture.Must(t, err)
	var medians strings.Builder
	for _, p := range payments {
		result, err := graph.Add(p)
		fixture.Must(t, err)
		fmt.Fprintln(&medians, result.Median)
	}
	return medians.String()
}

func TestEveryFormResumesAnywhere(t *testing.T) {
	payments := generated(400)
	for _, f := range forms {
		t.Run(f.name, func(t *testing.T) {
			text := f.write(payments)
			c := config(t)
			f.config(&c)
			fixture.Write(t, c.Inputs[0], text)
			wantFigures := complete(t, c).Figures
			want := outputs(t)

			t.Chdir(t.TempDir())
			c.State = "state"
			for piece := range slices.Chunk([]byte(text), len(text)/20|1) {
				fixture.Append(t, c.Inputs[0], string(piece))
				complete(t, c)
			}
			diff := cmp.Diff(mediansOf(t, payments), want.Medians) +
				cmp.Diff(want, outputs(t)) +
				cmp.Diff(wantFigures, complete(t, c).Figures)
			if diff != "" {
				t.Error(diff)
			}
		})
	}
}

// rewindsAsExplainScans checks that a run's history gives the moments that reading from the start does.
func rewindsAsExplainScans(t *testing.T, c run.Config) {
	t.Helper()
	c.View = &run.ViewOptions{History: history.Limits{Spacing: 1, Checkpoints: 100}}
	r, err := run.Open(c)
	fixture.Must(t, err)
	past := r.Queries()
	fixture.Must(t, r.Run(t.Context()))
	go func() { _ = r.Linger(t.Context()) }()
	last := r.Status().Lines()
	for part := int64(1); part <= 5; part++ {
		target := query.Target{Line: last * part / 5, Clock: query.LastSecond}
		input, err := c.NewFeed()
		fixture.Must(t, err)
		m, err := c.NewMonitor()
		fixture.Must(t, err)
		want, err := history.Scan{Feed: input, Monitor: m}.Moment(t.Context(), target)
		fixture.Must(t, err)
		got, err := past.Moment(t.Context(), target)
		fixture.Must(t, err)
		lacksPlace := got.PlaceOf(target.Line) == "" && c.Decode.Encoding == ""
		if diff := cmp.Diff(want, got); diff != "" || lacksPlace {
			t.Fatalf("after %s: %s", got.LineName(target.Line), diff)
		}
	}
}

func TestEveryFormRewinds(t *testing.T) {
	payments := generated(12_000)
	for _, f := range forms {
		t.Run(f.name, func(t *testing.T) {
			c := config(t)
			f.config(&c)
			fixture.Write(t, c.Inputs[0], f.write(payments))
			rewindsAsExplainScans(t, c)
		})
	}
}

func TestASortedRunRewindsAndNamesThePlacesOfItsLines(t *testing.T) {
	c := config(t)
	payments := generated(12_000)
	c.Sort = true
	c.Rules.MaxSkew = time.Hour
	slices.Reverse(payments)
	lines := each("", "", "", func(p engine.Payment) string {
		return fixture.Payment(int(p.Time-fixture.Start), p.Actor, p.Target)
	})
	fixture.Write(t, c.Inputs[0], fixture.Payment(2e9, "Wrong", "Date")+"broken\n"+lines(payments))
	rewindsAsExplainScans(t, c)

	slices.SortStableFunc(payments, func(a, b engine.Payment) int { return int(a.Time - b.Time) })
	got := outputs(t)
	if want := mediansOf(t, payments); got.Medians[:len(want)] != want {
		t.Error("the medians are not those of the sorted payments")
	}
	fixture.Contains(t, got.Rejects,
		`{"line":1,"place":"feed:2","reason":"not JSON","detail":"a payment is`,
		`"place":"feed:1","reason":"ahead","text":"{\"created_time\": \"2079`)
}

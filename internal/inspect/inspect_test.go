package inspect_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"paygraph/engine"
	"paygraph/internal/decode"
	"paygraph/internal/decode/times"
	"paygraph/internal/inspect"
	"paygraph/internal/source"
	"paygraph/internal/source/file"
	"paygraph/internal/test/fixture"
)

// rows returns 600 lines, in which users pay each other. The function gets the time in seconds from the start, two users, and the row's number.
func rows(secondsApart int, line func(second, a, b, i int) string) string {
	var b strings.Builder
	for i := range 600 {
		b.WriteString(line(i*secondsApart, 1+i%37, 1+(i%37+1+i%5)%37, i) + "\n")
	}
	return b.String()
}

func at(second int, layout string) string {
	return (fixture.Start + engine.Time(second)).UTC().Format(layout)
}

func epoch(second int) int { return int(fixture.Start) + second }

func inspected(t testing.TB, name, text string, given inspect.Settings) *inspect.Report {
	t.Helper()
	t.Chdir(t.TempDir())
	fixture.Write(t, name, text)
	given.Args = []string{name}
	r, err := inspect.Inputs(t.Context(), []source.Input{file.New(name, file.Options{Member: given.Member})}, given)
	fixture.Must(t, err)
	return r
}

func TestProposals(t *testing.T) {
	for _, c := range []struct{ name, text, flags, asks string }{
		{"messages.txt", "# who wrote to whom\n" + rows(60, func(s, a, b, _ int) string { return fmt.Sprint(a, b, epoch(s)) }),
			"--no-header --actor-field 1 --target-field 2 --time-field 3 --window 6h", ""},
		{"ratings.csv", rows(7200, func(s, a, b, i int) string { return fmt.Sprintf("%d,%d,%d,%d.25", a, b, 1+i%10, epoch(s)) }),
			"--no-header --actor-field 1 --target-field 2 --time-field 4 --window 30d", ""},
		{"contacts.dat", rows(20, func(s, a, b, _ int) string { return fmt.Sprintf("%d\t%d\t%d\t1A\t1B", s, 1400+a, 1400+b) }),
			"--no-header --actor-field 2 --target-field 3 --time-field 1 --time-unit s --window 1h", "What do the times 0, 20, 40 count?"},
		{"steps.csv", "sourceNodeId,targetNodeId,value,time\n" + rows(1, func(s, a, b, _ int) string { return fmt.Sprintf("%d,%d,9.5,%d", a, b, s/40) }),
			"--actor-field sourceNodeId --target-field targetNodeId --time-field time --time-unit d --amount-field value --window 7d", "--time-unit d"},
		{"chain.csv", "value,from_address,to_address,block_timestamp\n" + rows(0, func(s, a, b, i int) string { return fmt.Sprintf("%d,0x%x,0x%x,%d", 15e17+i, a, b, epoch(s)) }),
			"--actor-field from_address --target-field to_address --time-field block_timestamp --amount-field value", ""},
		{"statement.txt", "Statement\nDate;Time;Funding Source;From;To;Note\n" + rows(3600, func(s, a, b, _ int) string {
			return fmt.Sprintf("%s;Bank;U%d;U%d;\"two\nlines\"", at(s, "02.01.2006;15:04"), a, b)
		}), "--format csv --actor-field From --target-field To --date-field Date --time-field Time --time-format '%d.%m.%Y %H:%M' --window 7d", ""},
		{"week.csv", "payer,payee,date\n" + rows(600, func(s, a, b, _ int) string { return fmt.Sprintf("%d,%d,%s", a, b, at(s, "02/01/2006 15:04")) }),
			"--actor-field payer --target-field payee --time-field date --time-format '%d/%m/%Y %H:%M' --window 1d", "Which is the day"},
		{"zones.csv", "actor,target,created_time\n" + rows(0, func(s, a, b, _ int) string { return fmt.Sprintf("%d,%d,%s PDT", a, b, at(s, time.DateTime)) }),
			"--time-zone America/Los_Angeles", "Which zone is PDT?"},
		{"newest.txt", rows(1, func(s, a, b, _ int) string {
			return strings.TrimSpace(fixture.Payment(-s, fmt.Sprint(a), fmt.Sprint(b)))
		}), "--sort", ""},
		{"app.log", rows(0, func(s, a, b, _ int) string {
			return fmt.Sprintf(`pay-1 | {"ts": %d, "sender": {"bank_code": 1, "id": %d}, "receiver": {"bank_code": 2, "id": %d}}`, epoch(s), a, b)
		}), "--skip-prefix --actor-field sender.id --target-field receiver.id --time-field ts", ""},
		{"dump.tsv", rows(0, func(s, a, b, i int) string { return fmt.Sprintf("%d\t%d\t%d\t%d", i+1, a, b, epoch(s)) }),
			"--no-header --actor-field 2 --target-field 3 --time-field 4", ""},
		{"from-r.tsv", "to\tfrom\ttime\n" + rows(0, func(s, a, b, i int) string { return fmt.Sprintf("%d\t%d\t%d\t%d", i+1, a, b, epoch(s)) }),
			"--no-header --actor-field 3 --target-field 2 --time-field 4", ""},
		{"out.mixed", rows(0, func(s, a, b, _ int) string { return fmt.Sprintf("%d\t%d 1\t%d", a, b, epoch(s)) }),
			"--no-header --delimiter blanks --actor-field 1 --target-field 2 --time-field 4", ""},
		{"docker.log", rows(0, func(s, a, b, _ int) string {
			return fmt.Sprintf(`{"time": "2023-11-14T22:13:20Z", "log": %q}`, fixture.Payment(s, fmt.Sprint(a), fmt.Sprint(b)))
		}), "--actor-field log.actor --target-field log.target --time-field log.created_time", ""},
		{"banks.csv", "created_time,From Bank,target\n" + rows(0, func(s, a, b, _ int) string { return fmt.Sprintf("%d,%d,%d", epoch(s), a, b) }),
			"--actor-field 'From Bank'", "Is the actor"},
		{"paypal.csv", "created_time,TimeZone,actor,target\n" + rows(0, func(s, a, b, _ int) string { return fmt.Sprintf("%s,PDT,%d,%d", at(s, time.DateTime), a, b) }),
			"--time-zone America/Los_Angeles", "in the zone of"},
		{"konto.csv", "actor;target;created_time;Betrag;type\n" + rows(0, func(s, a, b, _ int) string { return fmt.Sprintf("%d;%d;%d;1.234,50 €;Charge", a, b, epoch(s)) }),
			"--amount-field Betrag --decimal-comma", "--reverse-when 'type=charge'"},
		{"pages.json", rows(0, func(s, a, b, _ int) string {
			return fmt.Sprintf(`{"paging": {"from": 1, "to": 2}, "result": {"items": [{"at": "%s", "src": %d, "dst": %d}]}}`, at(s, time.RFC3339), a, b)
		}), "--records result.items --actor-field src --target-field dst --time-field at", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := inspected(t, c.name, c.text, inspect.Settings{})
			if want := "paygraph " + c.name + " " + c.flags; r.Command() != want || r.Trial.Payments != 600 || r.Problem != "" {
				t.Errorf("want %s, got:\n%s%s", want, r.Text(), r.Problem)
			}
			if asked := strings.Join(r.Questions, " "); !strings.Contains(asked, c.asks) || (asked == "") != (c.asks == "") {
				t.Errorf("it asks %q", asked)
			}
		})
	}
}

func TestFlagsThatAreGivenAreKept(t *testing.T) {
	text := "from,to,step\n" + rows(1, func(s, a, b, _ int) string { return fmt.Sprintf("%d,%d,%d", a, b, s) })
	given := inspect.Settings{Decode: decode.Options{Actor: "to", Times: times.Options{Unit: "h"}}, Rules: engine.Rules{Window: 90 * time.Minute}}
	r := inspected(t, "a.csv", text, given)
	if want := "paygraph a.csv --actor-field to --target-field from --time-field step --time-unit h --window 90m"; r.Command() != want || len(r.Questions) > 0 {
		t.Errorf("got:\n%s", r.Text())
	}
}

func TestTheSpanOfALargeFileIsFromBothItsEnds(t *testing.T) {
	text := strings.Repeat(fixture.Payment(0, "Ana", "Bo"), 70_000) + fixture.Payment(3600, "Ana", "Bo")
	if r := inspected(t, "feed.txt", text, inspect.Settings{}); r.Whole || !r.Trial.Spanned || r.Trial.Last-r.Trial.First != 3600 {
		t.Errorf("got:\n%s", r.Text())
	}
}

func TestWhatIsNoFeedGetsNoCommand(t *testing.T) {
	for text, want := range map[string]string{
		"Dear Ana,\nthanks\n":                "neither JSON nor a table",
		"time,from,to\n42474.14817,Ana,Bo\n": "a spreadsheet's days",
		"Ana Bo 2016-04-14 01:00:08 PM\n":    "AM and PM",
		"a,b,c\nAna,Bo,tea\n":                "--time-field",
		"{\x00}\x00\n\x00":                   "--encoding utf-16le",
		`{"created_time": 1459999999}`:       "--actor-field",
	} {
		if r := inspected(t, "file.txt", text, inspect.Settings{}); !strings.Contains(r.Problem, want) || strings.Contains(r.Text(), "paygraph file.txt") {
			t.Errorf("%q: got %q and:\n%s", text, r.Problem, r.Text())
		}
	}
}

func TestNamesStayTextInTheCommand(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no POSIX shell")
	}
	const actor, target = "from $(touch x) 'a'", "to \x1b[2J%s\xff"
	r := inspected(t, "-a b.csv", "time,"+actor+","+target+"\n"+rows(0, func(s, a, b, _ int) string { return fmt.Sprintf("%d,%d,%d", epoch(s), a, b) }), inspect.Settings{})
	got, err := exec.Command("sh", "-c", `paygraph() { printf '%s\n' "$@"; }; `+r.Command()).Output()
	fixture.Must(t, err)
	fixture.Contains(t, string(got), "./-a b.csv\n--actor-field\n"+actor+"\n--target-field\n"+target+"\n")
	if strings.Contains(r.Text(), "\x1b") {
		t.Error("an escape sequence reached the report")
	}
}

// No file makes inspect panic, and a proposal is one that a run accepts.
func FuzzInspect(f *testing.F) {
	for _, text := range []string{"# a b t\n1 2 3\n2 1 4\n", "from,to,date\na,b,\"1/2/2016\"\n", `[{"data":[{"src":1,"dst":2,"t":3}]}]`, "x | {\"a\":\"{}\"}\n", ",,,\n"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path := filepath.Join(t.TempDir(), "file")
		fixture.Write(t, path, text)
		r, err := inspect.Inputs(t.Context(), []source.Input{file.New(path, file.Options{})}, inspect.Settings{Args: []string{path}})
		if err != nil {
			return
		}
		if !json.Valid(r.JSON()) || r.Text() == "" || r.Problem == "" && (r.Proposal.Decode.Validate() != nil || r.Trial.Payments == 0) {
			t.Errorf("got:\n%s", r.Text())
		}
	})
}

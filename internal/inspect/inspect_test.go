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

// A row is what a line of a test file is made from.
type row struct {
	i      int // from zero
	second int // since the start
	a, b   int // two different users
}

// at returns the row's time in a layout.
func (r row) at(layout string) string {
	return (fixture.Start + engine.Time(r.second)).UTC().Format(layout)
}

func (r row) epoch() int { return int(fixture.Start) + r.second }

// rows returns 600 lines, in which 37 users pay each other.
func rows(secondsApart int, line func(row) string) string {
	const users = 37
	var text strings.Builder
	for i := range 600 {
		r := row{i: i, second: i * secondsApart, a: 1 + i%users, b: 1 + (i+1+i%5)%users}
		text.WriteString(line(r) + "\n")
	}
	return text.String()
}

func inspected(t testing.TB, name, text string, given inspect.Settings) *inspect.Report {
	t.Helper()
	t.Chdir(t.TempDir())
	fixture.Write(t, name, text)
	given.Args = []string{name}
	input := file.New(name, file.Options{Member: given.Member})
	r, err := inspect.Inputs(t.Context(), []source.Input{input}, given)
	fixture.Must(t, err)
	return r
}

// proposals are files, each with the flags that read it, and a part of the question that it raises, if any.
var proposals = []struct{ name, text, flags, asks string }{
	{
		name: "messages.txt",
		text: "# who wrote to whom\n" + rows(60, func(r row) string {
			return fmt.Sprint(r.a, r.b, r.epoch())
		}),
		flags: "--no-header --actor-field 1 --target-field 2 --time-field 3 --window 6h",
	},
	{
		name: "ratings.csv",
		text: rows(7200, func(r row) string {
			return fmt.Sprintf("%d,%d,%d,%d.25", r.a, r.b, 1+r.i%10, r.epoch())
		}),
		flags: "--no-header --actor-field 1 --target-field 2 --time-field 4 --window 30d",
	},
	{
		name: "contacts.dat",
		text: rows(20, func(r row) string {
			return fmt.Sprintf("%d\t%d\t%d\t1A\t1B", r.second, 1400+r.a, 1400+r.b)
		}),
		flags: "--no-header --actor-field 2 --target-field 3 --time-field 1 --time-unit s --window 1h",
		asks:  "What do the times 0, 20, 40 count?",
	},
	{
		name: "steps.csv",
		text: "sourceNodeId,targetNodeId,value,time\n" + rows(1, func(r row) string {
			return fmt.Sprintf("%d,%d,9.5,%d", r.a, r.b, r.second/40)
		}),
		flags: "--actor-field sourceNodeId --target-field targetNodeId --time-field time --time-unit d " +
			"--amount-field value --window 7d",
		asks: "--time-unit d",
	},
	{
		name: "chain.csv",
		text: "value,from_address,to_address,block_timestamp\n" + rows(0, func(r row) string {
			return fmt.Sprintf("%d,0x%x,0x%x,%d", 15e17+r.i, r.a, r.b, r.epoch())
		}),
		flags: "--actor-field from_address --target-field to_address --time-field block_timestamp --amount-field value",
	},
	{
		name: "statement.txt",
		text: "Statement\nDate;Time;Funding Source;From;To;Note\n" + rows(3600, func(r row) string {
			return fmt.Sprintf("%s;Bank;U%d;U%d;\"two\nlines\"", r.at("02.01.2006;15:04"), r.a, r.b)
		}),
		flags: "--format csv --actor-field From --target-field To --date-field Date --time-field Time " +
			"--time-format '%d.%m.%Y %H:%M' --window 7d",
	},
	{
		name: "week.csv",
		text: "payer,payee,date\n" + rows(600, func(r row) string {
			return fmt.Sprintf("%d,%d,%s", r.a, r.b, r.at("02/01/2006 15:04"))
		}),
		flags: "--actor-field payer --target-field payee --time-field date --time-format '%d/%m/%Y %H:%M' --window 1d",
		asks:  "Which is the day",
	},
	{
		name: "zones.csv",
		text: "actor,target,created_time\n" + rows(0, func(r row) string {
			return fmt.Sprintf("%d,%d,%s PDT", r.a, r.b, r.at(time.DateTime))
		}),
		flags: "--time-zone America/Los_Angeles",
		asks:  "Which zone is PDT?",
	},
	{
		name: "newest.txt",
		text: rows(1, func(r row) string {
			return strings.TrimSpace(fixture.Payment(-r.second, fmt.Sprint(r.a), fmt.Sprint(r.b)))
		}),
		flags: "--sort",
	},
	{
		name: "app.log",
		text: rows(0, func(r row) string {
			const users = `"sender": {"bank_code": 1, "id": %d}, "receiver": {"bank_code": 2, "id": %d}`
			return fmt.Sprintf(`pay-1 | {"ts": %d, `+users+`}`, r.epoch(), r.a, r.b)
		}),
		flags: "--skip-prefix --actor-field sender.id --target-field receiver.id --time-field ts",
	},
	{
		name: "dump.tsv",
		text: rows(0, func(r row) string {
			return fmt.Sprintf("%d\t%d\t%d\t%d", r.i+1, r.a, r.b, r.epoch())
		}),
		flags: "--no-header --actor-field 2 --target-field 3 --time-field 4",
	},
	{
		name: "from-r.tsv",
		text: "to\tfrom\ttime\n" + rows(0, func(r row) string {
			return fmt.Sprintf("%d\t%d\t%d\t%d", r.i+1, r.a, r.b, r.epoch())
		}),
		flags: "--no-header --actor-field 3 --target-field 2 --time-field 4",
	},
	{
		name: "out.mixed",
		text: rows(0, func(r row) string {
			return fmt.Sprintf("%d\t%d 1\t%d", r.a, r.b, r.epoch())
		}),
		flags: "--no-header --delimiter blanks --actor-field 1 --target-field 2 --time-field 4",
	},
	{
		name: "docker.log",
		text: rows(0, func(r row) string {
			payment := fixture.Payment(r.second, fmt.Sprint(r.a), fmt.Sprint(r.b))
			return fmt.Sprintf(`{"time": "2023-11-14T22:13:20Z", "log": %q}`, payment)
		}),
		flags: "--actor-field log.actor --target-field log.target --time-field log.created_time",
	},
	{
		name: "banks.csv",
		text: "created_time,From Bank,target\n" + rows(0, func(r row) string {
			return fmt.Sprintf("%d,%d,%d", r.epoch(), r.a, r.b)
		}),
		flags: "--actor-field 'From Bank'",
		asks:  "Is the actor",
	},
	{
		name: "paypal.csv",
		text: "created_time,TimeZone,actor,target\n" + rows(0, func(r row) string {
			return fmt.Sprintf("%s,PDT,%d,%d", r.at(time.DateTime), r.a, r.b)
		}),
		flags: "--time-zone America/Los_Angeles",
		asks:  "in the zone of",
	},
	{
		name: "konto.csv",
		text: "actor;target;created_time;Betrag;type\n" + rows(0, func(r row) string {
			return fmt.Sprintf("%d;%d;%d;1.234,50 €;Charge", r.a, r.b, r.epoch())
		}),
		flags: "--amount-field Betrag --decimal-comma",
		asks:  "--reverse-when 'type = Charge'",
	},
	{
		name: "pages.json",
		text: rows(0, func(r row) string {
			item := fmt.Sprintf(`{"at": "%s", "src": %d, "dst": %d}`, r.at(time.RFC3339), r.a, r.b)
			return `{"paging": {"from": 1, "to": 2}, "result": {"items": [` + item + `]}}`
		}),
		flags: "--records result.items --actor-field src --target-field dst --time-field at",
	},
}

func TestProposals(t *testing.T) {
	for _, c := range proposals {
		t.Run(c.name, func(t *testing.T) {
			r := inspected(t, c.name, c.text, inspect.Settings{})
			want := "paygraph " + c.name + " " + c.flags
			if r.Command() != want || r.Trial.Payments != 600 || r.Problem != "" {
				t.Errorf("want %s, got:\n%s%s", want, r.Text(), r.Problem)
			}
			asked := strings.Join(r.Questions, " ")
			if !strings.Contains(asked, c.asks) || (asked == "") != (c.asks == "") {
				t.Errorf("it asks %q", asked)
			}
		})
	}
}

func TestFlagsThatAreGivenAreKept(t *testing.T) {
	text := "from,to,step\n" + rows(1, func(r row) string { return fmt.Sprintf("%d,%d,%d", r.a, r.b, r.second) })
	given := inspect.Settings{
		Decode: decode.Options{Actor: "to", Times: times.Options{Unit: "h"}},
		Rules:  engine.Rules{Window: 90 * time.Minute},
	}
	r := inspected(t, "a.csv", text, given)
	const want = "paygraph a.csv --actor-field to --target-field from --time-field step --time-unit h --window 90m"
	if r.Command() != want || len(r.Questions) > 0 {
		t.Errorf("got:\n%s", r.Text())
	}
}

func TestTheSpanOfALargeFileIsFromBothItsEnds(t *testing.T) {
	text := strings.Repeat(fixture.Payment(0, "Ana", "Bo"), 70_000) + fixture.Payment(3600, "Ana", "Bo")
	r := inspected(t, "feed.txt", text, inspect.Settings{})
	if r.Whole || !r.Trial.Spanned || r.Trial.Last-r.Trial.First != 3600 {
		t.Errorf("got:\n%s", r.Text())
	}
}

func TestOneWrongDateIsNoReasonToSort(t *testing.T) {
	const fiftyYears = 50 * 365 * 86400
	var feed strings.Builder
	for second := range 60 {
		if second == 5 {
			second += fiftyYears
		}
		feed.WriteString(fixture.Payment(second, "Ana", "Bo"))
	}
	if r := inspected(t, "feed.txt", feed.String(), inspect.Settings{}); r.Proposal.Sort {
		t.Errorf("got:\n%s", r.Text())
	}
}

const timeUnderAnEmptyKey = `{"":"2016-04-07T03:33:19Z","from":"a","to":"b"}`

func TestAnEmptyKeyDoesNotHideTheTime(t *testing.T) {
	const text = `{"":"2016-04-07T03:33:19Z","paid":"2016-04-07T03:33:19Z","from":"a","to":"b"}`
	r := inspected(t, "file.txt", text, inspect.Settings{})
	if r.Problem != "" || r.Proposal.Decode.Time != "paid" {
		t.Errorf("got:\n%s", r.Text())
	}
}

func TestWhatIsNoFeedGetsNoCommand(t *testing.T) {
	for text, want := range map[string]string{
		"Dear Ana,\nthanks\n":             "neither JSON nor a table",
		"Ana Bo 2016-04-14 01:00:08 PM\n": "AM and PM",
		"a,b,c\nAna,Bo,tea\n":             "--time-field",
		"{\x00}\x00\n\x00":                "--encoding utf-16le",
		`{"created_time": 1459999999}`:    "--actor-field",
		`{"columns":["t","from","to"],"index":[0],"data":[[1459999999,"a","b"]]}`:           "orient=split",
		`{"time":{"0":1459999999,"1":1459999999},"from":{"0":1,"1":2},"to":{"0":2,"1":3}}`:  "orient=columns",
		`{"0":{"time":1459999999,"from":1,"to":2},"1":{"time":1459999999,"from":2,"to":3}}`: "orient=columns or index",
		timeUnderAnEmptyKey: "no flag can name the empty key",
	} {
		r := inspected(t, "file.txt", text, inspect.Settings{})
		if !strings.Contains(r.Problem, want) || strings.Contains(r.Text(), "paygraph file.txt") {
			t.Errorf("%q: got %q and:\n%s", text, r.Problem, r.Text())
		}
	}
}

func TestTheSheetWithThePaymentsIsChosen(t *testing.T) {
	payments := fixture.TextRow("Account", "12345", "Currency", "EUR") + fixture.TextRow("Date", "From", "To") +
		rows(0, func(r row) string { return fixture.TextRow(r.at(time.RFC3339), fmt.Sprint(r.a), fmt.Sprint(r.b)) })
	book := fixture.Workbook{Sheets: []fixture.Sheet{
		{Name: "Totals", Rows: fixture.TextRow("Date", "From", "To") + fixture.TextRow("2016-04-07", "March", "April")},
		{Name: "All of them", Rows: payments},
	}}
	r := inspected(t, "bank.xlsx", book.Bytes(t), inspect.Settings{})
	const want = "paygraph bank.xlsx --member 'All of them' --actor-field From --target-field To --time-field Date"
	if r.Command() != want || r.Trial.Payments != 600 {
		t.Errorf("got:\n%s%s", r.Text(), r.Problem)
	}
}

func TestNamesStayTextInTheCommand(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no POSIX shell")
	}
	const actor, target = "from $(touch x) 'a'", "to \x1b[2J%s\xff"
	text := "time," + actor + "," + target + "\n" + rows(0, func(r row) string {
		return fmt.Sprintf("%d,%d,%d", r.epoch(), r.a, r.b)
	})
	r := inspected(t, "-a b.csv", text, inspect.Settings{})
	got, err := exec.Command("sh", "-c", `paygraph() { printf '%s\n' "$@"; }; `+r.Command()).Output()
	fixture.Must(t, err)
	fixture.Contains(t, string(got), "./-a b.csv\n--actor-field\n"+actor+"\n--target-field\n"+target+"\n")
	if strings.Contains(r.Text(), "\x1b") {
		t.Error("an escape sequence reached the report")
	}
}

// No file makes inspect panic, and a proposal is one that a run accepts.
func FuzzInspect(f *testing.F) {
	for _, text := range []string{
		"# a b t\n1 2 3\n2 1 4\n",
		"from,to,date\na,b,\"1/2/2016\"\n",
		`[{"data":[{"src":1,"dst":2,"t":3}]}]`,
		"x | {\"a\":\"{}\"}\n",
		",,,\n",
		timeUnderAnEmptyKey,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path := filepath.Join(t.TempDir(), "file")
		fixture.Write(t, path, text)
		inputs := []source.Input{file.New(path, file.Options{})}
		r, err := inspect.Inputs(t.Context(), inputs, inspect.Settings{Args: []string{path}})
		if err != nil {
			return
		}
		cannotRun := r.Problem == "" && (r.Proposal.Decode.Validate() != nil || r.Trial.Payments == 0)
		if !json.Valid(r.JSON()) || r.Text() == "" || cannotRun {
			t.Errorf("got:\n%s", r.Text())
		}
	})
}

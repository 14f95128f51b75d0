package cli_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	loadSample = "load --store f.db --people people.jsonl meetings.jsonl"
	askSample  = "--json --at 2017-11-20T00:00:00Z 1 2 3 4"

	sampleNights = `"nights":3,"night_dates":["2017-11-14","2017-11-17","2017-11-18"]`

	sampleAnswers = `{"user":1,"most_seen":{"id":2,"hours":43.5,"seconds":156600},` +
		`"best_friend":{"id":2,"hours":34,"seconds":122400},` +
		`"crush":{"id":2,"hours":43.5,"seconds":156600,` + sampleNights + `},` +
		`"mutual_love":{"id":2,"hours":43.5,"seconds":156600},` +
		`"mutual_love_all_time":{"id":3,"hours":344,"seconds":1238400}}
{"user":2,"most_seen":{"id":1,"hours":43.5,"seconds":156600},"best_friend":{"id":1,"hours":9.5,"seconds":34200},` +
		`"crush":{"id":1,"hours":43.5,"seconds":156600,` + sampleNights + `},` +
		`"mutual_love":{"id":1,"hours":43.5,"seconds":156600}}
{"user":3,"most_seen":{"id":1,"hours":8,"seconds":28800},"best_friend":{"id":1,"hours":8,"seconds":28800},` +
		`"mutual_love_all_time":{"id":1,"hours":344,"seconds":1238400}}
{"user":4}
`
)

func checkSampleAnswers(t *testing.T, ask string) {
	t.Helper()
	if diff := cmp.Diff(sampleAnswers, expect(t, ask+askSample, 0).stdout); diff != "" {
		t.Errorf("answers (-want +got):\n%s", diff)
	}
}

func TestLoadServeAsk(t *testing.T) {
	inSampleFolder(t)
	for range 2 {
		expect(t, loadSample, 0, "4 people; 4 meetings stored, 1 dropped as not between friends\n")
	}
	_, ask := serve(t, "--store f.db")
	checkSampleAnswers(t, ask)

	want := `User 2, in the week before 2017-11-20 00:00:00 UTC
  Most seen              user 1      43 h 30 min together
  Best friend            user 1      9 h 30 min together, away from your places
  Crush                  user 1      43 h 30 min together, and 3 nights: 2017-11-14, 2017-11-17, 2017-11-18
  Mutual love            user 1      43 h 30 min together
  Mutual love, all time  no one

`
	got := expect(t, ask+"--at 2017-11-20T01:00:00+01:00 98 2 99", 1, "no such user: 98, 99").stdout
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("text (-want +got):\n%s", diff)
	}

	// A running server sees a change at once: user 1 no longer lists user 2.
	friends(t, "load --store f.db --people -", `{"id": 1, "friends": [3]}`)
	contains(t, expect(t, ask+askSample, 0).stdout, `{"user":1,"most_seen":{"id":3,`, `{"user":2}`)
}

func TestRadius(t *testing.T) {
	inSampleFolder(t)
	expect(t, loadSample, 0)
	_, ask := serve(t, "--store f.db --radius 5000") // The two homes are 3.4 km apart.
	if got := expect(t, ask+askSample, 0).stdout; strings.Contains(got, "crush") {
		t.Errorf("got %s", got)
	}
}

func TestLoadSaysWhatWentWrong(t *testing.T) {
	inSampleFolder(t)
	expect(t, "load --store f.db meetings.jsonl", 0, "5 invalid", "Load the people")
	expect(t, "load --store f.db --people meetings.jsonl", 1, `meetings.jsonl:1: not a person: "id" is missing`)
	expect(t, "load --store f.db people.jsonl", 1, "people.jsonl: no line is a meeting")
	expect(t, "load --store people.jsonl meetings.jsonl", 1, "not a database")
	expect(t, "load --store f.db .", 1, "is a folder")

	expect(t, "load --store new.db meetings.jsonl missing.jsonl", 1, "missing.jsonl")
	expect(t, "serve --store new.db --listen 127.0.0.1:0", 1, `"friends load" makes a store`)

	sample, err := os.ReadFile("meetings.jsonl")
	must(t, err)
	r := friends(t, "load --store f.db --people people.jsonl -", strings.Repeat("oops\n", 50)+string(sample))
	contains(t, r.stderr, "stdin:10: ",
		`4 meetings stored, 1 dropped as not between friends, 50 invalid and set aside in the table "invalid"`)
	if r.code != 0 || strings.Contains(r.stderr, "stdin:11: ") {
		t.Errorf("want exit 0 and only ten lines shown, got %+v", r)
	}
}

func TestWrongUsage(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"frobnicate":                                  "unknown command",
		"load meetings.jsonl":                         "store",
		"load --store f.db":                           "name a file",
		"load --store f.db --people - -":              "only once",
		"load --kafka 127.0.0.1:0 -":                  "redis",
		"load --store cql://127.0.0.1:0/k -":          "friends process",
		"generate":                                    "out",
		"generate --out d --users 2":                  "users must be",
		"generate --out d --users 9 --friends 9":      "fewer than users",
		"generate --out d --days 0":                   "days must be",
		"generate --out d --end yesterday":            "with its zone",
		"generate --out d --end 9000-01-01T00:00:00Z": "within a day from now",
		"process --store f.db":                        "kafka",
		"serve --store postgres://x/y":                "cql://",
		"serve --store cql://127.0.0.1:0/k":           "add --redis",
		"serve --store f.db --redis nowhere":          "redis://",
		"serve --store f.db --radius NaN":             "above 0",
		"serve --store f.db --tls-cert c.pem":         "tls-key",
		"serve --store f.db --listen :0":              "the answers are private", // With no store, it cannot listen.
		"ask":                                         "at least 1",
		"ask bo":                                      `"bo" is not a user`,
		"token 1":                                     "key",
	} {
		expect(t, line, 2, want, "--help")
	}
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("wrong usage left %v behind", left)
	}
}

func TestGeneratedFilesAndStoreAgreeAndHoldEveryCategory(t *testing.T) {
	t.Chdir(t.TempDir())
	const generate = "generate --users 48 --friends 6 --days 8 --end 2025-04-07T00:00:00Z "
	expect(t, generate+"--store direct.db", 0)
	expect(t, generate+"--out .", 0)
	expect(t, generate+"--out . --seed 2", 1, "exists")
	expect(t, loadSample, 0)

	_, askDirect := serve(t, "--store direct.db")
	_, askLoaded := serve(t, "--store f.db")
	for _, user := range []string{"1", "9", "17", "25", "33", "41"} { // the first of each city
		question := "--json --at 2025-04-07T00:00:00Z " + user
		direct := expect(t, askDirect+question, 0).stdout
		contains(t, direct, `"most_seen"`, `"best_friend"`, `"crush"`, `"mutual_love"`, `"mutual_love_all_time"`)
		contains(t, expect(t, askLoaded+question, 0).stdout, direct)
	}
}

func TestDemo(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("FRIENDS_TOKEN", "meant for another server")
	r := expect(t, "demo", 0, "$ friends generate", "$ friends load", "$ friends serve", "$ friends ask")
	contains(t, r.stdout, "User 1,", "nights:", "User 6,")
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("the demo left %v behind", left)
	}
}

//go:build unix

package e2e

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
	"paygraph/internal/text"
)

// withSocket returns a folder, and the path of a socket. A test's own folder may have too long a name for one.
func withSocket(t testing.TB) (folder, string) {
	short, err := os.MkdirTemp("", "pg") //nolint:usetesting // see above
	fixture.Must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(short) })
	return newFolder(t), filepath.Join(short, "socket")
}

func (f folder) awaitAnswer(t testing.TB, says string, args ...string) {
	t.Helper()
	fixture.Eventually(t, func() string {
		r := finish(t, f.command(args...))
		return fixture.Lacks(r.stdout+r.stderr, says)
	})
}

func TestFromAnAlertToItsCulpritThroughRotationsAndARestart(t *testing.T) {
	t.Parallel()
	dir, socket := withSocket(t)
	lines := fixture.Feed(1, 6000)
	feed := dir.path("feed.txt")
	fixture.Write(t, dir.path("whole.txt"), strings.Join(lines, ""))
	args := []string{
		"--headless", "-f", "feed.txt", "-o", "medians", "--state", "state",
		"--listen", socket, "--alert", "max_degree > 150", "--alerts", "alerts",
	}
	p := dir.start(t, args...)
	for i, some := range slices.Collect(slices.Chunk(lines, 1500)) {
		if i > 0 {
			fixture.Must(t, os.Rename(feed, fmt.Sprint(feed, "-2016040", i)))
		}
		fixture.Write(t, feed, strings.Join(some, ""))
		dir.awaitAnswer(t, "after line "+text.Number(1500*(i+1)), "explain", socket)
		if i%2 == 1 {
			p.end(t, []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL}[i/2])
			p = dir.start(t, args...)
		}
	}
	dir.awaitAnswer(t, "after line 6,000", "explain", socket)
	fixture.Must(t, exec.Command("gzip", feed+"-20160401", feed+"-20160402").Run())
	if info, err := os.Stat(socket); err != nil || info.Mode().Perm() != 0o660 {
		t.Errorf("the socket: %v, %v", info, err)
	}

	clean := dir.run(t, "--headless", "whole.txt", "-o", os.DevNull,
		"--alert", "max_degree > 150", "--alerts", "-").stdout
	dir.await(t, "alerts", clean)
	var alert struct {
		Line int
		User string
	}
	fixture.Must(t, json.NewDecoder(strings.NewReader(clean)).Decode(&alert))
	resumed := regexp.MustCompile(`the run resumed after line (\d),(\d{3}), ` +
		`and the lists of evicted and ignored lines start there\n`)
	same := func(line int, args ...string) {
		args = append([]string{"--line", fmt.Sprint(line)}, args...)
		want := dir.run(t, append([]string{"explain", "whole.txt"}, args...)...).stdout
		want = strings.ReplaceAll(want, "whole.txt", "feed.txt")
		got := dir.run(t, append([]string{"explain", socket}, args...)...).stdout
		// The comparison allows a note that the run resumed, at any line from that of the first restart on.
		// It ends before the lists of evicted and ignored lines.
		if found := resumed.FindStringSubmatch(got); found != nil {
			if after, _ := strconv.Atoi(found[1] + found[2]); 3000 <= after && after <= line {
				got = strings.Replace(got, found[0], "", 1)
			}
		}
		want, _, _ = strings.Cut(want, "Last evicted")
		got, _, _ = strings.Cut(got, "Last evicted")
		if got != want {
			t.Errorf("%s:\n%s", args, difference("the account", got, want))
		}
	}
	for _, line := range []int{alert.Line, 1600, 3100, 4600} {
		same(line)
		same(line, "--user", alert.User, "--hops", "2", "--json")
	}
	dir.run(t, "export", socket, "--line", fmt.Sprint(alert.Line), "-o", "report.html")
	dir.await(t, "report.html", "Around <bdi>"+alert.User, "behind the alert", alert.User+" has 151 edges", "6,000")
	dir.run(t, "export", socket, "--line", fmt.Sprint(alert.Line), "--user", alert.User, "-o", "case.html")
	dir.await(t, "case.html", "Account <bdi>"+alert.User, "Alert</b>", alert.User+" has 151 edges")
	fixture.Contains(t, dir.run(t, "explain", socket, "--user", "Nobody").stdout, "no payment in the window")

	fixture.Must(t, os.Remove(feed+"-20160401.gz"))
	r := finish(t, dir.command("explain", socket, "--line", "100"))
	if r.code != 1 || !strings.Contains(r.stderr, "cannot be read again") {
		t.Errorf("a line that is gone: exit %d: %s", r.code, r.stderr)
	}
	same(4600)
}

func TestOnlyAStaleSocketIsReplaced(t *testing.T) {
	t.Parallel()
	dir, socket := withSocket(t)
	fixture.Write(t, dir.path("feed.txt"), pay(0, "Ana", "Bo"))
	refuses := func(says string, args ...string) {
		t.Helper()
		if r := finish(t, dir.command(args...)); r.code == 0 || !strings.Contains(r.stderr, says) {
			t.Errorf("%s: exit %d: %s", args, r.code, r.stderr)
		}
	}
	args := []string{"--headless", "-f", "feed.txt", "-o", "medians", "--listen"}
	refuses("other than a socket", append(args, "feed.txt")...)
	p := dir.start(t, append(args, socket)...)
	dir.awaitAnswer(t, "median 1.00", "explain", socket)
	refuses("another process is answering", append(args, socket)...)
	refuses("its own --window", "explain", socket, "--window", "1h")
	p.end(t, syscall.SIGKILL)
	refuses("no paygraph is listening", "explain", socket)
	p = dir.start(t, append(args, socket)...)
	dir.awaitAnswer(t, "median 1.00", "explain", socket)
	p.end(t, syscall.SIGTERM)

	listener, err := net.Listen("unix", socket)
	fixture.Must(t, err)
	newer := http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Paygraph-Protocol", "99")
		w.Header().Set("Paygraph-Version", "v9.0.0")
	})}
	go func() { _ = newer.Serve(listener) }()
	defer func() { fixture.Must(t, newer.Close()) }()
	refuses("paygraph v9.0.0 on "+socket+" speaks protocol 99", "explain", socket)
}

func TestNamesStayTextInEveryExport(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	names := []string{"=cmd|' /C calc'!A0", `<script>alert(1)</script>`, `a\u001b[2J\"&`, "@SUM(1)"}
	var feed strings.Builder
	for i, name := range names {
		feed.WriteString(strings.Replace(pay(i, name, "Hub")+pay(i+9, name, "Hub"), "}", `, "amount": "1,000.25"}`, 2))
	}
	fixture.Write(t, dir.path("feed.txt"), feed.String()+pay(20, "Far", "Away")+"<b>broken\n")
	export := func(name string, more ...string) string {
		dir.run(t, append([]string{"export", "feed.txt", "--amount-field", "amount", "-o", name}, more...)...)
		return fixture.Read(t, dir.path(name))
	}

	rows, err := csv.NewReader(strings.NewReader(export("a.csv", "--user", "Hub"))).ReadAll()
	fixture.Must(t, err)
	want := []string{
		"'" + names[0], "Hub", "2", "2016-04-07T03:00:00Z", "2016-04-07T03:00:09Z", "2000.50", "", "2,000.50",
	}
	if len(rows) != 5 || !slices.Equal(rows[2], want) {
		t.Errorf("got %q", rows)
	}
	type edge struct {
		Source string `xml:"source,attr"`
	}
	var graph struct {
		GEXF    []edge `xml:"graph>edges>edge"`
		GraphML []edge `xml:"graph>edge"`
	}
	for _, name := range []string{"a.gexf", "a.graphml"} {
		fixture.Must(t, xml.Unmarshal([]byte(export(name)), &graph))
	}
	wantEdges := []edge{{names[1]}, {names[0]}, {names[3]}, {"Far"}, {`a\x1b[2J"&`}}
	if !slices.Equal(graph.GEXF, wantEdges) || !slices.Equal(graph.GraphML, wantEdges) {
		t.Errorf("got %q", graph)
	}
	staysText := func(page string, words ...string) {
		t.Helper()
		fixture.Contains(t, page, append(words, "&lt;script&gt;", "3 users paid Hub", "paygraph export feed.txt")...)
		forbidden := []string{"<script", "<b>broken", "\x1b", "ZgotmplZ", "://"}
		if slices.ContainsFunc(forbidden, func(s string) bool { return strings.Contains(page, s) }) {
			t.Errorf("the page has what it should not:\n%s", page)
		}
	}
	staysText(export("a.html", "--find", "fan-in=3"))
	staysText(export("hub.html", "--find", "fan-in=3", "--user", "Hub"), "Came from 4 accounts")
	staysText(export("case.html", "--find", "fan-in=3", "--user", names[1]), "<title>Account &lt;script&gt;")
	for _, args := range [][]string{{"--user", "Hub"}, {"--user", "Hub", "--hops", "1"}, {"--user", "[2J"}} {
		r := finish(t, dir.command(append([]string{"explain", "feed.txt"}, args...)...))
		if said := r.stdout + r.stderr; strings.Contains(said, "\x1b") || !strings.Contains(said, `a\x1b[2J`) {
			t.Errorf("%s: %q", args, said)
		}
	}
	r := finish(t, dir.command("export", "feed.txt", "--user", "Nobody", "-o", "b.csv"))
	if r.code != 1 || fixture.Read(t, dir.path("b.csv")) != "" {
		t.Errorf("exit %d: %s", r.code, r.stderr)
	}
}

func TestEveryFormOfATraceSaysWhereAHubCutItShort(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Write(t, dir.path("feed.txt"), pay(0, "Ana", "Hub")+fixture.FanOut(1, "Hub", query.TracedOfOne+7))
	trace := func(args ...string) string {
		r := dir.run(t, append(args, "feed.txt", "--user", "Ana", "--hops", "2")...)
		return r.stdout + r.stderr
	}
	const warning, note = "cut short at Hub (7 payments forward)", "cut short: 7 payments not followed"
	fixture.Contains(t, trace("explain"), warning, note, "Went to 5,001 accounts")
	fixture.Contains(t, trace("explain", "--json"), `"unfollowed": 7`)
	fixture.Contains(t, trace("export", "-o", "a.gexf"), warning, "5,001 directed edges")
	trace("export", "-o", "a.html")
	fixture.Contains(t, fixture.Read(t, dir.path("a.html")), warning, note)
}

func TestAForOnAShareRunsOutWhileTheClockStands(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Write(t, dir.path("feed.txt"), pay(2e9, "Wrong", "Date")+fixture.FanOut(0, "Late", 20))
	dir.start(t, "--headless", "-f", "feed.txt", "--max-skew", "0",
		"--alert", "late_share > 50% for 1s", "--metrics-addr", "127.0.0.1:0")
	dir.await(t, "log", "alert firing")
	fixture.Contains(t, dir.scrape(t), `paygraph_alert_firing{rule="late_share > 50% for 1s"} 1`)
}

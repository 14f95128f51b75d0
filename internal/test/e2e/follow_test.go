//go:build unix

package e2e

import (
	"net"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"paygraph/internal/test/fixture"
)

func TestFollowingGoesThroughRotationAndResumesAfterASignal(t *testing.T) {
	t.Parallel()
	dir, args := newFolder(t), []string{"--headless", "--follow", "feed.txt", "-o", "medians", "--state", "state"}
	feed, third := dir.path("feed.txt"), fixture.Payment(2, "Cy", "Ana")
	p := dir.start(t, args...)
	dir.await(t, "log", "waiting for feed.txt")

	fixture.Append(t, feed, fixture.Payment(0, "Ana", "Bo"))
	dir.awaitMedians(t, "1.00\n")
	second := finish(t, dir.command(args...))
	if second.code != 1 || !strings.Contains(second.stderr, "another paygraph is using") {
		t.Errorf("a second process: exit %d: %s", second.code, second.stderr)
	}

	fixture.Must(t, os.Rename(feed, feed+".1"))
	fixture.Append(t, feed, fixture.Payment(1, "Bo", "Cy")+third[:30])
	dir.awaitMedians(t, "1.00\n1.00\n")
	if code := p.end(t, syscall.SIGINT); code != 0 {
		t.Errorf("exit %d", code)
	}
	dir.await(t, "log", "feed.txt was rotated", "half a line was still waiting")

	fixture.Append(t, feed, third[30:])
	dir.start(t, args...)
	dir.awaitMedians(t, "1.00\n1.00\n2.00\n")
}

func TestAnInterruptedRunLeavesTheOldOutput(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Write(t, dir.path("medians"), "old\n")
	fixture.Must(t, syscall.Mkfifo(dir.path("pipe"), 0o600))
	p := dir.start(t, "--headless", "pipe", "-o", "medians")
	pipe, err := os.OpenFile(dir.path("pipe"), os.O_WRONLY, 0)
	fixture.Must(t, err)
	defer pipe.Close()
	_, err = pipe.WriteString(fixture.FanOut(0, "Ana", 5000))
	fixture.Must(t, err)

	code := p.end(t, syscall.SIGTERM)
	left, _ := os.ReadDir(string(dir))
	if got := fixture.Read(t, dir.path("medians")); code != 1 || got != "old\n" || len(left) != 3 {
		t.Errorf("exit %d, output %.20q, files %v", code, got, left)
	}
	dir.await(t, "log", "interrupted")
}

func TestTheAlertCommandHearsOnlyWhatIsLiveOrStillFiring(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	feed, hostile := dir.path("feed.txt"), "$(touch hacked)"
	fixture.Write(t, feed, fixture.Circle(0, "A", 3)+fixture.FanOut(100, "Bo", 20)+fixture.Circle(200, "C", 3))
	dir.start(t, "--headless", "-f", "feed.txt",
		"--alert", "median > 1", "--alert", "max > 10", "--on-alert", "cat >> alerts")
	dir.await(t, "alerts", "firing")
	fixture.Append(t, feed, fixture.FanOut(201, hostile, 20))
	dir.await(t, "alerts", "max_degree")

	stateAndRule := regexp.MustCompile(`"state":"(\w+)","rule":"([^"]+)"`)
	got := stateAndRule.ReplaceAllString(fixture.Read(t, dir.path("alerts")), "$1 $2")
	got = regexp.MustCompile(`[{]|,.*`).ReplaceAllString(got, "")
	if want := "firing median > 1\nresolved median > 1\nfiring max > 10\n"; got != want {
		t.Errorf("the command heard:\n%swant:\n%s", got, want)
	}
	dir.await(t, "log", hostile+" paid 11 users")
	if _, err := os.Stat(dir.path("hacked")); err == nil {
		t.Error("a name was run as a command")
	}
}

func TestIdleTimeIsWallTime(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Write(t, dir.path("feed.txt"), fixture.Payment(0, "Ana", "Bo"))
	dir.start(t, "--headless", "-f", "feed.txt", "--alert", "idle > 50ms")
	dir.await(t, "log", "alert firing", "no line has come")
	fixture.Append(t, dir.path("feed.txt"), fixture.Payment(0, "Ana", "Bo"))
	dir.await(t, "log", "alert resolved", "a line came")
}

func TestMetrics(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	feed := dir.path("feed.txt")
	fixture.Write(t, feed, fixture.Payment(0, "Old", "Gone")+fixture.Circle(100, "Ana", 3)+
		fixture.Payment(0, "Too", "Late")+"broken\n")
	dir.start(t, "--headless", "-f", "feed.txt", "--metrics-addr", "127.0.0.1:0")
	dir.await(t, "log", "/metrics\n")
	dir.await(t, "venmo_output/output.txt", "2.00")
	fixture.Must(t, os.Rename(feed, feed+".1"))
	fixture.Write(t, feed, fixture.Payment(100, "Ana0", "Bo"))

	var page string
	fixture.Eventually(t, func() string {
		page = dir.scrape(t)
		return fixture.Lacks(page,
			"paygraph_median_degree 2\n", "paygraph_users 4\n", "paygraph_edges 4\n", `paygraph_degree{quantile="1"} 3`,
			`paygraph_lines_total{outcome="new_edge"} 5`,
			`paygraph_lines_total{outcome="late"} 1`, `paygraph_lines_total{outcome="invalid"} 1`,
			"paygraph_evictions_total 1\n", "paygraph_rotations_total 1\n", "paygraph_behind_bytes 0\n",
			"paygraph_clock_timestamp_seconds 1.4599981e+09\n", "paygraph_last_line_timestamp_seconds ")
	})
	if strings.Contains(page, "Ana") {
		t.Error("a user's name is in the metrics")
	}
}

func TestAPortInUseIsRefusedBeforeAnyFileIsTouched(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	fixture.Must(t, err)
	defer func() { fixture.Must(t, taken.Close()) }()
	dir := newFolder(t)
	fixture.Write(t, dir.path("medians"), "old\n")
	address := taken.Addr().String()
	r := finish(t, dir.command("--headless", "-f", "feed.txt", "-o", "medians", "--metrics-addr", address))
	if r.code != 1 || !strings.Contains(r.stderr, "already in use") || fixture.Read(t, dir.path("medians")) != "old\n" {
		t.Errorf("exit %d: %s", r.code, r.stderr)
	}
}

//go:build unix

package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"paygraph/internal/test/fixture"
)

type heardAlert struct {
	State, Rule, User, Cause string
	Line                     int
	Finding                  struct{ Kind string }
	WallTime                 time.Time `json:"wall_time"`
}

func (a heardAlert) String() string {
	return strings.TrimSpace(fmt.Sprint(a.Line, " ", a.State, " ", a.Rule, " ", a.Finding.Kind))
}

func (f folder) alertsIn(t *testing.T, name string) (alerts []heardAlert) {
	t.Helper()
	for line := range strings.Lines(fixture.Read(t, f.path(name))) {
		var a heardAlert
		if strings.HasSuffix(line, "\n") {
			fixture.Must(t, json.Unmarshal([]byte(line), &a))
			alerts = append(alerts, a)
		}
	}
	return alerts
}

// awaitAlerts waits until a file has just the alerts.
func (f folder) awaitAlerts(t *testing.T, name string, want ...string) {
	t.Helper()
	fixture.Eventually(t, func() string { return difference(name, fmt.Sprint(f.alertsIn(t, name)), fmt.Sprint(want)) })
}

func TestAFailingCommandHearsEveryAlertInOrderAcrossRestarts(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		dir := newFolder(t)
		args := []string{
			"--headless", "-f", "feed.txt", "--state", "state", "--metrics-addr", "127.0.0.1:0",
			"--find", "ring", "--alert", "finding", "--alert", "median > 1",
			"--alerts", "record", "--on-alert", "test -e up && cat >> heard",
		}
		fixture.Write(t, dir.path("feed.txt"), pay(0, "Ana", "Bo"))
		p := dir.start(t, args...)
		dir.await(t, "state", `"live":true`)
		fixture.Append(t, dir.path("feed.txt"), fixture.Circle(100, "Friend", 3))
		dir.await(t, "log", "trying again in 1s")
		dir.await(t, "state", `"queued"`)
		fixture.Eventually(t, func() string {
			page := dir.scrape(t)
			if strings.Contains(page, "paygraph_alert_command_failures_total 0") {
				return "no failure is counted"
			}
			return fixture.Lacks(page, "paygraph_alerts_waiting 2")
		})
		p.end(t, signal)

		whileDown := pay(200, "Ana", "Bo") + fixture.Circle(300, "Other", 3) + pay(400, "Ana", "Bo")
		fixture.Append(t, dir.path("feed.txt"), whileDown)
		dir.start(t, args...)
		want := []string{
			"4 firing finding ring", "4 firing median > 1", "5 resolved median > 1",
			"8 firing finding ring", "8 firing median > 1", "9 resolved median > 1",
		}
		dir.awaitAlerts(t, "record", want...)
		fixture.Write(t, dir.path("up"), "")
		dir.awaitAlerts(t, "heard", want...)
		heard, recorded := dir.alertsIn(t, "heard")[0], dir.alertsIn(t, "record")[0]
		if time.Since(heard.WallTime).Abs() > time.Hour || !recorded.WallTime.IsZero() {
			t.Errorf("the wall time is %s for the command, and %s in the record", heard.WallTime, recorded.WallTime)
		}
	}
}

func TestEachFindingOfAChosenKindRaisesAnAlert(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	old := fixture.Circle(0, "Old", 3)
	fixture.Write(t, dir.path("feed.txt"), old+fixture.FanOut(100, "Gus", 10)+fixture.Circle(101, "New", 3))
	args := []string{
		"--headless", "feed.txt", "--state", "state", "--find", "ring,fan-out",
		"--alert", "finding ring", "--alerts", "record", "--on-alert", "cat >> heard",
	}
	dir.run(t, args...)
	dir.awaitAlerts(t, "record", "3 firing finding ring ring", "16 firing finding ring ring")
	dir.awaitAlerts(t, "heard", "16 firing finding ring ring") // the other has left the window of the backlog

	fixture.Append(t, dir.path("feed.txt"), fixture.Circle(200, "Later", 3)+pay(900, "Ana", "Bo"))
	dir.run(t, args...)
	dir.awaitAlerts(t, "heard", "16 firing finding ring ring", "19 firing finding ring ring")

	got := finish(t, dir.command("--headless", "feed.txt", "--find", "ring", "--alert", "finding cycle"))
	if got.code != 2 || !strings.Contains(got.stderr, "needs cycle in --find") {
		t.Errorf("a kind that is not looked for: exit %d, %s", got.code, got.stderr)
	}
}

func TestAFiringRuleThatIsGoneIsResolvedAndAnAddedOneStartsHere(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	runWith := func(lines string, rules ...string) {
		fixture.Append(t, dir.path("feed.txt"), lines)
		args := append(strings.Fields("--headless feed.txt --state state --alerts record --on-alert"), "cat >> heard")
		dir.run(t, slices.Concat(args, rules)...)
	}
	runWith(pay(0, "Ana", "Bo")+fixture.Circle(100, "Friend", 3), "--alert", "median > 1", "--alert", "users > 99")
	runWith(pay(101, "Ana", "Bo"), "--alert", "users < 9") // the first window is over
	runWith("")
	runWith(pay(102, "Ana", "Bo"))
	want := []string{"4 firing median > 1", "4 resolved median > 1", "5 firing users < 9", "5 resolved users < 9"}
	dir.awaitAlerts(t, "record", want...)
	dir.awaitAlerts(t, "heard", want...)
	if cause := dir.alertsIn(t, "heard")[1].Cause; cause != "the rule was removed" {
		t.Errorf("the cause is %q", cause)
	}
}

// awaitHealth waits until /healthz gives a status and some words.
func (f folder) awaitHealth(t *testing.T, want ...string) {
	t.Helper()
	f.await(t, "log", "/metrics\n")
	address := regexp.MustCompile(`http://[^/]+`).FindString(fixture.Read(t, f.path("log")))
	fixture.Eventually(t, func() string {
		response, err := http.Get(address + "/healthz")
		fixture.Must(t, err)
		page, err := io.ReadAll(response.Body)
		fixture.Must(t, errors.Join(err, response.Body.Close()))
		return fixture.Lacks(response.Status+" "+string(page), want...)
	})
}

func TestHealthFailsWhileTheStateCouldNotBeSaved(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Must(t, os.Mkdir(dir.path("kept"), 0o777))
	// Until its input appears, a run saves nothing.
	dir.start(t, "--headless", "-f", "feed.txt", "--state", "kept/state", "--metrics-addr", "127.0.0.1:0")
	dir.awaitHealth(t, "200", "ok")
	fixture.Must(t, os.Rename(dir.path("kept"), dir.path("moved")))
	dir.awaitHealth(t, "503", "cannot write kept/state")
	fixture.Must(t, os.Rename(dir.path("moved"), dir.path("kept")))
	dir.awaitHealth(t, "200", "ok")
}

func TestHealthFailsWhileTheReaderOfAnOutputHasStalled(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Write(t, dir.path("feed.txt"), strings.Repeat(pay(0, "Ana", "Bo"), 50_000))
	fixture.Must(t, syscall.Mkfifo(dir.path("medians"), 0o666))
	medians, err := os.OpenFile(dir.path("medians"), os.O_RDWR, 0)
	fixture.Must(t, err)
	defer medians.Close()
	dir.start(t, "--headless", "-f", "feed.txt", "-o", "medians", "--metrics-addr", "127.0.0.1:0")
	dir.awaitHealth(t, "503", "has not answered")
	go func() { _, _ = io.Copy(io.Discard, medians) }() // it ends when the file is closed
	dir.awaitHealth(t, "200", "ok")
}

//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"paygraph/internal/test/fixture"
)

// story has a median of 2.00 until Gus pays 500 strangers at 03:00:10. Then come a late line and a broken one.
var story = fixture.Circle(0, "Friend-", 20) +
	fixture.Payment(5, "Friend-0", "Friend-1") +
	fixture.Payment(5, "Friend-1", "Friend-0") +
	fixture.FanOut(10, "Gus", 500) +
	fixture.Payment(20, "Ana", "Bo") +
	fixture.Payment(-50, "Too", "Late") +
	"broken\n"

func withStory(t *testing.T) folder {
	t.Parallel()
	dir := newFolder(t)
	fixture.Write(t, dir.path("feed.txt"), story)
	return dir
}

func TestTheDashboardFollowsAFileAndWritesWhatHeadlessDoes(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	feed := dir.path("feed.txt")
	last := fixture.Payment(65, "Cy", "Dee")
	tt := dir.dashboard(t, "feed.txt", "-o", "medians")
	tt.shows(t, "waiting for the file")
	fixture.Append(t, feed, story+last[:20])
	tt.shows(t, "half a line pending", "median 1.00", "Gus paid 500 users",
		"525 lines = 521 new edges + 2 repeats + 1 late + 1 invalid", "Too → Late", "broken")
	fixture.Append(t, feed, last[20:])
	tt.shows(t, "526 lines", "Evicted · 20 edges", "Friend-0 ↔ Friend-1")

	tt.resize(t, 20, 3)
	tt.shows(t, "median 1.00", "? help")
	tt.resize(t, 200, 60)
	tt.shows(t, "last paid 03:00:00")
	fixture.Must(t, os.Rename(feed, feed+".1"))
	fixture.Append(t, feed, "\n")
	tt.shows(t, "↻ rotated", "feed.txt was rotated")

	tt.press(t, "q")
	tt.restored(t, 0)
	headless := dir.run(t, "--headless", "feed.txt.1", "-o", "-").stdout
	if d := difference("the output", fixture.Read(t, dir.path("medians")), headless); d != "" {
		t.Error(d)
	}
}

func TestAFileIsLiveOnlyOnceItHasGrown(t *testing.T) {
	dir := withStory(t)
	tt := dir.dashboard(t, "feed.txt")
	tt.shows(t, "525 lines")
	if strings.Contains(tt.sent(), " live") {
		t.Errorf("a file that has not grown was called live:\n%s", tt.screen())
	}
	fixture.Append(t, dir.path("feed.txt"), fixture.Payment(21, "Cy", "Dee"))
	tt.shows(t, "● live")
	tt.press(t, "4y", "clipboard: Gus")
	fixture.Contains(t, tt.sent(), "\x1b]52;c;R3Vz\a")
}

func TestPauseAndRewindLeaveIngestionRunning(t *testing.T) {
	dir := withStory(t)
	tt := dir.dashboard(t, "feed.txt", "-o", "medians")
	tt.shows(t, "525 lines")
	tt.press(t, " ", "paused")
	fixture.Append(t, dir.path("feed.txt"), fixture.Circle(200, "New-", 3))
	dir.await(t, "medians", "1.00\n2.00\n")
	tt.shows(t, "3 lines since", "525 lines", "median 1.00")

	tt.press(t, left, "03:00:10Z", "522 lines", "max 500")
	tt.press(t, left, "03:00:05Z", "22 lines =", "median 2.00", "users 20 ")
	tt.press(t, "]", "03:00:10Z")
	tt.press(t, "e", "HTML report")
	tt.press(t, "e", "saved to", "line522.txt")
	saved := fixture.Read(t, dir.path("paygraph-20160407-030010-line522.txt"))
	want := dir.run(t, "explain", "feed.txt", "--at", "2016-04-07T03:00:10Z").stdout
	if d := difference("the export", saved, want); d != "" {
		t.Error(d)
	}
	tt.press(t, right, "03:00:20Z")
	tt.press(t, "l", "528 lines", "users 3 ")
}

func TestPanelsPagesAndSearch(t *testing.T) {
	tt := withStory(t).dashboard(t, "feed.txt")
	tt.shows(t, "525 lines", "┏━ 1 Median degree")
	tt.press(t, "m", "1 p90 degree")
	tt.press(t, "mm", "1 Users")
	tt.press(t, tab, "┏━ 2 Degrees")
	tt.press(t, "?", "Keys", "back to live")
	tt.press(t, esc, "┏━ 2 Degrees")
	tt.press(t, "4"+enter, "Gus · degree 500", "Sent 500 payments and received 0", "expires in 50s")
	tt.press(t, "/friend-0"+enter, "Friend-0 · degree 2", "Most frequent: Friend-1, 3 payments, mutual")
	tt.press(t, esc, "nothing matches /friend-0")
	tt.press(t, esc, "Too → Late")
	tt.press(t, "6f"+down+enter, "Line 524", "It was paid at 2016-04-07T02:59:10Z")
	tt.press(t, ctrlC)
	tt.restored(t, 0)
}

func TestZoom(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Write(t, dir.path("feed.txt"), fixture.Payment(0, "Ana", "Bo")+fixture.Payment(1199, "Ana", "Bo"))
	tt := dir.dashboard(t, "feed.txt")
	tt.shows(t, "10m of 20m")
	tt.press(t, "-", "whole run · 20m", "╌╌╌")
	tt.press(t, "++++", "1m of 20m")
}

func TestAPipeGivesTheDataAndTheTerminalTheKeys(t *testing.T) {
	t.Parallel()
	cmd := newFolder(t).command("-")
	pipe, err := cmd.StdinPipe()
	fixture.Must(t, err)
	tt := inTerminal(t, cmd)
	_, err = pipe.Write([]byte(story))
	fixture.Must(t, err)
	tt.shows(t, "standard input", "525 lines")
	fixture.Must(t, pipe.Close())
	tt.shows(t, "ended")
	tt.press(t, left+left, "22 lines =")
	tt.press(t, "q")
	tt.restored(t, 0)
}

func TestAReplayStepsAndChangesSpeed(t *testing.T) {
	tt := withStory(t).dashboard(t, "feed.txt", "--speed", "0.01")
	tt.shows(t, "replay ×0.01", "20 lines =")
	tt.press(t, ".", "held", "21 lines =")
	tt.press(t, ".>", "×0.02 held", "22 lines =")
	tt.press(t, strings.Repeat(">", 20)+" ", "ended", "525 lines")
}

func TestAnAlertIsABanner(t *testing.T) {
	tt := withStory(t).dashboard(t, "feed.txt", "--alert", "max_degree > 100")
	tt.shows(t, "ALERT  max_degree > 100, since 03:00:10", "Gus paid 101 users")
}

func TestTheTerminalIsRestoredAtEverySignal(t *testing.T) {
	dir := withStory(t)
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT} {
		tt := dir.dashboard(t, "feed.txt")
		tt.shows(t, "525 lines")
		tt.end(t, signal)
		tt.restored(t, 0)
	}
}

func TestTheTerminalIsRestoredAtAFailure(t *testing.T) {
	tt := withStory(t).dashboard(t, "feed.txt", "--strict")
	tt.restored(t, 1)
	tt.shows(t, "line 525 is invalid")
}

func TestTheMouseIsCapturedAndColourUsedOnlyIfWanted(t *testing.T) {
	const capture = "\x1b[?1002h"
	dir := withStory(t)
	colour := regexp.MustCompile(`\x1b\[(\d+;)*[349]\d(;\d+)*m`)

	tt := dir.dashboard(t, "feed.txt", "--mouse")
	tt.shows(t, "525 lines")
	tt.press(t, "\x1b[<0;100;3M\x1b[<0;100;8M", "┏━ 2 Degrees")
	if !strings.Contains(tt.sent(), capture) || !colour.MatchString(tt.sent()) {
		t.Error("want the mouse and colour")
	}

	cmd := dir.command("feed.txt")
	cmd.Env = []string{"NO_COLOR=1"}
	tt = inTerminal(t, cmd)
	tt.shows(t, "525 lines")
	if strings.Contains(tt.sent(), capture) || colour.MatchString(tt.sent()) {
		t.Error("want neither the mouse nor colour")
	}
}

// A query that is not answered would stall the start for five seconds.
func TestNoCommandQueriesTheTerminal(t *testing.T) {
	dir := withStory(t)
	tt := dir.dashboard(t, "--version")
	tt.shows(t, "paygraph ")
	if sent := tt.sent(); strings.Contains(sent, "\x1b") {
		t.Errorf("--version sent %q", sent)
	}
	tt = dir.dashboard(t, "feed.txt")
	tt.shows(t, "525 lines")
	if sent := tt.sent(); strings.Contains(sent, "\x1b]11;?") || strings.Contains(sent, "\x1b[6n") {
		t.Errorf("the dashboard sent %.100q", sent)
	}
}

func TestALongRunOnATerminalShowsProgress(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	cmd := dir.command("--headless", "-", "-o", "medians")
	pipe, err := cmd.StdinPipe()
	fixture.Must(t, err)
	tt := inTerminal(t, cmd)
	_, err = pipe.Write([]byte(story))
	fixture.Must(t, err)
	tt.shows(t, "525 lines", "lines/s")
	fixture.Must(t, pipe.Close())
	tt.shows(t, "524 medians in medians")
	if screen := tt.screen(); strings.Contains(screen, "lines/s") {
		t.Errorf("the bar stayed:\n%s", screen)
	}
}

func TestTheSampleFillsEveryPanel(t *testing.T) {
	t.Parallel()
	project, err := filepath.Abs(root)
	fixture.Must(t, err)
	tt := folder(project).dashboard(t)
	tt.shows(t, "venmo-trans.txt", "5,000 lines", " paid ", " ↔ ", "late, ", "◀")
}

func TestAttachIsTheWholeDashboardAndOutlastsARestart(t *testing.T) {
	t.Parallel()
	dir, socket := withSocket(t)
	fixture.Write(t, dir.path("feed.txt"), story+fixture.Payment(21, "Caf\xe9", "Bo"))
	args := []string{
		"--headless", "-f", "feed.txt", "-o", "medians", "--state", "state",
		"--listen", socket, "--alert", "max > 400",
	}
	service := dir.start(t, args...)
	dir.awaitAnswer(t, "after line 526", "explain", socket)
	tt := dir.dashboard(t, "attach", socket)
	tt.shows(t, "526 lines", "Gus paid 500 users", "ALERT")
	tt.press(t, "/Caf\r", `Caf\xe9`, "Sent 1 payment")

	service.end(t, syscall.SIGTERM)
	tt.shows(t, "CUT OFF", "no paygraph is listening")
	fixture.Append(t, dir.path("feed.txt"), fixture.Payment(30, "Cy", "Dee"))
	dir.start(t, args...)
	tt.shows(t, "527 lines")
	tt.press(t, "g22\r", "22 lines =", "median 2.00")
	tt.press(t, "q")
	tt.restored(t, 0)
}

func TestKeysLeadFromAnAlertToAMulesThirdHop(t *testing.T) {
	t.Parallel()
	dir, socket := withSocket(t)
	fixture.Write(t, dir.path("feed.csv"), "created_time,actor,target,amount\n"+
		"1459998010,Victim,Mule,3150\n"+
		"1459998012,Mule,Cash,3000\n"+
		"1459998020,Cash,Offshore,900\n"+
		"1459998025,Offshore,Exchange,890\n")
	run := []string{"feed.csv", "--amount-field", "amount", "--find", "pass-through", "--alert", "finding"}
	dir.start(t, append(run, "--headless", "-f", "-o", "medians", "--listen", socket)...)
	dir.awaitAnswer(t, "after line 5", "explain", socket)
	for _, args := range [][]string{run, {"attach", socket}} {
		tt := dir.dashboard(t, args...)
		tt.shows(t, "5 lines", "alert")
		tt.press(t, "ss", "by money in", "›Mule")
		tt.press(t, "3"+down+"t", "Mule · 3 hops · window at 03:00:12", "└─ Cash")
		tt.press(t, "l", "└─ Exchange")
		tt.press(t, "e"+enter, "saved to", "Mule-hops3.html")
		tt.press(t, down+down+down+enter, "Exchange · 3 hops")
		tt.press(t, esc, "Mule · 3 hops")
		tt.press(t, "p", "Exchange · degree 1", "← from")
		tt.press(t, enter, "1459998025,Offshore,Exchange,890")
		tt.press(t, "q")
		tt.restored(t, 0)
	}
}

func TestColourOnTerminalsThatSayLittleOfThemselves(t *testing.T) {
	dir := withStory(t)
	for _, term := range []string{"screen", "tmux", "foot"} {
		cmd := dir.command("feed.txt")
		cmd.Env = []string{"TERM=" + term}
		tt := inTerminal(t, cmd)
		tt.shows(t, "525 lines")
		fixture.Contains(t, tt.sent(), "\x1b[36m")
	}
}

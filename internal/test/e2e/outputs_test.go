//go:build unix

package e2e

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"paygraph/internal/test/fixture"
)

func TestThePiecesOfRotatedOutputsJoinToTheCleanOnes(t *testing.T) {
	t.Parallel()
	lines, batch := fixture.Feed(4, 6000), append([]string{"--headless", "feed.txt"}, allOutputs...)
	clean, dir, r := newFolder(t), newFolder(t), rand.New(rand.NewPCG(5, 6))
	fixture.Write(t, clean.path("feed.txt"), strings.Join(lines, ""))
	clean.run(t, batch...)
	args := slices.Concat(batch, []string{"--follow", "--state", "state"})
	names := []string{"medians", "rejects", "snapshots"}

	pieces := 0
	joined := func(name string) (all string) {
		for n := range pieces {
			all += fixture.Read(t, dir.path(fmt.Sprintf("%s-202601%02d", name, n+1)))
		}
		return all + fixture.Read(t, dir.path(name))
	}
	p := dir.start(t, args...)
	for some := range slices.Chunk(lines, 500) {
		before := len(joined("medians"))
		fixture.Append(t, dir.path("feed.txt"), strings.Join(some, ""))
		fixture.Eventually(t, func() string {
			// Truncating an empty file cannot be noticed.
			hasEmptyPiece := fixture.Read(t, dir.path("medians")) == "" || fixture.Read(t, dir.path("snapshots")) == ""
			if len(joined("medians")) < before+2000 || hasEmptyPiece {
				return "the output did not go on under its name:\n" + fixture.Read(t, dir.path("log"))
			}
			return ""
		})
		// Each way of rotating, while the run goes on, while it is stopped, and just before and after it is killed.
		signal, byCopy := []syscall.Signal{0, syscall.SIGKILL, syscall.SIGTERM}[pieces%3], r.IntN(2) == 0
		if signal != 0 {
			p.end(t, signal)
		}
		pieces++
		for _, name := range names {
			copied := dir.path(fmt.Sprintf("%s-202601%02d", name, pieces))
			if byCopy {
				fixture.Write(t, copied, fixture.Read(t, dir.path(name)))
				fixture.Must(t, os.Truncate(dir.path(name), 0))
			} else {
				fixture.Must(t, os.Rename(dir.path(name), copied))
			}
		}
		if signal != 0 {
			p = dir.start(t, args...)
		} else {
			fixture.Eventually(t, func() string {
				if strings.Count(fixture.Read(t, dir.path("log")), "snapshots was") <= pieces/3 {
					return "the rotation was not noticed"
				}
				return ""
			})
		}
	}
	fixture.Eventually(t, func() string {
		return difference("medians", joined("medians"), fixture.Read(t, clean.path("medians")))
	})
	p.end(t, syscall.SIGTERM)
	dir.run(t, append(batch, "--state", "state")...)
	for _, name := range names {
		if d := difference(name, joined(name), fixture.Read(t, clean.path(name))); d != "" {
			t.Error(d)
		}
	}
}

func TestADeletedOutputIsMadeAgain(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Write(t, dir.path("feed.txt"), pay(0, "Ana", "Bo")+pay(0, "Bo", "Cy"))
	dir.start(t, "--headless", "-f", "feed.txt", "-o", "medians")
	dir.awaitMedians(t, "1.00\n1.00\n")
	fixture.Must(t, os.Remove(dir.path("medians")))
	dir.await(t, "log", "medians was rotated or deleted")
	fixture.Append(t, dir.path("feed.txt"), pay(0, "Cy", "Ana"))
	dir.awaitMedians(t, "2.00\n")
}

func TestASignalEndsARunWhoseReaderHasStalled(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Write(t, dir.path("feed.txt"), strings.Repeat(pay(0, "Ana", "Bo"), 60_000))
	stalled, stdout, err := os.Pipe()
	fixture.Must(t, err)
	defer stalled.Close()
	defer stdout.Close()
	var messages strings.Builder
	cmd := dir.command("--headless", "feed.txt", "-o", "-")
	cmd.Stdout, cmd.Stderr = stdout, &messages
	p := background(t, cmd)
	// This is more than a buffer, so the run is in a write whose end the pipe cannot hold.
	_, err = io.ReadFull(stalled, make([]byte, 70_000))
	fixture.Must(t, err)
	if code := p.end(t, syscall.SIGTERM); code != 1 {
		t.Errorf("exit %d: %s", code, &messages)
	}
}

func TestTheNextRunRemovesWhatAKilledOneLeft(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Write(t, dir.path("feed.txt"), pay(0, "Ana", "Bo"))
	fixture.Must(t, syscall.Mkfifo(dir.path("pipe"), 0o600))
	temporary := func() int {
		found, _ := filepath.Glob(dir.path(".medians.*.tmp"))
		return len(found)
	}
	p := dir.start(t, "--headless", "pipe", "-o", "medians")
	fixture.Eventually(t, func() string { return fixture.Lacks(fmt.Sprint(temporary()), "1") })
	if dir.run(t, "--headless", "feed.txt", "-o", "medians"); temporary() != 1 {
		t.Error("the file of a run that is under way was removed")
	}
	p.end(t, syscall.SIGKILL)
	if dir.run(t, "--headless", "feed.txt", "-o", "medians"); temporary() != 0 {
		t.Error("the file of a killed run is still there")
	}
}

func TestSIGHUPIsAFailureSoThatAServiceIsRestarted(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Write(t, dir.path("feed.txt"), pay(0, "Ana", "Bo"))
	p := dir.start(t, "--headless", "-f", "feed.txt", "-o", "medians")
	dir.awaitMedians(t, "1.00\n")
	if code := p.end(t, syscall.SIGHUP); code != 1 {
		t.Errorf("exit %d", code)
	}
}

func TestAnAlertThatIsQueuedAtAKillIsDelivered(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	args := []string{"--headless", "-f", "feed.txt", "--state", "state", "--alert", "median > 1", "--on-alert"}
	fixture.Write(t, dir.path("feed.txt"), pay(0, "Ana", "Bo"))
	p := dir.start(t, append(args, "while kill -0 $PPID; do sleep 0.1; done")...)
	dir.await(t, "state", `"live":true`)
	// The first pair is in the state at the kill, and the second most likely not.
	for i, second := range []int{100, 300} {
		fixture.Append(t, dir.path("feed.txt"), fixture.Circle(second, "Friend", 3)+pay(second+100, "Ana", "Bo"))
		dir.await(t, []string{"state", "log"}[i], []string{`"queued"`, "alert resolved at 2016-04-07T03:06:40Z"}[i])
	}
	p.end(t, syscall.SIGKILL)
	dir.start(t, append(args, "cat >> heard")...)
	dir.await(t, "heard", `"clock":"2016-04-07T03:01:40Z"`, `"clock":"2016-04-07T03:03:20Z"`,
		`"clock":"2016-04-07T03:05:00Z"`, `"clock":"2016-04-07T03:06:40Z"`)
}

func TestAfterAKillTheCommandHearsABacklogThatAQuietInputHeldBack(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	args := strings.Fields("--headless -f a.txt b.txt --max-wait 300ms --state state")
	args = append(args, "--alert", "median > 1", "--on-alert", "cat >> heard")
	fixture.Write(t, dir.path("a.txt"), pay(0, "Ana", "Bo"))
	fixture.Write(t, dir.path("b.txt"), pay(0, "Cy", "Dee"))
	p := dir.start(t, args...)
	dir.await(t, "state", `"live":true`)
	p.end(t, syscall.SIGKILL)
	before := strings.Repeat(pay(1, "Ana", "Bo"), 10_000)
	fixture.Append(t, dir.path("a.txt"),
		before+fixture.Circle(100, "Friend", 3)+strings.Repeat(pay(200, "Ana", "Bo"), 10_000))
	dir.start(t, args...)
	dir.await(t, "heard", `"state":"firing"`, `"state":"resolved"`)
}

func TestARestartBetweenABurstAndItsAlertKeepsTheCulprit(t *testing.T) {
	t.Parallel()
	burst := fixture.Circle(-45, "Friend", 20) + fixture.Circle(0, "Friend", 20) + fixture.FanOut(20, "Bea-Ng", 200)
	for _, cut := range []int{len(burst), strings.Index(burst, "Stranger-150")} {
		dir, rest := newFolder(t), burst[cut:]+pay(22, "Ana", "Bo")+pay(26, "Cy", "Dee")
		args := []string{"--headless", "feed.txt", "--state", "state", "--alert", "median < 2 for 5s"}
		fixture.Write(t, dir.path("feed.txt"), burst[:cut])
		dir.run(t, args...)
		fixture.Append(t, dir.path("feed.txt"), rest)
		fixture.Contains(t, dir.run(t, args...).stderr, "Bea-Ng paid 200 users")
	}
}

func TestAFollowerWaitsUntilItMayOpenTheNewFile(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	feed := dir.path("feed.txt")
	fixture.Write(t, feed, pay(0, "Ana", "Bo"))
	messages, err := os.Create(dir.path("log"))
	fixture.Must(t, err)
	defer messages.Close()
	cmd := exec.Command(binary, "--headless", "-f", "feed.txt", "-o", "-")
	cmd.Dir, cmd.Stdout, cmd.Stderr = string(dir), messages, messages
	if os.Getuid() == 0 { // whom no mode stops
		const nobody = 65534
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		fixture.Must(t, errors.Join(os.Chmod(filepath.Dir(binary), 0o755), os.Chmod(filepath.Dir(string(dir)), 0o755)))
	}
	background(t, cmd)
	dir.await(t, "log", "1.00\n")
	fixture.Must(t, errors.Join(os.Rename(feed, feed+".1"),
		os.WriteFile(feed, []byte(pay(0, "Bo", "Cy")+pay(0, "Cy", "Ana")), 0)))
	dir.await(t, "log", "permission denied; trying on")
	fixture.Must(t, os.Chmod(feed, 0o644))
	dir.await(t, "log", "2.00\n")
}

func TestAThousandFilesNeedFewDescriptors(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Must(t, os.Mkdir(dir.path("in"), 0o777))
	var whole strings.Builder
	for i := range 3000 {
		line := pay(i, fmt.Sprint("A", i%17), fmt.Sprint("B", i%23))
		whole.WriteString(line)
		fixture.Append(t, dir.path(fmt.Sprintf("in/host%03d.log", i%1000)), line)
	}
	fixture.Write(t, dir.path("whole"), whole.String())
	cmd := exec.Command("sh", "-c",
		`ulimit -n 150 && exec "$0" --headless --follow in -o medians --max-wait 0s`, binary)
	cmd.Dir = string(dir)
	background(t, cmd)
	dir.awaitMedians(t, dir.run(t, "--headless", "whole", "-o", "-").stdout)
}

func TestARunThatDoesNotResumeKeepsTheOldRecord(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	args := []string{"--headless", "-f", "feed.txt", "-o", "medians", "--alert", "median > 1", "--alerts", "alerts"}
	setAside := func(name string) (texts []string) {
		paths, _ := filepath.Glob(dir.path(name + ".*.old"))
		for _, path := range paths {
			texts = append(texts, fixture.Read(t, path))
		}
		return texts
	}
	fixture.Write(t, dir.path("feed.txt"), fixture.Circle(0, "Friend", 3))
	p := dir.start(t, args...)
	dir.await(t, "alerts", "firing")
	p.end(t, syscall.SIGTERM)
	record := fixture.Read(t, dir.path("alerts"))

	// The same feed gives the same lines, so no second file is left.
	p = dir.start(t, args...)
	dir.await(t, "log", "alerts begins with all that", "medians begins with all that")
	p.end(t, syscall.SIGTERM)
	if left := slices.Concat(setAside("alerts"), setAside("medians")); len(left) > 0 {
		t.Errorf("%q are left", left)
	}

	fixture.Write(t, dir.path("feed.txt"), pay(100, "Ana", "Bo"))
	dir.start(t, args...)
	dir.awaitMedians(t, "1.00\n")
	fixture.Eventually(t, func() string {
		return difference("the record", strings.Join(setAside("alerts"), ""), record)
	})
	dir.await(t, "log", "alerts held other lines, which are now in alerts.2")
}

func TestOnlyItsOwnerCanReadAState(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Write(t, dir.path("feed.txt"), pay(0, "Ana", "Bo"))
	for range 2 { // a new state, and then one that an earlier release has left open
		dir.run(t, "--headless", "feed.txt", "--state", "state")
		info, err := os.Stat(dir.path("state"))
		fixture.Must(t, err)
		if info.Mode().Perm() != 0o600 {
			t.Errorf("the state has the mode %s", info.Mode())
		}
		fixture.Must(t, os.Chmod(dir.path("state"), 0o644))
	}
}

func TestTheDocumentedUnitLetsItsGroupReadTheOutputs(t *testing.T) {
	_, unit, _ := strings.Cut(fixture.Read(t, root+"/docs/operations.md"), "[Service]")
	unit, _, _ = strings.Cut(unit, "[Install]")
	fixture.Contains(t, unit, "\nUser=", "\nGroup=oncall\n", "\nStateDirectoryMode=0750\n", "\nUMask=0027\n")
	if strings.Contains(unit, "DynamicUser") {
		t.Error("a dynamic user's files lie in a folder that no group can enter")
	}
}

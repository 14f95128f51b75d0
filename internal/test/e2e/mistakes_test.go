//go:build unix

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"paygraph/internal/test/fixture"
)

func TestAServiceWarnsOfAMistypedFieldWhileItRuns(t *testing.T) {
	t.Parallel()
	for flag, want := range map[string]string{
		"--where=stauts=ok":  "after line 3, every line was filtered, since none meets 'stauts = ok'",
		"--id-field=idd":     `after line 3, no payment has the --id-field "idd"`,
		"--amount-field=amt": `after line 3, no payment has an amount in the --amount-field "amt"`,
	} {
		dir := newFolder(t)
		args := []string{"--headless", "feed.txt", "-o", "medians", "--state", "state"}
		fixture.Write(t, dir.path("feed.txt"), fixture.FanOut(0, "Ana", 3))
		dir.run(t, args...)
		dir.start(t, append(args, "--follow", flag)...)
		fixture.Append(t, dir.path("feed.txt"), fixture.FanOut(1, "Bo", 10))
		dir.await(t, "log", want)
	}
}

// A host in the wrong time zone sends so many payments that the guard believes them.
func TestARestartSetsBackAClockThatIsHoursAfterTheWallClock(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	now := time.Now().Unix()
	pay := func(second int64, actor string, payees int) {
		for i := range payees {
			line := fmt.Sprintf(`{"created_time": %d, "actor": %q, "target": "U%d"}`+"\n", now+second, actor, i)
			fixture.Append(t, dir.path("feed.txt"), line)
		}
	}
	args := []string{"--headless", "feed.txt", "-o", "medians", "--state", "state"}
	pay(-30, "Ana", 20)
	pay(5*3600, "Ahead", 100)
	pay(-20, "Bo", 20)
	fixture.Contains(t, dir.run(t, args...).stderr, "made 20 payments late", "restart a run that has a --state")

	pay(-10, "Cy", 20)
	fixture.Contains(t, dir.run(t, args...).stderr, "a wrong date on line 21", "set back")
	if medians := fixture.Read(t, dir.path("medians")); !strings.HasSuffix(medians, "\n3.00\n") {
		t.Errorf("Ana, Bo and Cy have paid the same users, but the medians end in %q", medians[len(medians)-10:])
	}
}

func TestAFolderThatIsNamedThroughASymlinkLeavesOutTheOutputs(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Must(t, os.Mkdir(dir.path("real"), 0o777))
	fixture.Must(t, os.Symlink("real", dir.path("link")))
	fixture.Must(t, os.Symlink("real/medians", dir.path("newest")))
	fixture.Write(t, dir.path("real/feed.txt"), fixture.FanOut(0, "Ana", 3))
	fixture.Write(t, dir.path("real/medians"), "1.00\n")
	for _, paths := range [][2]string{{"link", "real/medians"}, {"real", "link/medians"}, {"real", "newest"}} {
		fixture.Contains(t, dir.run(t, "--headless", paths[0], "-o", paths[1]).stderr, "3 lines", "0 invalid")
	}
}

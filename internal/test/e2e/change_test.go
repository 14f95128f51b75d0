//go:build unix

package e2e

import (
	"syscall"
	"testing"

	"paygraph/internal/test/fixture"
)

func TestAfterAChangeThePresentHasTheNewFlagsAndThePastTheOld(t *testing.T) {
	t.Parallel()
	dir, socket := withSocket(t)
	fixture.Write(t, dir.path("feed"), fixture.Payment(0, "Ana", "Bo")+fixture.Payment(100, "Cy", "Dee"))
	args := []string{"--headless", "--follow", "feed", "-o", "medians", "--state", "state", "--listen", socket}
	p := dir.start(t, args...)
	dir.awaitAnswer(t, "after line 2", "explain", socket)
	p.end(t, syscall.SIGTERM)

	dir.start(t, append(args, "--window", "5m", "--ignore-case")...)
	dir.awaitAnswer(t, "2 edges", "explain", socket)
	fixture.Contains(t, dir.run(t, "explain", socket, "--json").stdout, `"edges": 2`)
	fixture.Contains(t, dir.run(t, "explain", socket, "--line", "1", "--user", "Ana").stdout, "Bo")

	fixture.Write(t, dir.path("config"), `window = "5m"`)
	dir.run(t, "explain", socket, "--config", "config")
	typed := finish(t, dir.command("explain", socket, "--config", "config", "--inclusive"))
	fixture.Contains(t, typed.stderr, "has its own --inclusive")

	fixture.Append(t, dir.path("feed"), fixture.Payment(101, "Eli", "Fay"))
	dir.awaitAnswer(t, "3 edges", "explain", socket)
	fixture.Contains(t, dir.run(t, "explain", socket, "--json", "--line", "2").stdout, `"edges": 1`)
	fixture.Contains(t, dir.run(t, "explain", socket, "--user", "ELI").stdout, "fay")
}

//go:build unix

package alert_test

import (
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"paygraph/internal/observer/alert"
	"paygraph/internal/test/fixture"
	"paygraph/internal/text"
)

// tell returns all that a command reported about some alerts.
func tell(t *testing.T, line string, timeout time.Duration, alerts int) string {
	var mu sync.Mutex
	var reports strings.Builder
	patience := alert.Patience{Timeout: timeout, FirstPause: time.Millisecond, LongestPause: 4 * time.Millisecond}
	c := alert.StartCommand(line, patience, func(message string) {
		mu.Lock()
		defer mu.Unlock()
		reports.WriteString(message + "\n")
	}, func() {})
	for i := range alerts {
		c.Send(alert.Alert{State: alert.Firing, Rule: "median > 4", Line: int64(i), User: "$(exit 9)\n"})
	}
	if timeout < fixture.Patience {
		fixture.Eventually(t, func() string {
			mu.Lock()
			defer mu.Unlock()
			return fixture.Lacks(reports.String(), "timed out")
		})
	}
	c.Close()
	return reports.String()
}

func TestACommandGetsOneLineOfJSON(t *testing.T) {
	reports := tell(t, `read -r line && printf %s "$line"`, fixture.Patience, 1)
	fixture.Contains(t, reports, `said: {"state":"firing","rule":"median > 4",`, `"user":"$(exit 9)\n"}`)
}

func TestACommandGetsAllOfAnAlertThatNoPipeCanHold(t *testing.T) {
	t.Chdir(t.TempDir())
	large := alert.Alert{Cause: strings.Repeat("x", 1<<20)}
	c := alert.StartCommand("cat > heard", alert.Patience{Timeout: fixture.Patience}, func(string) {}, func() {})
	c.Send(large)
	c.Close()
	if got, want := fixture.Read(t, "heard"), string(text.JSON(large, "")); got != want {
		t.Errorf("it heard %d bytes of %d", len(got), len(want))
	}
}

func TestAFailingCommandIsTriedAgainInOrderWithAGrowingPause(t *testing.T) {
	t.Chdir(t.TempDir())
	const failsAtTimes = `grep -o '"line":.' >> tries
		case $(($(wc -l < tries))) in [1-4] | 7) echo oh no >&2; exit 3;; esac`
	reports := tell(t, failsAtTimes, fixture.Patience, 3)
	fixture.Contains(t, reports, "failed for median > 4 (firing): exit status 3: oh no")
	lines := strings.NewReplacer(`"line":`, "", "\n", "").Replace(fixture.Read(t, "tries"))
	pauses := strings.Join(regexp.MustCompile(`\d+ms`).FindAllString(reports, -1), " ")
	if lines != "00000122" || pauses != "1ms 2ms 4ms 4ms 1ms" {
		t.Errorf("it was tried on the lines %s, with the pauses %s", lines, pauses)
	}
}

func TestACommandThatHangsHoldsUpNothing(t *testing.T) {
	reports := tell(t, "sleep 3600", 50*time.Millisecond, 15_000)
	fixture.Contains(t, reports, "timed out after 50ms", "too far behind", "because the run ended")
}

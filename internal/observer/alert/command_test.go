//go:build unix

package alert_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"paygraph/internal/observer/alert"
	"paygraph/internal/test/fixture"
)

// tell returns all that a command reported about some alerts.
func tell(t *testing.T, line string, timeout time.Duration, alerts int) string {
	var mu sync.Mutex
	var reports strings.Builder
	c := alert.StartCommand(line, timeout, func(message string) {
		mu.Lock()
		defer mu.Unlock()
		reports.WriteString(message + "\n")
	}, func() {})
	for range alerts {
		c.Send(alert.Alert{State: alert.Firing, Rule: "median > 4", User: "$(exit 9)\n"})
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

func TestAFailingCommandIsReported(t *testing.T) {
	reports := tell(t, "echo oh no >&2; exit 3", fixture.Patience, 1)
	fixture.Contains(t, reports, "failed for median > 4 (firing): exit status 3: oh no")
}

func TestACommandThatHangsHoldsUpNothing(t *testing.T) {
	reports := tell(t, "sleep 3600", 50*time.Millisecond, 5000)
	fixture.Contains(t, reports, "timed out after 50ms", "too slow", "because the run ended")
}

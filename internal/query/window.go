package query

import (
	"time"

	"paygraph/engine"
	"paygraph/internal/text"
)

// AllTime is how [engine.Forever] is typed and shown.
const AllTime = "all"

// WindowName returns a window, or a cooldown, exactly and as it can be typed: "1m", "1h30m15s" or "all".
func WindowName(window time.Duration) string {
	if window == engine.Forever {
		return AllTime
	}
	return text.ExactSeconds(int64(window / time.Second))
}

// WindowInWords returns "a window of 1m", for use in a sentence.
func WindowInWords(window time.Duration) string {
	if window == engine.Forever {
		return "a window of all time"
	}
	return "a window of " + WindowName(window)
}

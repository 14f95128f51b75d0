package query

import (
	"time"

	"paygraph/engine"
)

// A Status is how a run and its input are doing.
type Status struct {
	Figures
	Name   string  // of the input, or of all
	Inputs []Input // if several are merged

	// These say where this process took over from an earlier one. They are zero in a first run.
	ResumedLine    int64
	ResumedClock   engine.Time
	ResumedEffects Effects

	Started      time.Time
	LastLine     time.Time // when it was read; zero before the first
	Done, Behind int64     // bytes that were read, and that are known to be unread
	Rotations    int64     // truncations and replacements too
	Losses       int64     // how often lines may have been lost
	CatchingUp   bool      // lines are being read that were there already
	HasGrown     bool      // lines have come since those that were there at the start
	Missing      bool      // the file is being waited for
	Unreachable  string    // why a server does not answer, while it does not
	Server       string    // what that server is called, such as "Kafka"
	HalfLine     bool      // a line has begun, and its newline has not come
	Ended        bool      // the input was read to its end, and is not followed

	// How many lines in a row, up to the last, were ignored or invalid.
	IgnoredStreak, InvalidStreak int64

	// CutOff is why a viewer in another process has lost the run, while it has. The rest is as it was last heard.
	CutOff string

	Rules    []string // of the alerts
	Alerts   []Alert  // those that are firing
	Delivery Delivery
	Playback Playback
}

// A Delivery is how the --on-alert command is doing. The counts are those of this process.
type Delivery struct {
	HasCommand bool
	Failing    bool  // its last try failed
	Waiting    int   // alerts for which it has not succeeded yet
	Failures   int64 // tries
	Dropped    int64 // alerts for which the queue had no room
}

// LongStreak is how many lines in a row make a feed all ignored, or all invalid.
const LongStreak = 10

// AllInvalid reports whether the feed has stopped making sense, or never did.
func (s *Status) AllInvalid() bool {
	return s.InvalidStreak >= LongStreak || s.Invalid > 0 && s.Payments() == 0
}

// AllIgnored reports whether payments still come, and none of them counts.
func (s *Status) AllIgnored() bool { return s.IgnoredStreak >= LongStreak && !s.AllInvalid() }

// An Alert is a rule that is firing.
type Alert struct {
	Rule    string
	Since   engine.Time // when its condition began to hold
	Account string      // the metric's value and the cause, in words
}

// A Playback is how a replay is going. Its speed is zero in a run that is no replay.
type Playback struct {
	Speed float64 // as a multiple of event time
	Held  bool
}

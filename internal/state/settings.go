package state

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"paygraph/engine"
	"paygraph/internal/decode"
	"paygraph/internal/text"
)

// Settings are what a run's output depends on, and so may not change when it resumes.
type Settings struct {
	Input     string         `json:"input"` // without its folder, which may move
	Window    int64          `json:"window_seconds"`
	Inclusive bool           `json:"inclusive"`
	MaxSkew   int64          `json:"max_skew_seconds"`
	Decode    decode.Options `json:"decode"`
}

// SettingsOf returns the settings of a run.
func SettingsOf(input string, rules engine.Rules, options decode.Options) Settings {
	name := strings.ToValidUTF8(filepath.Base(input), "?") // as JSON can hold it
	return Settings{name, int64(rules.Window / time.Second), rules.Inclusive, int64(rules.MaxSkew / time.Second), options}
}

func (s Settings) compare(now Settings) error {
	was, is := s.words(), now.words()
	for i := range was {
		if was[i] != is[i] {
			return fmt.Errorf("it was saved with %s, and this run has %s; use the same, or another state file", was[i], is[i])
		}
	}
	return nil
}

func (s Settings) words() []string {
	return []string{
		"the input " + s.Input,
		"--window " + (time.Duration(s.Window) * time.Second).String(),
		"--inclusive=" + strconv.FormatBool(s.Inclusive),
		"--max-skew " + (time.Duration(s.MaxSkew) * time.Second).String(),
		"--format " + string(s.Decode.Format),
		"--time-field " + s.Decode.Time,
		"--actor-field " + s.Decode.Actor,
		"--target-field " + s.Decode.Target,
		"--time-format " + text.Quote(s.Decode.TimeFormat),
	}
}

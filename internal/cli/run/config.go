package run

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"paygraph/engine"
	"paygraph/internal/analysis/patterns"
	"paygraph/internal/decode"
	"paygraph/internal/monitor"
	"paygraph/internal/observer/alert"
	"paygraph/internal/output"
	"paygraph/internal/pipeline"
	"paygraph/internal/sink"
	"paygraph/internal/source/kafka"
	"paygraph/internal/state"
)

// A Config describes a run. An empty path means that file is not wanted.
type Config struct {
	Inputs  []string // paths, folders, patterns and topics
	Member  string   // the file to read, if an input is an archive
	Rotated string   // see [file.Options]
	Kafka   kafka.Options
	MaxWait time.Duration // see [feed.MergeOptions]

	Follow   bool
	Sort     bool
	Decode   decode.Options
	Rules    engine.Rules
	Patterns patterns.Options
	Strict   bool // fail at the first invalid line

	Output, Rejects, Snapshots string
	SnapshotEvery              time.Duration // of event time; zero is a second
	AlertLog, Findings         string
	State                      string
	Beside                     []string // other files of the command, which an input folder leaves out too

	// InPlace writes the outputs as they grow. If not they replace the old files when
	// the run is complete. With a State they are always written in place.
	InPlace bool

	Alerts  []alert.Rule
	OnAlert string

	// Report is told of rotations, alerts and the like, from any goroutine. It may be nil.
	Report func(message string)
}

// A Sink is a file that a run writes.
type Sink struct {
	Flag, Path string
	new        func(*sink.File, *monitor.Monitor) pipeline.Observer // nil if another part of the run writes it
}

// Sinks returns those that the run has a path for.
func (c *Config) Sinks() []Sink {
	all := []Sink{
		{"--output", c.Output, sink.Medians},
		{"--rejects", c.Rejects, sink.Rejects},
		{"--snapshots", c.Snapshots, sink.SnapshotsEvery(c.SnapshotEvery)},
		{"--findings", c.Findings, sink.Findings},
		{"--alerts", c.AlertLog, nil},
	}
	return slices.DeleteFunc(all, func(s Sink) bool { return s.Path == "" })
}

func (c *Config) sinkMode() sink.Mode {
	switch {
	case c.State != "":
		return sink.Resumable
	case c.InPlace:
		return sink.InPlace
	}
	return sink.Replace
}

// distinctFiles refuses a run that would write to its input, or twice to one file.
func (c *Config) distinctFiles() error {
	var written []output.Role
	for _, s := range c.Sinks() {
		written = append(written, output.Role{Name: strings.Replace(s.Flag, "--output", "the output", 1), Path: s.Path})
	}
	return output.Distinct(c.InputRoles(), append(written, output.Role{Name: "--state", Path: c.State}))
}

// InputRoles returns the arguments, for [output.Distinct].
func (c *Config) InputRoles() (roles []output.Role) {
	for _, arg := range c.Inputs {
		roles = append(roles, output.Role{Name: "the input", Path: arg})
	}
	return roles
}

// inputsSetting returns the arguments as a resumed run must repeat them. A lone file's folder may
// move, and so may a topic's brokers. Of several files, the state knows each by its path.
func (c *Config) inputsSetting() string {
	if path, ok := c.onlyPath(); ok {
		return filepath.Base(path)
	}
	var names []string
	for _, arg := range c.Inputs {
		if address, err := kafka.ParseAddress(arg); IsTopic(arg) && err == nil {
			names = append(names, "kafka:"+address.Topic)
		} else {
			names = append(names, filepath.Clean(arg))
		}
	}
	return strings.Join(names, " ")
}

// settings returns what must not change when the run resumes.
func (c *Config) settings() state.Settings {
	d := c.Decode
	if path, ok := c.onlyPath(); ok {
		d = c.fileDecoding(path)
	}
	return state.Settings{
		Input:  strings.ToValidUTF8(c.inputsSetting(), "?"), // as JSON can hold it
		Window: int64(c.Rules.Window / time.Second), Inclusive: c.Rules.Inclusive, MaxSkew: int64(c.Rules.MaxSkew / time.Second),
		Decode: state.Decode{
			Format: string(d.Format), Time: d.Time, Actor: d.Actor, Target: d.Target, TimeFormat: d.Times.Format,
			Date: d.Date, TimeUnit: d.Times.Unit, TimeZone: d.Times.Zone, NoHeader: d.NoHeader, Delimiter: strings.Trim(string(rune(d.Delimiter)), "\x00"),
			Records: d.Records, SkipPrefix: d.SkipPrefix, Encoding: d.Encoding, Member: c.Member,
			Amount: d.Amount, DecimalComma: d.DecimalComma, ReverseWhen: strings.Trim(d.Reverse.Field+"="+d.Reverse.Value, "="),
		},
		Find: c.Patterns.String(), Cooldown: int64(c.Patterns.Cooldown / time.Second),
	}
}

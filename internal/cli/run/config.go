package run

import (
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
	"paygraph/internal/stage/condition"
	"paygraph/internal/text/names"
)

// A Config describes a run. An empty path means that file is not wanted.
type Config struct {
	Inputs  []string // paths, folders, patterns and topics
	Member  string   // the file to read, if an input is an archive
	Rotated string   // see [file.Options]
	Kafka   kafka.Options
	MaxWait time.Duration // see [feed.MergeOptions]

	EveryField bool // of a Parquet file is read, and not only those that the flags name

	Follow     bool
	Sort       bool
	Decode     decode.Options
	Names      names.Folding
	Conditions condition.Flags // see [Config.Compile]
	Rules      engine.Rules
	Unguarded  bool // believe every date
	Patterns   patterns.Options
	Strict     bool // fail at the first invalid line

	Output, Rejects, Snapshots string
	SnapshotEvery              time.Duration // of event time; zero is a second
	AlertLog, Findings         string
	State                      string
	OtherFiles                 []string // those of the command, which an input folder leaves out too

	// InPlace writes the outputs as they grow. If not they replace the old files when
	// the run is complete. With a State they are always written in place.
	InPlace bool

	Alerts  []alert.Rule
	OnAlert string

	Accounts bool // keep a book of them; see [Run.Accounts]

	View *ViewOptions // nil if no one will ask the run anything but its status

	// Report is told of rotations, alerts and the like, from any goroutine. It may be nil.
	Report func(message string)

	tests condition.Sets

	// These come from the state.
	isMerged bool        // the feed is a merge even if one file is left of it
	hadIDs   bool        // some era had an --id-field
	ceiling  engine.Time // see [stage.Ceiling]; zero is none
}

// Compile makes tests of the conditions, and has the decoder keep their fields. It must be called before the
// configuration is used, and again after a change to the conditions, the names or the decoding.
func (c *Config) Compile() (err error) {
	c.tests, err = c.Conditions.Compile(condition.Reading{Decode: c.Decode, Names: c.Names})
	c.Decode.Tested = c.tests.Fields()
	return err
}

// A Sink is a file that a run writes.
type Sink struct {
	Flag, Path string
	new        func(*sink.File, *monitor.Monitor) pipeline.Observer // nil if another part of the run writes it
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
		name := strings.Replace(s.Flag, "--output", "the output", 1)
		written = append(written, output.Role{Name: name, Path: s.Path})
	}
	return output.Distinct(c.InputRoles(), append(written, output.Role{Name: "--state", Path: c.State}))
}

// InputRoles returns what the run reads, for [output.Distinct].
func (c *Config) InputRoles() (roles []output.Role) {
	for _, arg := range c.Inputs {
		roles = append(roles, output.Role{Name: "the input", Path: arg})
	}
	for _, each := range slices.Concat(c.Conditions.Where, c.Conditions.ReverseWhen) {
		roles = append(roles, output.Role{Name: "the list of a condition", Path: each.File()})
	}
	return roles
}

func (c *Config) alertOptions() alert.Options {
	return alert.Options{Rules: c.Alerts, Command: c.OnAlert, Pipe: c.HasPipe(), Follow: c.Follow || c.HasPipe()}
}

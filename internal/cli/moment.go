package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"paygraph/internal/cli/console"
	"paygraph/internal/cli/run"
	"paygraph/internal/observer/history"
	"paygraph/internal/query"
	"paygraph/internal/text"
	"paygraph/internal/viewer/explain"
	"paygraph/internal/viewer/socket"
)

// momentFlags are those of a command that asks about one moment: of some inputs, or of the run behind a socket.
type momentFlags struct {
	config    run.Config
	graphOnly bool // see [run.ViewOptions]
	socket    string
	target    query.Target
	at        atFlag
	user      string
	hops      int // of that user's trace; zero for none
}

func (m *momentFlags) addTo(cmd *cobra.Command, userUsage string) {
	m.target = query.Target{Line: query.LastLine, Clock: query.LastSecond}
	group(cmd, "Moment", func(set *pflag.FlagSet) {
		set.Func("line", "after the line with this `number`, from 1", func(s string) (err error) {
			m.target.Line, err = parseLineNumber(s)
			return err
		})
		set.StringVar(&m.at.typed, "at", "",
			"at this `time` or date: 2016-04-07T03:33:19Z, 03:33:19, -5m from the end or +1h from the start")
		set.Func("user", userUsage, m.setUser)
		set.Func("hops", "trace that user's money through up to this `number` of payments, each way", m.setHops)
	})
}

func (m *momentFlags) setUser(typed string) error {
	if m.user != "" {
		return errors.New("give one user; --where 'user in A,B' keeps the payments of several")
	}
	m.user = query.Unlabel(strings.TrimSpace(typed))
	return nil
}

func (m *momentFlags) setHops(typed string) (err error) {
	m.hops, err = strconv.Atoi(typed)
	if err != nil || m.hops < 1 || m.hops > query.MaxHops {
		return fmt.Errorf("give a number from 1 to %d", query.MaxHops)
	}
	return nil
}

// parseLineNumber allows commas, since the dashboard shows line numbers with them.
func parseLineNumber(s string) (int64, error) {
	line, err := strconv.ParseInt(strings.ReplaceAll(s, ",", ""), 10, 63)
	if err != nil || line < 1 {
		return 0, errors.New("lines are numbered from 1")
	}
	return line, nil
}

// complete takes the command's arguments, and refuses flags that contradict each other.
func (m *momentFlags) complete(cmd *cobra.Command, args []string) error {
	if err := completeFeed(cmd, &m.config, args); err != nil {
		return err
	}
	if m.user == "" && cmd.Flags().Changed("user") {
		return errors.New("--user is empty")
	}
	if m.user == "" && m.hops > 0 {
		return errors.New("--hops needs --user, whose money it follows")
	}
	if cmd.Flags().Changed("at") {
		if err := m.at.parse(m.config.Decode.Times); err != nil {
			return err
		}
		if m.target.Line != query.LastLine {
			return errors.New("give --line or --at, not both")
		}
		if !m.at.needsSpan() {
			m.at.aim(&m.target, 0, 0)
		}
	}
	if len(args) != 1 || !socket.Is(args[0]) {
		return nil
	}
	m.socket = args[0]
	return m.refuseFlagsOfTheRun(cmd.Flags())
}

// refuseFlagsOfTheRun returns an error for a flag that could have no effect on the run behind the socket.
// It accepts those of --config, so that a service and a question about it can share that file.
func (m *momentFlags) refuseFlagsOfTheRun(flags *pflag.FlagSet) (err error) {
	flags.Visit(func(f *pflag.Flag) {
		_, isFromConfig := f.Annotations[fromConfigKey]
		if isFromConfig || f.Name == configFlag || f.Name == "time-zone" { // the zone also says how to read --at
			return
		}
		if isFeedFlag(f) || f.Name == "alert" {
			err = fmt.Errorf("%s is a socket, and the run behind it has its own --%s", m.socket, f.Name)
		}
	})
	return err
}

// pipeHistory is how much of a pipe is kept for a question about its past.
const pipeHistory = 256 << 20

// open returns the run to ask: the one behind the socket, or a new one that has read all of the inputs.
// It answers until ctx ends.
func (m *momentFlags) open(ctx context.Context) (query.Run, error) {
	opened, err := m.dialOrRead(ctx)
	if err != nil || !m.at.needsSpan() {
		return opened, err
	}
	return opened, m.at.aimIn(ctx, opened, &m.target)
}

func (m *momentFlags) dialOrRead(ctx context.Context) (query.Run, error) {
	if m.socket != "" {
		return socket.Dial(ctx, m.socket, buildVersion())
	}
	m.config.View = &run.ViewOptions{History: history.DefaultLimits, Events: 100_000, GraphOnly: m.graphOnly}
	if m.config.HasPipe() {
		m.config.View.History.Recent = pipeHistory
	}
	r, err := run.Open(m.config)
	if err != nil {
		return nil, err
	}
	if err := runWithProgress(ctx, r, progressOptions{}); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	go func() { _ = r.Linger(ctx) }() // a question that it fails to answer ends with ctx
	return r.Queries(), nil
}

// find returns the moment that the flags name, and says so if no payment is near it.
func (m *momentFlags) find(ctx context.Context, past query.Past, name string) (*query.Moment, error) {
	moment, err := explain.Find(ctx, past, name, m.target)
	if err != nil {
		return nil, err
	}
	if moment.AllFiltered() {
		warn("every line up to that moment was filtered by --where")
	}
	m.warnOfQuietSpell(moment)
	return moment, nil
}

// warnOfQuietSpell says so if the clock of a moment is before the time, or the day, that --at names.
func (m *momentFlags) warnOfQuietSpell(moment *query.Moment) {
	if m.target.Clock == query.LastSecond || moment.Users == 0 {
		return
	}
	quiet := m.target.Clock - moment.Clock
	onTheSameDay := m.at.isDate && quiet < query.Day
	if quiet <= 0 || onTheSameDay {
		return
	}
	console.Say(fmt.Sprintf(
		"at %s the clock still showed %s: no payment had moved it since, so that is %s into a quiet spell",
		m.target.Clock, moment.Clock, text.Seconds(quiet)))
}

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"paygraph/internal/cli/run"
	"paygraph/internal/feed"
	"paygraph/internal/observer"
	"paygraph/internal/observer/alert"
	"paygraph/internal/output"
	"paygraph/internal/source/file"
	"paygraph/internal/text"
	"paygraph/internal/viewer/socket"
)

var (
	defaultInput  = filepath.Join("venmo_input", "venmo-trans.txt")
	defaultOutput = filepath.Join("venmo_output", "output.txt")
)

// rootFlags are those of the main command: the dashboard, or the same run without it.
type rootFlags struct {
	config      run.Config
	headless    bool
	quiet       bool
	mouse       bool
	speed       float64
	metricsAddr string
	listen      string
}

func rootCommand() *cobra.Command {
	var r rootFlags
	cmd := &cobra.Command{
		Use: "paygraph [INPUT...]",
		Long: "Paygraph keeps the graph of who paid whom in the last 60 seconds, and gives the median\n" +
			"degree after each payment.\n\n" +
			"An INPUT is a file, a folder, a quoted pattern, - or kafka://HOST:PORT/TOPIC. Several are\n" +
			"merged by time. The default is " + defaultInput + ".",
		Example: `  paygraph generate --live | paygraph -        try the dashboard on an invented feed
  paygraph inspect export.csv                  see what a file holds, and the command to run
  paygraph feed.txt                            watch a file as it grows
  paygraph --headless feed.txt -o medians.txt  write one median per payment, and exit
  paygraph --headless --follow feed.txt -o medians.txt --state feed.state
                                               keep following, and resume after a crash
  paygraph explain feed.txt --line 1200        say why the median was what it was
  paygraph export feed.txt -o report.html      write a report to pass on`,
		Args: files(0, feed.MaxInputs, "up to 10,000 inputs"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := r.complete(cmd, args); err != nil {
				return err
			}
			if r.headless {
				return failedToRead(cmd, &r.config, r.runHeadless(cmd.Context()))
			}
			if err := checkTerminal(&r.config); err != nil {
				return err
			}
			return failedToRead(cmd, &r.config, r.runDashboard(cmd))
		},
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
	}
	group(cmd, "Running", r.addRunningFlags)
	group(cmd, "Output", r.addOutputFlags)
	addFeedFlags(cmd, &r.config)
	addPatternFlags(cmd, &r.config)
	group(cmd, "Dashboard", r.addDashboardFlags)
	group(cmd, "Watching a service", r.addServiceFlags)
	return cmd
}

func (r *rootFlags) addRunningFlags(set *pflag.FlagSet) {
	c := &r.config
	set.BoolVar(&r.headless, "headless", false, "no dashboard: read to the end, write the medians, exit")
	set.BoolVarP(&c.Follow, "follow", "f", false, "headless: keep following the file, through rotation")
	set.StringVar(&c.State, "state", "", "save progress in this `file`, and resume from it exactly")
	set.StringVar(&c.Rotated, "rotated", "", "the folder or `pattern` of rotated copies that are not beside the file")
	c.MaxWait = defaultMaxWait
	set.Var((*duration)(&c.MaxWait), "max-wait", "how long a quiet input or a doubted date may hold lines")
	set.BoolVar(&c.Strict, "strict", false, "exit 1 at the first invalid line")
	set.BoolVarP(&r.quiet, "quiet", "q", false, "no summary and no progress bar")
}

func (r *rootFlags) addOutputFlags(set *pflag.FlagSet) {
	c := &r.config
	set.StringVarP(&c.Output, "output", "o", "", "write the medians to this `file`, or - (headless: "+defaultOutput+")")
	set.StringVar(&c.Rejects, "rejects", "", "record each ignored or invalid line in this `file`, as JSON")
	set.StringVar(&c.Findings, "findings", "", "record each finding of --find in this `file`, or -, as JSON or .csv")
	set.StringVar(&c.Snapshots, "snapshots", "", "write the graph's figures to this `file`: JSON lines, or .csv")
	set.Var((*duration)(&c.SnapshotEvery), "snapshot-every",
		"how much event time lies between two snapshots; 1s unless given")
}

func (r *rootFlags) addDashboardFlags(set *pflag.FlagSet) {
	set.Func("speed", "replay the file at this `multiple` of its event time", func(s string) (err error) {
		r.speed, err = parseSpeed(s)
		return err
	})
	addMouseFlag(set, &r.mouse)
}

func (r *rootFlags) addServiceFlags(set *pflag.FlagSet) {
	c := &r.config
	addAlertFlag(set, c, "a `rule`: 'finding [KINDS]', or one such as 'median > 4 for 30s keep 5m', over "+
		alert.FigureList()+"; repeatable")
	set.StringVar(&c.AlertLog, "alerts", "", "record each firing and resolution in this `file`, as JSON")
	set.StringVar(&c.OnAlert, "on-alert", "",
		"run this shell `command` with each alert as JSON on standard input, until it succeeds")
	set.StringVar(&r.listen, "listen", "", "answer attach, explain and export on a Unix socket at this `path`")
	set.StringVar(&r.metricsAddr, "metrics-addr", "",
		"serve /metrics for Prometheus, and /healthz, on this `address`, such as 127.0.0.1:9464")
}

func addAlertFlag(set *pflag.FlagSet, c *run.Config, usage string) {
	set.Func("alert", usage, func(s string) error {
		rule, err := alert.Parse(s)
		c.Alerts = append(c.Alerts, rule)
		return err
	})
}

// parseSpeed reads 10, and also 10x or ×10, as the dashboard shows it.
func parseSpeed(s string) (float64, error) {
	speed, err := strconv.ParseFloat(strings.Trim(s, "x×"), 64)
	if err == nil && speed >= observer.MinSpeed && speed <= observer.MaxSpeed {
		return speed, nil
	}
	return 0, fmt.Errorf("give a number from %v to %v", observer.MinSpeed, observer.MaxSpeed)
}

// complete fills in the configuration, and refuses flags that contradict each other.
func (r *rootFlags) complete(cmd *cobra.Command, args []string) error {
	c := &r.config
	if len(args) == 0 && len(c.Inputs) == 0 {
		args = []string{defaultInput}
	}
	if err := completeFeed(cmd, c, args); err != nil {
		return err
	}
	if err := refuseEmpty(cmd.Flags()); err != nil {
		return err
	}
	if _, err := filepath.Match(c.Rotated, ""); err != nil {
		return fmt.Errorf("--rotated %s is no pattern", text.Quote(c.Rotated))
	}
	if r.headless {
		c.Output = cmp.Or(c.Output, defaultOutput)
	} else if r.speed == 0 && !c.Sort {
		c.Follow = true // a dashboard follows, unless it replays or sorts
	}
	c.InPlace = c.Follow || !r.headless
	return r.refuseConflicts()
}

// refuseConflicts returns an error for the first flag that contradicts another, or lacks one that it needs.
func (r *rootFlags) refuseConflicts() error {
	c := &r.config
	toStdout := slices.ContainsFunc(c.Sinks(), func(s run.Sink) bool { return s.Path == output.Stdout })
	_, _, addrErr := net.SplitHostPort(r.metricsAddr)
	hasNoAlerts := len(c.Alerts) == 0 && c.State == "" // a state may have some, of rules that are gone
	switch {
	case r.headless && (r.speed != 0 || r.mouse):
		return errors.New("--speed and --mouse are for the dashboard, not for --headless")
	case c.Sort && c.Follow:
		return errors.New("--sort must see the end of the input before it applies a line, so it cannot --follow")
	case c.Sort && c.State != "":
		return errors.New("--sort cannot keep a --state: " +
			"a line that is added later may belong before those that were applied")
	case c.State != "" && r.speed != 0:
		return errors.New("a replay with --speed cannot keep a --state")
	case c.State != "" && (toStdout || slices.Contains(c.Inputs, file.Stdin)):
		return errors.New("--state needs files: " +
			"standard input and output cannot be taken up again where they stopped")
	case c.OnAlert != "" && hasNoAlerts:
		return errors.New("--on-alert needs a rule, such as --alert 'median > 4 for 30s'")
	case c.AlertLog != "" && hasNoAlerts:
		return errors.New("--alerts names a file to record in, " +
			"and needs a rule, such as --alert 'median > 4 for 30s'")
	case c.SnapshotEvery != 0 && (c.Snapshots == "" || c.SnapshotEvery%time.Second != 0):
		return errors.New("--snapshot-every takes whole seconds, and needs --snapshots")
	case slices.ContainsFunc(c.Inputs, socket.Is):
		return errors.New("an input is a socket; to see the run behind it, use paygraph attach")
	case !r.headless && toStdout:
		return errors.New("the dashboard needs standard output for itself; write to a file, or use --headless")
	case r.metricsAddr != "" && addrErr != nil:
		return errors.New("--metrics-addr takes a host and a port, such as 127.0.0.1:9464")
	}
	return nil
}

// refuseEmpty catches a variable that a script forgot to set: an empty path would mean that the file is not wanted.
func refuseEmpty(flags *pflag.FlagSet) (err error) {
	flags.Visit(func(f *pflag.Flag) {
		isEmpty := f.Value.Type() == "string" && f.Value.String() == ""
		if isEmpty && !isFeedFlag(f) {
			err = fmt.Errorf("--%s is empty", f.Name)
		}
	})
	return err
}

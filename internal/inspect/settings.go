package inspect

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"paygraph/engine"
	"paygraph/internal/decode"
	"paygraph/internal/decode/table"
	"paygraph/internal/query"
	"paygraph/internal/source/file"
	"paygraph/internal/stage/condition"
	"paygraph/internal/text"
	"paygraph/internal/text/names"
)

// Settings are the flags that describe a feed. A zero field is one that is not set.
type Settings struct {
	Args       []string // the inputs, as they were typed
	Access     []Flag   // how to reach them, which is passed on as it is
	Member     string
	Names      names.Folding
	Conditions condition.Flags
	Decode     decode.Options
	Sort       bool
	Rules      engine.Rules
	Unguarded  bool

	impliedFormat decode.Format // by the file's name
}

// A Flag is a long name, without its dashes, and a value. The value of a switch is empty.
type Flag struct{ Name, Value string }

type flags []Flag

// add adds a flag, unless its value is empty or is the fallback that a run would assume.
func (all *flags) add(name, value, fallback string) {
	if !strings.EqualFold(value, fallback) && value != "" {
		*all = append(*all, Flag{name, value})
	}
}

func (all *flags) addSwitch(name string, on bool) {
	if on {
		*all = append(*all, Flag{Name: name})
	}
}

// InputFlags returns the flags that say how to read the file, apart from those that a run would assume.
func (s Settings) InputFlags() []Flag {
	all := flags(slices.Clone(s.Access))
	o := s.Decode
	withoutFormat := o
	withoutFormat.Format = ""
	assumedFormat := withoutFormat.For("file." + string(s.impliedFormat)).Format
	all.add("member", s.Member, "")
	all.add("encoding", o.Encoding, "")
	all.add("format", string(o.Format), string(assumedFormat))
	all.addSwitch("no-header", o.NoHeader)
	if o.Delimiter != 0 {
		all.add("delimiter", table.DelimiterName(o.Delimiter), "")
	}
	all.add("records", o.Records, "")
	all.addSwitch("skip-prefix", o.SkipPrefix)
	all.add("actor-field", o.Actor, decode.Defaults.Actor)
	all.add("target-field", o.Target, decode.Defaults.Target)
	all.add("date-field", o.Date, "")
	all.add("time-field", o.Time, decode.Defaults.Time)
	all.add("time-format", o.Times.Format, "")
	all.add("time-unit", o.Times.Unit, "")
	all.add("time-zone", o.Times.Zone, "")
	all.add("amount-field", o.Amount, "")
	all.add("currency-field", o.Currency, "")
	all.addSwitch("decimal-comma", o.DecimalComma)
	all.add("id-field", o.ID, "")
	all.addSwitch("ignore-case", s.Names.IgnoreCase)
	for _, c := range s.Conditions.Where {
		all.add("where", c.String(), "")
	}
	for _, c := range s.Conditions.ReverseWhen {
		all.add("reverse-when", c.String(), "")
	}
	all.addSwitch("sort", s.Sort)
	return all
}

// RuleFlags returns the flags that set the window.
func (s Settings) RuleFlags() []Flag {
	var all flags
	all.add("window", flagDuration(s.Rules.Window), "1m")
	all.addSwitch("inclusive", s.Rules.Inclusive)
	all.add("max-skew", flagDuration(s.Rules.MaxSkew), "")
	if s.Unguarded {
		all.add("max-skew", "0", "")
	}
	return all
}

// flagUnits are those of a proposed duration, largest first.
var flagUnits = []struct {
	name string
	size time.Duration
}{{"d", day}, {"h", time.Hour}, {"m", time.Minute}, {"s", time.Second}}

// flagDuration writes whole seconds in the largest unit that divides them: 90m and 365d, where [text.ExactSeconds]
// writes 1h30m and 1y. It returns "" for zero, which is a flag that is not set.
func flagDuration(d time.Duration) string {
	if d == engine.Forever {
		return query.AllTime
	}
	for _, unit := range flagUnits {
		if d > 0 && d%unit.size == 0 {
			return strconv.FormatInt(int64(d/unit.size), 10) + unit.name
		}
	}
	return ""
}

// arguments returns flags as a program gets them.
func arguments(all []Flag) []string {
	args := []string{}
	for _, f := range all {
		args = append(args, "--"+f.Name)
		if f.Value != "" {
			args = append(args, f.Value)
		}
	}
	return args
}

// Command returns the command line that shows the file on the dashboard, for a POSIX shell.
func (r *Report) Command() string {
	p := r.Proposal
	args := arguments(slices.Concat(p.InputFlags(), p.RuleFlags()))
	if r.Config != "" {
		args = []string{"--config", r.Config}
	}
	words := []string{"paygraph"}
	for _, path := range p.Args {
		looksLikeFlag := strings.HasPrefix(path, "-") && path != file.Stdin
		looksLikeCommand := !strings.ContainsAny(path, `./\-`)
		if looksLikeFlag || looksLikeCommand {
			path = "./" + path
		}
		words = append(words, text.ShellWord(path))
	}
	for _, arg := range args {
		words = append(words, text.ShellWord(arg))
	}
	return strings.Join(words, " ")
}

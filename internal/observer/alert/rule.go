package alert

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// Idle is the one thing that a rule can be about besides the table of figures: the wall seconds since the last line.
// [Watcher.CheckIdle] measures it.
var Idle = &query.Figure{Name: "idle", Alias: "idle_time", Of: func(*query.Figures) float64 { return 0 }}

func figures() []*query.Figure { return append(slices.Clone(query.FigureTable[:]), Idle) }

// figureNamed returns nil if no figure has that name or alias.
func figureNamed(name string) *query.Figure {
	for _, figure := range figures() {
		isAlias := figure.Alias != "" && name == figure.Alias
		if name == figure.Name || isAlias {
			return figure
		}
	}
	return nil
}

// FigureList returns the names of all that a rule can be about, for a message.
func FigureList() string {
	var names []string
	for _, figure := range query.FigureTable {
		names = append(names, figure.Name)
	}
	return strings.Join(names, ", ") + " and " + Idle.Name
}

// A Rule is a condition, and how long it must hold.
type Rule struct {
	Text      string // as typed, with its spaces tidied
	Figure    *query.Figure
	Threshold float64
	For       engine.Time
	Keep      engine.Time // how long it goes on firing after its condition last held

	// EachFinding is set in a rule that has no condition, and raises an alert for each finding of its Kinds, or of any.
	EachFinding bool
	Kinds       []query.Kind

	below, equal, above bool // where the value must lie
}

var (
	ruleForm = regexp.MustCompile(`^([^<>=!]+?)` + // the figure
		` ?(>=|<=|==|!=|>|<|=) ?` + // the comparison
		`(\S+?(?: ?%)?)` + // the threshold
		`(?: for (\S+))?` +
		`(?: keep (\S+))?$`)
	number = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)$`)
)

// Parse reads a rule such as "median > 4 for 30s".
func Parse(s string) (Rule, error) {
	r := Rule{Text: strings.Join(strings.Fields(s), " ")}
	if err := r.parse(); err != nil {
		return r, fmt.Errorf("%w; examples: 'median > 4 for 30s', 'late_share > 5%%', 'idle > 2m', 'finding cycle'",
			err)
	}
	return r, nil
}

func (r *Rule) parse() (err error) {
	if m := findingForm.FindStringSubmatch(strings.ToLower(r.Text)); m != nil {
		return r.parseKinds(m[1])
	}
	m := ruleForm.FindStringSubmatch(strings.ToLower(r.Text))
	if m == nil {
		return errors.New("a rule is a metric, a comparison, a number, " +
			"and perhaps 'for' and 'keep', each with a duration")
	}
	name, op, value, forText, keepText := m[1], m[2], m[3], m[4], m[5]
	r.Figure = figureNamed(strings.NewReplacer(" ", "_", "-", "_").Replace(name))
	if r.Figure == nil {
		return fmt.Errorf("there is no metric %q, only %s", name, FigureList())
	}
	r.below = op[0] == '<' || op == "!="
	r.above = op[0] == '>' || op == "!="
	r.equal = op[len(op)-1] == '=' && op != "!="
	r.For, err = parseSeconds(forText)
	if err != nil {
		return err
	}
	r.Keep, err = parseSeconds(keepText)
	if err != nil {
		return err
	}
	r.Threshold, err = r.parseThreshold(value)
	return err
}

// parseSeconds reads the duration after for or keep. An empty one is zero.
func parseSeconds(s string) (engine.Time, error) {
	if s == "" {
		return 0, nil
	}
	d, err := text.ParseDuration(s)
	if err != nil || d%time.Second != 0 {
		return 0, fmt.Errorf("%q is not a duration in whole seconds", s)
	}
	return engine.Time(d / time.Second), nil
}

// parseThreshold reads a duration for idle, a fraction or a percentage for a share, and else a plain number.
func (r *Rule) parseThreshold(value string) (float64, error) {
	if r.Figure == Idle {
		d, err := text.ParseDuration(value)
		if err != nil || d == 0 || r.below || !r.above {
			return 0, errors.New("idle takes > and a duration")
		}
		return d.Seconds(), nil
	}
	share := r.Figure.Unit == query.Share
	digits, percent := strings.CutSuffix(value, "%")
	digits = strings.TrimSpace(digits)
	if !number.MatchString(digits) || percent && !share {
		return 0, fmt.Errorf("%q is not a number", value)
	}
	if percent {
		digits += "e-2"
	}
	n, err := strconv.ParseFloat(digits, 64)
	if share && n > 1 {
		return 0, errors.New("a share is at most 1, or 100%")
	}
	return n, err
}

// needsFullWindow reports whether the rule could hold only because the window is still filling.
func (r *Rule) needsFullWindow() bool {
	isOfTheWindow := r.Figure != Idle && r.Figure.Unit != query.Share
	return isOfTheWindow && (r.below || !r.above)
}

func (r *Rule) holds(value float64) bool {
	switch {
	case value < r.Threshold:
		return r.below
	case value > r.Threshold:
		return r.above
	}
	return r.equal && value == r.Threshold
}

// rose reports whether a value that has just crossed the threshold did so upwards.
// The threshold itself is the upper side of >= and of <.
func (r *Rule) rose(value float64) bool {
	if value == r.Threshold {
		return r.equal != r.below
	}
	return value > r.Threshold
}

package run

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"paygraph/internal/stage/condition"
	"paygraph/internal/state"
	"paygraph/internal/text"
)

// settings are what a run's output depends on, and so may not change when it resumes. They are a section of the state.
type settings struct {
	Input     string         `json:"input"` // see [Config.inputsSetting]
	Window    int64          `json:"window_seconds"`
	Inclusive bool           `json:"inclusive"`
	MaxSkew   int64          `json:"max_skew_seconds"`
	Decode    decodeSettings `json:"decode"`
	Find      string         `json:"find,omitempty"`
	Cooldown  int64          `json:"cooldown_seconds,omitempty"`

	IgnoreCase  bool              `json:"ignore_case,omitempty"`
	Where       conditionSettings `json:"where,omitempty"`
	ReverseWhen conditionSettings `json:"reverse_when,omitempty"`
}

// conditionSettings are the conditions of one flag.
type conditionSettings []conditionSetting

type conditionSetting struct {
	Text     string `json:"text"`
	Checksum string `json:"checksum,omitempty"` // of its @file
}

func settingsOf(conditions []condition.Condition) (all conditionSettings) {
	for _, c := range conditions {
		all = append(all, conditionSetting{Text: strings.ToValidUTF8(c.String(), "?"), Checksum: c.Checksum()})
	}
	return all
}

// words returns the conditions as they are typed after a flag. Their order does not matter.
func (all conditionSettings) words(flag string) string {
	var each []string
	for _, c := range all {
		words := flag + " " + text.ShellWord(c.Text)
		if c.Checksum != "" {
			words += " (a list with the checksum " + c.Checksum + ")"
		}
		each = append(each, words)
	}
	slices.Sort(each)
	return cmp.Or(strings.Join(each, " "), "no "+flag)
}

// decodeSettings say how lines are read.
type decodeSettings struct {
	Format       string `json:"format"`
	Time         string `json:"time_field"`
	Actor        string `json:"actor_field"`
	Target       string `json:"target_field"`
	TimeFormat   string `json:"time_format,omitempty"`
	Date         string `json:"date_field,omitempty"`
	TimeUnit     string `json:"time_unit,omitempty"`
	TimeZone     string `json:"time_zone,omitempty"`
	NoHeader     bool   `json:"no_header,omitempty"`
	Delimiter    string `json:"delimiter,omitempty"`
	Records      string `json:"records,omitempty"`
	SkipPrefix   bool   `json:"skip_prefix,omitempty"`
	Encoding     string `json:"encoding,omitempty"`
	Member       string `json:"member,omitempty"`
	Amount       string `json:"amount_field,omitempty"`
	DecimalComma bool   `json:"decimal_comma,omitempty"`
	Currency     string `json:"currency_field,omitempty"`
	ID           string `json:"id_field,omitempty"`
	Reversal     string `json:"reverse_when,omitempty"` // field=value; only earlier releases wrote it
}

func (c *Config) settings() *settings {
	d := c.Decode
	if path, ok := c.onlyPath(); ok {
		d = c.fileDecoding(path)
	}
	return &settings{
		Input:     strings.ToValidUTF8(c.inputsSetting(), "?"), // as JSON can hold it
		Window:    int64(c.Rules.Window / time.Second),
		Inclusive: c.Rules.Inclusive,
		MaxSkew:   int64(c.Rules.MaxSkew / time.Second),
		Find:      c.Patterns.String(),
		Cooldown:  int64(c.Patterns.Cooldown / time.Second),
		Decode: decodeSettings{
			Format:       string(d.Format),
			Time:         d.Time,
			Actor:        d.Actor,
			Target:       d.Target,
			TimeFormat:   d.Times.Format,
			Date:         d.Date,
			TimeUnit:     d.Times.Unit,
			TimeZone:     d.Times.Zone,
			NoHeader:     d.NoHeader,
			Delimiter:    strings.Trim(string(rune(d.Delimiter)), "\x00"),
			Records:      d.Records,
			SkipPrefix:   d.SkipPrefix,
			Encoding:     d.Encoding,
			Member:       c.Member,
			Amount:       d.Amount,
			DecimalComma: d.DecimalComma,
			Currency:     d.Currency,
			ID:           d.ID,
		},
		IgnoreCase:  c.Names.IgnoreCase,
		Where:       settingsOf(c.Conditions.Where),
		ReverseWhen: settingsOf(c.Conditions.ReverseWhen),
	}
}

// inputsSetting returns the arguments as a resumed run must repeat them. A lone file's folder may move.
func (c *Config) inputsSetting() string {
	if path, ok := c.onlyPath(); ok {
		return filepath.Base(path)
	}
	var names []string
	for _, arg := range c.Inputs {
		names = append(names, schemeOf(arg).identity(arg))
	}
	return strings.Join(names, " ")
}

func (*settings) Label() state.Label { return state.Label{Name: "settings", Version: 1} }

func (s *settings) Save() (state.Encode, error) { return state.JSON(s), nil }

// Restore refuses a state that was saved under other settings.
func (s *settings) Restore(_ int, saved []byte) error {
	old, err := state.ParseJSON[settings](saved)
	if err != nil {
		return err
	}
	if field, value, ok := strings.Cut(old.Decode.Reversal, "="); ok {
		old.ReverseWhen = settingsOf([]condition.Condition{condition.Equal(field, value)})
	}
	was, is := old.words(), s.words()
	for i := range was {
		if was[i] != is[i] || old.Input != s.Input {
			return fmt.Errorf("it was saved with %s, and this run has %s; use the same, or another state file",
				was[i], is[i])
		}
	}
	return nil
}

func (s *settings) words() []string {
	return []string{
		"the input " + text.Clip(s.Input, 200),
		"--window " + (time.Duration(s.Window) * time.Second).String(),
		"--inclusive=" + strconv.FormatBool(s.Inclusive),
		"--max-skew " + (time.Duration(s.MaxSkew) * time.Second).String(),
		"--format " + s.Decode.Format,
		"--time-field " + s.Decode.Time,
		"--actor-field " + s.Decode.Actor,
		"--target-field " + s.Decode.Target,
		"--time-format " + strconv.Quote(s.Decode.TimeFormat),
		"--date-field " + strconv.Quote(s.Decode.Date),
		"--time-unit " + strconv.Quote(s.Decode.TimeUnit),
		"--time-zone " + strconv.Quote(s.Decode.TimeZone),
		"--no-header=" + strconv.FormatBool(s.Decode.NoHeader),
		"--delimiter " + strconv.Quote(s.Decode.Delimiter),
		"--records " + strconv.Quote(s.Decode.Records),
		"--skip-prefix=" + strconv.FormatBool(s.Decode.SkipPrefix),
		"--encoding " + strconv.Quote(s.Decode.Encoding),
		"--member " + strconv.Quote(s.Decode.Member),
		"--amount-field " + strconv.Quote(s.Decode.Amount),
		"--decimal-comma=" + strconv.FormatBool(s.Decode.DecimalComma),
		"--currency-field " + strconv.Quote(s.Decode.Currency),
		"--id-field " + strconv.Quote(s.Decode.ID),
		"--ignore-case=" + strconv.FormatBool(s.IgnoreCase),
		s.Where.words("--where"),
		s.ReverseWhen.words("--reverse-when"),
		"--find " + strconv.Quote(s.Find),
		"--cooldown " + (time.Duration(s.Cooldown) * time.Second).String(),
	}
}

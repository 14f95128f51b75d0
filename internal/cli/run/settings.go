package run

import (
	"path/filepath"
	"strings"
	"time"

	"paygraph/engine"
	"paygraph/internal/analysis/patterns"
	"paygraph/internal/decode"
	"paygraph/internal/decode/times"
	"paygraph/internal/stage/condition"
	"paygraph/internal/state"
)

// settings are the flags that decide what a run makes of its lines, as a state holds them.
type settings struct {
	Input  string       `json:"input"`            // see [Config.inputsSetting]
	Inputs []state.Text `json:"inputs,omitempty"` // the arguments; versions 1 and 2 lack them

	Window    int64          `json:"window_seconds"`
	Inclusive bool           `json:"inclusive"`
	MaxSkew   int64          `json:"max_skew_seconds"`
	Unguarded bool           `json:"unguarded,omitempty"`
	Decode    decodeSettings `json:"decode"`
	Find      string         `json:"find,omitempty"`
	Cooldown  int64          `json:"cooldown_seconds,omitempty"`

	IgnoreCase  bool               `json:"ignore_case,omitempty"`
	Where       []conditionSetting `json:"where,omitempty"`
	ReverseWhen []conditionSetting `json:"reverse_when,omitempty"`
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

type conditionSetting struct {
	Text     state.Text `json:"text"`
	Checksum string     `json:"checksum,omitempty"` // of its @file, whose values are among the state's lists
}

// lists are the values of @files, by their checksums. The file itself is changed by the time that they are needed.
type lists map[string]state.Packed

// add stores the lists of some conditions, and returns their settings.
func (l lists) add(conditions []condition.Condition) (all []conditionSetting) {
	for _, c := range conditions {
		sum := c.Checksum()
		if sum != "" && l[sum] == nil {
			l[sum] = state.State{{Data: []byte(strings.Join(c.List(), "\n"))}}.Pack()
		}
		all = append(all, conditionSetting{Text: state.Text(c.String()), Checksum: sum})
	}
	return all
}

// conditions is the reverse of add.
func (l lists) conditions(stored []conditionSetting) (all []condition.Condition, err error) {
	for _, s := range stored {
		c, err := condition.Parse(string(s.Text))
		if err != nil {
			return nil, state.ErrDamaged
		}
		if s.Checksum != "" {
			list, err := l[s.Checksum].Unpack()
			if err != nil || len(list) != 1 {
				return nil, state.ErrDamaged
			}
			c = c.WithList(strings.FieldsFunc(string(list[0].Data), func(r rune) bool { return r == '\n' }))
		}
		all = append(all, c)
	}
	return all, nil
}

// settings returns the run's, and adds its lists to those of a state.
func (c *Config) settings(l lists) settings {
	d := c.Decode
	s := settings{
		Input:     strings.ToValidUTF8(c.inputsSetting(), "?"), // as JSON can hold it
		Window:    int64(c.Rules.Window / time.Second),
		Inclusive: c.Rules.Inclusive,
		MaxSkew:   int64(c.Rules.MaxSkew / time.Second),
		Unguarded: c.Unguarded,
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
		Where:       l.add(c.Conditions.Where),
		ReverseWhen: l.add(c.Conditions.ReverseWhen),
	}
	for _, arg := range c.Inputs {
		s.Inputs = append(s.Inputs, state.Text(arg))
	}
	return s
}

// inputsSetting returns the arguments without what may change while they stay the same, such as a lone file's folder.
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

// withSettings returns the configuration as it would be under other settings, without their conditions.
func (c Config) withSettings(s *settings) (Config, error) {
	d := &s.Decode
	c.Inputs = nil
	for _, arg := range s.Inputs {
		c.Inputs = append(c.Inputs, string(arg))
	}
	c.Member = d.Member
	c.Rules = engine.Rules{
		Window:    time.Duration(s.Window) * time.Second,
		Inclusive: s.Inclusive,
		MaxSkew:   time.Duration(s.MaxSkew) * time.Second,
	}
	c.Unguarded = s.Unguarded
	c.Names.IgnoreCase = s.IgnoreCase
	c.Conditions = condition.Flags{}
	c.tests = condition.Sets{}
	c.Decode = decode.Options{
		Format:       decode.Format(d.Format),
		Time:         d.Time,
		Actor:        d.Actor,
		Target:       d.Target,
		Date:         d.Date,
		Times:        times.Options{Format: d.TimeFormat, Unit: d.TimeUnit, Zone: d.TimeZone},
		NoHeader:     d.NoHeader,
		Records:      d.Records,
		SkipPrefix:   d.SkipPrefix,
		Encoding:     d.Encoding,
		Amount:       d.Amount,
		DecimalComma: d.DecimalComma,
		Currency:     d.Currency,
		ID:           d.ID,
	}
	if d.Delimiter != "" {
		c.Decode.Delimiter = byte([]rune(d.Delimiter)[0])
	}
	c.Patterns = patterns.Options{Amounts: d.Amount != "", Cooldown: time.Duration(s.Cooldown) * time.Second}
	if s.Find == "" {
		return c, nil
	}
	return c, c.Patterns.Choose(s.Find)
}

// upgrade fills in what the settings of versions 1 and 2 lack. It goes by those of a run that resumes from them.
func (s *settings) upgrade(c *Config, now *settings, wasMerged bool) {
	if field, value, ok := strings.Cut(s.Decode.Reversal, "="); ok {
		s.ReverseWhen = []conditionSetting{{Text: state.Text(condition.Equal(field, value).String())}}
		s.Decode.Reversal = ""
	}
	s.Unguarded = now.Unguarded // those runs had no guard, and the record of its verdicts says so
	if wasMerged {
		for name := range strings.FieldsSeq(s.Input) {
			s.Inputs = append(s.Inputs, state.Text(name))
		}
		return
	}

	// They have only the name of a lone file, and the format that this implied.
	path := c.findMoved(s.Input)
	s.Inputs = []state.Text{state.Text(path)}
	if s.Decode.Format == string(c.fileDecoding(path).Format) {
		s.Decode.Format = now.Decode.Format
	}
}

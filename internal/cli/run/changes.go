package run

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"paygraph/internal/query"
	"paygraph/internal/state"
	"paygraph/internal/text"
)

// A setting is one flag of some [settings], with each of its values in words.
type setting struct {
	flag   string
	values []string
	effect effect
}

// An effect is what it takes to change a setting.
type effect uint8

const (
	fromHereOn effect = iota
	rebuildsWindow
)

// each returns the settings flag by flag, always in the same order. A flag that is not given has no values.
func (s *settings) each() []setting {
	given := func(value string) []string {
		if value == "" {
			return nil
		}
		return []string{text.ShellWord(value)}
	}
	set := func(isSet bool) []string {
		if !isSet {
			return nil
		}
		return []string{""}
	}
	duration := func(seconds int64) []string {
		if seconds == 0 {
			return nil
		}
		return given(query.WindowName(time.Duration(seconds) * time.Second))
	}
	maxSkew := duration(s.MaxSkew)
	if s.Unguarded {
		maxSkew = given("0")
	}
	cooldown := duration(s.Cooldown)
	switch {
	case s.Find == "" || s.Cooldown == s.Window: // the default
		cooldown = nil
	case s.Cooldown == 0:
		cooldown = given("0s")
	}
	d := &s.Decode
	return []setting{
		{"the input", inputsInWords(s.Inputs), fromHereOn},
		{"--window", duration(s.Window), rebuildsWindow},
		{"--inclusive", set(s.Inclusive), rebuildsWindow},
		{"--max-skew", maxSkew, fromHereOn},
		{"--format", given(d.Format), fromHereOn},
		{"--time-field", given(d.Time), fromHereOn},
		{"--actor-field", given(d.Actor), fromHereOn},
		{"--target-field", given(d.Target), fromHereOn},
		{"--time-format", given(d.TimeFormat), fromHereOn},
		{"--date-field", given(d.Date), fromHereOn},
		{"--time-unit", given(d.TimeUnit), fromHereOn},
		{"--time-zone", given(d.TimeZone), fromHereOn},
		{"--no-header", set(d.NoHeader), fromHereOn},
		{"--delimiter", given(d.Delimiter), fromHereOn},
		{"--records", given(d.Records), fromHereOn},
		{"--skip-prefix", set(d.SkipPrefix), fromHereOn},
		{"--encoding", given(d.Encoding), fromHereOn},
		{"--member", given(d.Member), fromHereOn},
		{"--amount-field", given(d.Amount), rebuildsWindow},
		{"--decimal-comma", set(d.DecimalComma), rebuildsWindow},
		{"--currency-field", given(d.Currency), rebuildsWindow},
		{"--id-field", given(d.ID), fromHereOn},
		{"--ignore-case", set(s.IgnoreCase), fromHereOn},
		{"--where", conditionsInWords(s.Where), fromHereOn},
		{"--reverse-when", conditionsInWords(s.ReverseWhen), fromHereOn},
		{"--find", given(s.Find), rebuildsWindow},
		{"--cooldown", cooldown, rebuildsWindow},
	}
}

func inputsInWords(args []state.Text) (words []string) {
	for _, arg := range args {
		words = append(words, text.ShellWord(string(arg)))
	}
	return words
}

func conditionsInWords(all []conditionSetting) (words []string) {
	for _, c := range all {
		word := text.ShellWord(string(c.Text))
		if c.Checksum != "" {
			word += " (checksum " + c.Checksum[:6] + ")"
		}
		words = append(words, word)
	}
	return words
}

// changesTo says how other settings differ, and reports whether the window must be rebuilt for them.
func (s *settings) changesTo(now *settings) (changes []string, rebuilds bool) {
	is := now.each()
	for i, was := range s.each() {
		more := was.changesTo(is[i].values)
		changes = append(changes, more...)
		if len(more) > 0 && was.effect == rebuildsWindow {
			rebuilds = true
		}
	}
	return changes, rebuilds
}

// changesTo says how other values differ from the setting's. Their order does not matter.
func (s setting) changesTo(values []string) (changes []string) {
	dropped := without(s.values, values)
	added := without(values, s.values)
	if len(dropped) == 1 && len(added) == 1 {
		return []string{s.flag + " " + dropped[0] + " is now " + added[0]}
	}
	say := func(verb string, values []string) {
		const most = 3 // a shell pattern may have expanded to many inputs
		for _, value := range values[:min(len(values), most)] {
			changes = append(changes, strings.TrimSpace(verb+" "+s.flag+" "+value))
		}
		if len(values) > most {
			changes[len(changes)-1] += " and " + strconv.Itoa(len(values)-most) + " more"
		}
	}
	say("dropped", dropped)
	say("added", added)
	return changes
}

func without(all, some []string) []string {
	some = slices.Sorted(slices.Values(some))
	return slices.DeleteFunc(slices.Clone(all), func(value string) bool {
		_, found := slices.BinarySearch(some, value)
		return found
	})
}

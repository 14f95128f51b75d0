package times

import (
	"strings"
	"testing"
	"time"

	"paygraph/engine"
)

const when = "2016-04-07T03:33:19Z"

var sameTime = []string{
	when, "2016-04-07t03:33:19z", "2016-04-07 03:33:19", "2016-04-07T03:33:19.999Z", "2016-04-07 03:33:19,5",
	"2016-04-07 03:33:19 UTC", "2016-04-07T05:33:19+02:00", "2016-04-07T05:33:19+0200", "2016-04-07T05:33:19+02",
	"2016-04-06 20:33:19.25 -0700", "2016-04-07 03:33:19 +0000 UTC",

	// Numbers.
	"1459999999", "1459999999.75", "1459999999750", "1459999999750123", "1459999999750123456", "1.459999999E9",

	// Other separators, and twelve hours.
	"20160407T033319Z", "20160407T053319.5+0200", "2016/04/07 03:33:19", "2016/4/7 3:33:19", "2016.04.07 03:33:19",
	"2016-04-07 3:33:19\u202fam", "2016-04-07 03:33:19 AM UTC", "2016-04-06 11:33:19 PM -04:00",

	// Zones with names.
	"2016-04-06 22:33:19 GMT-5", "2016-04-07 09:03:19 UTC+5:30", "2016-04-06 20:33:19 -0700 PDT",
	"2016-04-07T05:33:19+02:00[Europe/Paris]", "2016-04-07T05:33:19[Europe/Paris]",
	"2016-04-07T03:33:19Z[UTC][u-ca=iso8601]", "2016-04-06 23:33:19 America/New_York",

	// Months with names.
	"Thu, 07 Apr 2016 03:33:19 GMT", "Thursday, 07-Apr-16 03:33:19 GMT", "Thu Apr  7 03:33:19 2016",
	"Thu, 7 Apr 2016 05:33:19 +0200 (CEST)", "Thu Apr 07 03:33:19 +0000 2016", "Thu Apr  7 03:33:19 UTC 2016",
	"Wed Apr 06 2016 22:33:19 GMT-0500 (Central Daylight Time)",
	"07/Apr/2016:05:33:19 +0200", "Apr 7, 2016, 3:33:19\u202fAM",
}

var noTime = []string{
	// Out of range.
	"2016-02-30T03:33:19Z", "2016-04-07T24:00:01Z", "2016-04-07T03:60:19Z", "2016-04-07 13:33:19 PM",
	"2016-04-07T03:33:19+25:00",

	// Malformed or incomplete.
	"2016-04-07T03:33:1xZ", "2016-04-07T03:33:19Zulu", "2016-04-07T03:33:19+01+02", "yesterday",
	"2016-04", "2016-04/07", "2016-04-07T", "2016-04-07 03", "Apr 7 03:33:19",

	// Ambiguous, or in an unknown zone.
	"07/04/2016 03:33:19", "2016-04-07 03:33:19 PST", "Thu, 07 Apr 2016 03:33:19 CET",
	"2016-04-07T03:33:19[Mars/Olympus]",

	// Numbers that are not likely epoch times.
	"20160407033319", "14599999990", "42467.148", "20160407", "201604070333", "-1", "20160407033319123",
	"1e99", "99999999999999999999",
}

func parser(t testing.TB, o Options) *Parser {
	t.Helper()
	p, err := New(o)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// read returns a time in RFC 3339, both if there are two, or "" if the text is none.
func read(p *Parser, text string) string {
	r, ok := p.Parse([]byte(text))
	switch {
	case !ok:
		return ""
	case r.Ambiguous():
		return r.Earlier.String() + " or " + r.Later.String()
	default:
		return r.Earlier.String()
	}
}

func TestSpellingsOfATime(t *testing.T) {
	want := map[string]string{
		"2016-04-07":           "2016-04-07T00:00:00Z",
		"2016/4/7":             "2016-04-07T00:00:00Z",
		"7 April 2016":         "2016-04-07T00:00:00Z",
		"2016-04-07T03:33Z":    "2016-04-07T03:33:00Z",
		"20160407T0333":        "2016-04-07T03:33:00Z",
		"2016-04-07 12:05 AM":  "2016-04-07T00:05:00Z",
		"2016-04-07T24:00:00Z": "2016-04-08T00:00:00Z",
		"2016-04-07 24:00":     "2016-04-08T00:00:00Z",
		"2016-12-31T23:59:60Z": "2016-12-31T23:59:59Z",
	}
	for _, text := range sameTime {
		want[text] = when
	}
	for _, text := range noTime {
		want[text] = ""
	}
	for text, want := range want {
		if got := read(parser(t, Options{}), text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestTimeFormats(t *testing.T) {
	for _, c := range []struct{ format, text, want string }{
		{"%m/%d/%Y %H:%M:%S", "04/07/2016 03:33:19", when},
		{"%m/%d/%Y %I:%M:%S %p", "4/7/2016 3:33:19 AM", when},
		{"%d.%m.%Y %H:%M:%S", "7.4.2016 03:33:19", when},
		{"02/01/2006 15:04:05 -0700", "07/04/2016 04:33:19 +0100", when},
		{"02/01/2006 15:04:05 MST", "07/04/2016 03:33:19 UTC", when},
		{"02/01/2006 15:04:05 MST", "07/04/2016 03:33:19 PST", ""},
		{"%s", "61.5", "1970-01-01T00:01:01Z"},
		{"%s", when, ""},
		{"%m/%d/%Y %H:%M:%S", when, ""},
		{"%m/%d/%Y %H:%M:%S", "1459999999", ""},

		{"%F %T %Z", "2016-04-06 22:33:19 GMT-5", when},
		{"%F %T %Z", "2016-04-07 06:33:19 +03", when},
		{"%a %b %d %T %Z %Y", "Wed Apr 06 22:33:19 GMT-05:00 2016", when},
		{"%Z %F %T", "GMT+1 2016-04-07 04:33:19", when},
		{"%F %T %z (%Z)", "2016-04-07 05:33:19 +0200 (CEST)", when},
		{"%F %T GMT%z", "2016-04-07 05:33:19 GMT+0200", when},
		{"%F %T%z", "2016-04-07 05:33:19+02:00", when},
		{"%F %T%z", "2016-04-07 03:33:19Z", when},
		{"%F %T %z", "2016-04-07 03:33:19", ""},
		{"%d.%m.%Y %T.%f", "07.04.2016 03:33:19.1", when},
		{"%d.%m.%Y %T,%f", "07.04.2016 03:33:19,123456789012", when},
		{"2006-01-02 15:04:05.000", "2016-04-07 03:33:19.12", when},
		{"%D %r", "4/6/16 11:33:19\u202fpm", "2016-04-06T23:33:19Z"},
		{"%D %I:%M%P", "4/6/16 11:33PM", "2016-04-06T23:33:00Z"},
		{"%D %I:%M %p", "4/6/16 11:33 p.m.", "2016-04-06T23:33:00Z"},
		{"%Y%m%d%H%M%S", "20160407033319", when},
		{"%Y%m%d", "20160407", "2016-04-07T00:00:00Z"},
		{"%Y%m%d", "2016047", ""},
		{"%m-%d-%Y %H:%M:%S", "4-7-2016 3:33:19", when},
		{"%Y-%j %T", "2016-098 03:33:19", when},
	} {
		if got := read(parser(t, Options{Format: c.format}), c.text); got != c.want {
			t.Errorf("%s as %s: got %q", c.text, c.format, got)
		}
	}
}

func TestASerialDateIsALocalTime(t *testing.T) {
	if got := read(parser(t, Options{Unit: Excel, Zone: "Europe/Paris"}), "45356.5"); got != "2024-03-05T11:00:00Z" {
		t.Errorf("got %q", got)
	}
}

func TestUnits(t *testing.T) {
	for _, c := range []struct{ unit, text, want string }{
		{Excel, "45356", "2024-03-05T00:00:00Z"},
		{Excel, "45356,41666", "2024-03-05T09:59:59Z"},
		{Excel, "45356.41782", "2024-03-05T10:01:40Z"},
		{Excel, "0.5", ""},
		{"ns", "61999999999", "1970-01-01T00:01:01Z"},
		{"us", "61999999", "1970-01-01T00:01:01Z"},
		{"ms", "61999.9", "1970-01-01T00:01:01Z"},
		{"s", "0", "1970-01-01T00:00:00Z"},
		{"s", "-0.5", "1969-12-31T23:59:59Z"},
		{"m", "90", "1970-01-01T01:30:00Z"},
		{"h", "0.1", "1970-01-01T00:06:00Z"},
		{"d", "1.5", "1970-01-02T12:00:00Z"},
		{"d", "1e1", "1970-01-11T00:00:00Z"},
		{"d", "1459999999", ""},
		{"d", "9223372036854775807", ""},
		{"d", when, when},
	} {
		if got := read(parser(t, Options{Unit: c.unit}), c.text); got != c.want {
			t.Errorf("%s %s: got %q", c.text, c.unit, got)
		}
	}
}

func TestAZoneAndItsAbbreviations(t *testing.T) {
	p := parser(t, Options{Zone: "America/New_York"})
	// One parser reads them in order, since it must not carry an offset across a change of the clocks.
	for _, c := range []struct{ text, want string }{
		{"2016-04-06 23:33:19", when},
		{"2016-04-06 23:33:19 EDT", when},
		{"2016-04-06 22:33:19 EST", when},
		{when, when},
		{"1459999999", when},
		{"2016-04-06 20:33:19 PDT", ""},
		{"2016-04-07", "2016-04-07T04:00:00Z"},
		{"2016-11-06 00:59:59", "2016-11-06T04:59:59Z"},
		{"2016-11-06 01:30:00", "2016-11-06T05:30:00Z or 2016-11-06T06:30:00Z"},
		{"2016-11-06 02:00:00", "2016-11-06T07:00:00Z"},
		{"2016-11-06 01:30:00 EDT", "2016-11-06T05:30:00Z"},
		{"2016-11-06 01:30:00 EST", "2016-11-06T06:30:00Z"},
		{"2016-03-13 02:30:00", "2016-03-13T07:30:00Z"}, // which the clocks skipped
	} {
		if got := read(p, c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", c.text, got, c.want)
		}
	}
	if got := read(parser(t, Options{Zone: "UTC+2"}), "2016-04-07 05:33:19"); got != when {
		t.Errorf("in a fixed zone: got %s", got)
	}
	twice := Reading{1000, 4600}
	got := [...]engine.Time{twice.Nearest(NoClock), twice.Nearest(2800), twice.Nearest(2801)}
	if got != [...]engine.Time{1000, 1000, 4600} {
		t.Errorf("nearest: got %d", got)
	}
}

func TestTheMachinesZonePlaysNoPart(t *testing.T) {
	newYork, err := time.LoadLocation("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	defer func(local *time.Location) { time.Local = local }(time.Local)
	time.Local = newYork
	for _, format := range []string{"", "%F %T %Z", "2006-01-02 15:04:05 MST"} {
		if got := read(parser(t, Options{Format: format}), "2016-04-06 23:33:19 EDT"); got != "" {
			t.Errorf("as %q: got %s", format, got)
		}
	}
}

func TestOptionsThatAreRefused(t *testing.T) {
	for _, o := range []Options{
		{Zone: "Local"}, {Zone: "localtime"}, {Zone: "Mars/Olympus"}, {Unit: "w"}, {Unit: "s", Format: "%F"},
		{Format: "%H:%M"}, {Format: "%F %I:%M"}, {Format: "%m/%d"}, {Format: "%F %Q"},
	} {
		if _, err := New(o); err == nil {
			t.Errorf("%+v passed", o)
		}
	}
}

func TestTheAdviceFitsTheValue(t *testing.T) {
	for _, c := range []struct {
		options     Options
		value, want string
	}{
		{Options{}, "04/07/2016 03:33:19", "'%m/%d/%Y %H:%M:%S' or '%d/%m/%Y %H:%M:%S'"},
		{Options{}, "4/7/16 3:33 PM", "'%m/%d/%y %I:%M %p' or '%d/%m/%y %I:%M %p'"},
		{Options{}, "25.04.2016, 03:33", "add --time-format '%d.%m.%Y, %H:%M'"},
		{Options{}, "25.04.2016 03:33:19.5 +02:00", "add --time-format '%d.%m.%Y %H:%M:%S %Z'"},
		{Options{}, "20160407033319", "add --time-format '%Y%m%d%H%M%S'"},
		{Options{}, "201604070333", "add --time-format '%Y%m%d%H%M'"},
		{Options{}, "42467.148", "--time-unit excel"},
		{Options{}, "3", "--time-unit"},
		{Options{}, "20160407", "add --time-format '%Y%m%d'"},
		{Options{}, "04/07/2016", "'%m/%d/%Y' or '%d/%m/%Y'"},
		{Options{}, "03:33:19", "--date-field"},
		{Options{}, "2016-02-30 03:33:19", "not a real time"},
		{Options{}, "2016-04-07 03:33:19 PST", "--time-zone"},
		{Options{Zone: "Asia/Tokyo"}, "2016-04-07 03:33:19 PST", "not an abbreviation of --time-zone Asia/Tokyo"},
		{Options{Format: "%m/%d/%Y"}, "13/04/2016", "swapped it fits '%d/%m/%Y'"},
		{Options{Format: "2/1/2006 15:04"}, "4/13/2016 03:33", "swapped it fits '1/2/2006 15:04'"},
	} {
		if got := parser(t, c.options).Explain(c.value); !strings.Contains(got, c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

// What the parser remembers of one time never changes how it reads the next.
func FuzzTime(f *testing.F) {
	for _, before := range sameTime[:20] {
		for _, text := range append(noTime, sameTime...) {
			f.Add(before, text)
		}
	}
	f.Add("2016-11-06 00:30:00", "2016-11-06 03:30:00")
	f.Add("2016-04-07 03:33:19 PM", "2016-04-07 12:33:19 PM")
	f.Fuzz(func(t *testing.T, before, text string) {
		for _, o := range []Options{{}, {Zone: "America/New_York", Unit: "h"}, {Format: "%d/%m/%Y %r %Z"}} {
			p := parser(t, o)
			read(p, before)
			got, want := read(p, text), read(parser(t, o), text)
			if got != want {
				t.Errorf("got %q; alone it gives %q", got, want)
			}
			if got == "" {
				p.Explain(text)
			}
			std, err := time.Parse(time.RFC3339, text)
			isStandard := o.Format == "" && err == nil && std.Year() > 0 && std.Year() < 9999
			if isStandard && got != engine.Time(std.Unix()).String() {
				t.Errorf("got %q; want %s", got, std)
			}
		}
	})
}

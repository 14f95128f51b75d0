package jsonl_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"friends/internal/ingest"
	"friends/internal/jsonl"
	"friends/internal/rules"
	"friends/internal/wire"
)

const good = `{"user1": 0, "user2": 2, "start": "2017-11-14T21:00:00Z", "end": "2017-11-15T06:30:00Z", ` +
	`"lat": 48.8566, "lng": 2.3522}`

var goodMeeting = rules.Meeting{
	User2: 2,
	Span:  rules.Span{Start: 1510693200, End: 1510727400},
	Place: rules.Point{Lat: 48.8566, Lng: 2.3522},
}

// edited returns the good line, with each old text replaced by the new one after it.
func edited(oldNew ...string) string { return strings.NewReplacer(oldNew...).Replace(good) }

// contents are what a file of meetings holds.
type contents struct {
	Meetings []rules.Meeting
	Rejects  []ingest.Reject
}

func readMeetings(t *testing.T, text string) (all contents) {
	for batch, err := range jsonl.ReadMeetings(strings.NewReader(text), "f", 2) {
		if err != nil || batch.Len() > 2 {
			t.Fatalf("got a batch of %d, and %v", batch.Len(), err)
		}
		for _, e := range batch.Entries {
			all.Meetings = append(all.Meetings, e.Meeting)
		}
		all.Rejects = append(all.Rejects, batch.Rejects...)
	}
	return all
}

func TestMeetingsAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(good + "\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"no last newline":      good,
		"CRLF and blank lines": "\r\n  \r\n" + good + "\r\n\r\n",
		"byte order mark":      "\ufeff" + good,
		"UTF-16":               utf16,
		"numbers in quotes":    edited(`: 2,`, `: "2",`, `48.8566`, `"48.8566"`),
		"other fields":         edited(`{`, `{"app": {"v": [1]}, `),
		"an offset":            edited(`21:00:00Z`, `22:00:00+01:00`),
		"a space for the T":    edited(`14T21:00:00Z`, `14 21:00:00+00:00`),
		"short offsets":        edited(`21:00:00Z`, `22:00:00+0100`, `06:30:00Z`, `01:30:00-05`),
		"an id with a point":   edited(`: 2,`, `: 2.0,`),
		"a fraction":           edited(`21:00:00Z`, `21:00:00.999z`),
	} {
		if diff := cmp.Diff(contents{Meetings: []rules.Meeting{goodMeeting}}, readMeetings(t, text)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAnInvalidLineIsSetAsideAndStopsNothing(t *testing.T) {
	for _, c := range []struct {
		line   string
		reason rules.Reason
		detail string
	}{
		{good[:40], rules.Unparsable, "not one whole JSON object"},
		{good + good, rules.Unparsable, "not one whole JSON object"},
		{edited(`48.8566`, `NaN`), rules.Unparsable, "invalid character 'N'"},
		{"\x1b[2J", rules.Unparsable, `'\x1b' looking for beginning of value at byte 1`},
		{"[" + good + "]", rules.Unparsable, "JSON array"},
		{"7", rules.Unparsable, "not a JSON object"},
		{strings.Repeat("x", 3<<20), rules.Unparsable, "longer than 1 MiB"},
		{edited(`"user1": 0,`, ``), rules.Unparsable, `"user1" is missing`},
		{edited(`48.8566`, `null`), rules.Unparsable, `"lat" is missing`},
		{edited(`48.8566`, `"48,8566"`), rules.Unparsable, `"lat" is "48,8566"`},
		{edited(`: 2,`, `: "bo",`), rules.Unparsable, `"user2" is "bo"`},
		{edited(`: 2,`, `: 2.5,`), rules.Unparsable, `"user2" is "2.5"`},
		{edited(`: 2,`, `: 9223372036854775808,`), rules.Unparsable, "64 bits"},
		{edited(`"2017-11-14T21:00:00Z"`, `1510693200`), rules.Unparsable, `"start" is "1510693200": want a time`},
		{edited(`21:00:00Z`, `21:00:00`), rules.Unparsable, "with its zone"},
		{edited(`2017-11-14`, `0000-11-14`), rules.Unparsable, `"start"`},
		{edited(`21:00:00Z`, `\u001b[2J`), rules.Unparsable, `\x1b[2J`},
		{edited(`: 2,`, `: 0,`), rules.SameUser, "twice"},
		{edited(`11-15`, `11-13`), rules.NoDuration, "does not end"},
		{edited(`11-15`, `12-16`), rules.TooLong, "31 days"},
		{edited(`48.8566`, `98.8566`), rules.OffTheGlobe, "globe"},
	} {
		got := readMeetings(t, good+"\n\n"+c.line+"\n"+good)
		if len(got.Meetings) != 2 || len(got.Rejects) != 1 {
			t.Errorf("%.200s: got %d meetings and %d rejects", c.line, len(got.Meetings), len(got.Rejects))
			continue
		}
		r := got.Rejects[0]
		kept := len(r.Record) >= min(len(c.line), 1<<20)
		if r.Source != "f:3" || r.Reason != c.reason || !strings.Contains(r.Detail, c.detail) || !kept {
			t.Errorf("%.200s: got %s, %s, %s; want %s, %s", c.line, r.Source, r.Reason, r.Detail, c.reason, c.detail)
		}
	}
}

func TestAFailedReadIsNotTheEndOfTheFile(t *testing.T) {
	failure := errors.New("disk")
	var last error
	file := io.MultiReader(strings.NewReader(good+"\n"), iotest.ErrReader(failure))
	for _, last = range jsonl.ReadMeetings(file, "f", 1) {
		continue
	}
	if !errors.Is(last, failure) {
		t.Errorf("got %v", last)
	}
}

func TestPeopleSurviveWritingAndReading(t *testing.T) {
	want := []rules.Person{
		{
			ID:      1<<62 + 1,
			Friends: []rules.UserID{0, -2},
			Home:    &rules.Point{},
			Places:  []rules.Point{{Lat: 1e-7, Lng: -180}},
		},
		{ID: 0},
		{ID: 3},
	}
	var file bytes.Buffer
	if err := jsonl.WritePeople(&file, want); err != nil {
		t.Fatal(err)
	}
	var got []rules.Person
	for batch, err := range jsonl.ReadPeople(&file, "f", 2) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, batch...)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestABadPersonIsAnErrorThatNamesTheLine(t *testing.T) {
	for line, want := range map[string]string{
		good:                              `"id" is missing`,
		`{"id": 1, "friends": "2, 3"}`:    `"friends" cannot be a JSON string`,
		`{"id": 1, "friends": [2, null]}`: `"friends" is missing`,
		`{"id": 1, "home": {"lat": 1, "lon": 2}}`:        `"lng" is missing`,
		`{"id": 1, "places": [{"lat": 139, "lng": 35}]}`: `"places" is "139, 35": want a lat within ±90`,
	} {
		var last error
		for _, last = range jsonl.ReadPeople(strings.NewReader(`{"id": 9, "home": null}`+"\n"+line), "f", 1) {
			continue
		}
		if last == nil || !strings.Contains(last.Error(), "f:2: not a person: "+want) {
			t.Errorf("%s: got %v, want %s", line, last, want)
		}
	}
}

func TestUsersInALineThatIsNoMeeting(t *testing.T) {
	for line, want := range map[string][]rules.UserID{
		good[:40]:                         {0, 2},
		`{"User2" : "-7", "user1": "bo"}`: {-7},
		`{"id": 9, "user1": 1.0}`:         {1},
		`{"id": 9, "friends": [1]}`:       {9},
		`{"user1": 99999999999999999999}`: nil,
	} {
		if diff := cmp.Diff(want, jsonl.UsersIn([]byte(line))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", line, diff)
		}
	}
}

// FuzzMeetings checks that what a file may hold is the same meeting after a trip through a file, or through Kafka.
func FuzzMeetings(f *testing.F) {
	f.Add(good)
	f.Add(edited(`2017`, `0001`))
	f.Add(edited(`2017`, `9999`, `48.8566`, `-1e-300`))
	f.Fuzz(func(t *testing.T, text string) {
		want := readMeetings(t, text).Meetings
		var file strings.Builder
		if err := jsonl.WriteMeetings(&file, want); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, readMeetings(t, file.String()).Meetings); diff != "" {
			t.Error(diff)
		}
		for _, m := range want {
			if got, invalid := wire.DecodeMeeting(wire.EncodeMeeting(m)); got != m || invalid != nil {
				t.Errorf("%+v came back as %+v, %v", m, got, invalid)
			}
		}
	})
}

// FuzzPeople checks that whatever is read as people is written in a way that reads as the same people.
func FuzzPeople(f *testing.F) {
	f.Add(`{"id": "1", "friends": [2.0], "home": {"lat": 1, "lng": 2}, "places": [{"lat": 0, "lng": 0}], "x": 0}`)
	f.Add(`{"id": 1, "friends": null, "name": "Bo"}`)
	f.Add(`{"id": 1, "friend": [2]}`)
	read := func(r io.Reader) (all []rules.Person) {
		for people := range jsonl.ReadPeople(r, "f", 1) {
			all = append(all, people...)
		}
		return all
	}
	f.Fuzz(func(t *testing.T, text string) {
		want := read(strings.NewReader(text))
		var file bytes.Buffer
		if err := jsonl.WritePeople(&file, want); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, read(&file)); diff != "" {
			t.Error(diff)
		}
	})
}

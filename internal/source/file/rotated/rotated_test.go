package rotated_test

import (
	"strings"
	"testing"

	"paygraph/internal/source/file/rotated"
)

func TestOnlyTheStampOfACopyMayVary(t *testing.T) {
	for live, c := range map[string]struct{ copies, others string }{
		"feed.log": {
			"feed.log.1 feed.log.0 feed.log.1000 feed.log-2 feed.log.2.gz feed.log.3.zst " +
				"feed.log-20160501 feed.log-2016050113.bz2 feed.log20160501 " +
				"feed.log-01May2016 feed.log.2016-05-01_13:00 feed.log-1462060800 feed.log-2016-W18 " +
				"feed.log.1.old feed.1.log feed.12.log.gz " +
				"feed-20160501.log feed-2016-05-01T10-00-00.000.log feed.log-160501",
			"feed.log feed.log.gz feed.log.tmp feed.log.bak feed2.log feed-8080.log feed.8080.log " +
				"feed-10.0.0.12.log feed.txt.1 feeder.log.1 old.feed.log.1",
		},
		"pay-8080.log": {"pay-8080.log.1 pay-8080.1.log", "pay-8081.log.1 pay-8081.log pay-80800.log.1"},
		"feed1": {
			"feed1.1 feed1-20160501 feed1.1.log",
			"feed2 feed2.1 feed10 feed12.1 feed120160501 feed1-8080",
		},
		"a.access.log": {"a.1.access.log a.access.1.log", "a.error.log.1"},
	} {
		for name := range strings.FieldsSeq(c.copies) {
			if _, ok := rotated.StampOf(name, live); !ok {
				t.Errorf("%s is not taken for a copy of %s", name, live)
			}
		}
		for name := range strings.FieldsSeq(c.others) {
			if _, ok := rotated.StampOf(name, live); ok {
				t.Errorf("%s is taken for a copy of %s", name, live)
			}
		}
	}
}

func TestOneCopyShowsTheNamesOfTheOthers(t *testing.T) {
	for _, c := range []struct {
		name, known, live string
		alike             bool
	}{
		{"pay-8080.log_old_2.gz", "pay-8080.log_old_10", "pay-8080.log", true},
		{"pay-8081.log_old_2", "pay-8080.log_old_10", "pay-8080.log", false},
		{"feed_Jun_r7.log", "feed_May_r6.log", "feed.log", true},
		{"feed3", "feed2", "feed1", false},
		{"feed.log", "feed.log_1", "feed.log", false},
	} {
		if rotated.Alike(c.name, c.known, c.live) != c.alike {
			t.Errorf("%+v", c)
		}
	}
}

func TestACopyWithAnExtensionNamesItsFile(t *testing.T) {
	for name, want := range map[string]string{
		"feed.log.1": "feed.log", "feed.log.2.gz": "feed.log", "a.b.log-2016.05.01": "a.b.log",
		"feed.log": "", "feed.1": "", "2016-05-01.log": "", "x": "",
	} {
		if got, _ := rotated.Live(name); got != want {
			t.Errorf("%s is a copy of %q, want %q", name, got, want)
		}
	}
}

package follow_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/follow"
	"paygraph/internal/test/fixture"
)

// compress does as gzip does, which keeps the file's time.
func (s *stage) compress(name string) {
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	_, err := z.Write([]byte(fixture.Read(s, s.path(name))))
	info, statErr := os.Stat(s.path(name))
	fixture.Must(s, errors.Join(err, z.Close(), statErr))
	fixture.Write(s, s.path(name+".gz"), packed.String())
	fixture.Must(s, errors.Join(os.Chtimes(s.path(name+".gz"), time.Time{}, info.ModTime()), os.Remove(s.path(name))))
}

// tick waits until the file system's clock has moved, as it has between any two real rotations.
func (s *stage) tick() {
	var first time.Time
	fixture.Eventually(s, func() string {
		fixture.Write(s, s.path("clock"), "x")
		info, err := os.Stat(s.path("clock"))
		fixture.Must(s, err)
		if first.IsZero() {
			first = info.ModTime()
		}
		if info.ModTime().Sub(first) < 5*time.Millisecond {
			return "the clock stands still"
		}
		return ""
	})
}

func (s *stage) copyTruncate(to string) {
	fixture.Write(s, s.path(to), fixture.Read(s, s.path(s.feed)))
	fixture.Write(s, s.path(s.feed), "")
	s.tick()
}

func (s *stage) move(to string) {
	s.rename(s.feed, to)
	s.tick()
}

// lose adds lines to the feed that the follower is not to get.
func (s *stage) reportLoss() { fixture.Append(s, s.path(s.feed), "lost one\nlost two\n") }

func (s *stage) wantLosses(n int) {
	s.Helper()
	if s.losses != n || strings.Count(s.events, "warning") != n {
		s.Errorf("%d losses, want %d, in: %s", s.losses, n, s.events)
	}
}

// Every copy is read in its turn, whatever it is called and however it was made, and no loss is claimed.
func TestThreeRotationsBetweenTwoLooks(t *testing.T) {
	namings := map[string][]string{
		"numbers":        {"feed.log.3", "feed.log.2", "feed.log.1"},
		"months":         {"feed.log-30Apr2016", "feed.log-01May2016", "feed.log-02May2016"},
		"extension":      {"feed.3.log", "feed.2.log", "feed.1.log"},
		"dated":          {"feed-20160430.log", "feed-20160501.log", "feed-20160502.log"},
		"olddir":         {"old/feed.log.3", "old/feed.log.2", "old/feed.log.1"},
		"an odd stamp":   {"feed.log_part_1", "feed.log_part_2", "feed.log_part_3"},
		"with --rotated": {"old/deep/a", "old/deep/b", "old/deep/c"},
	}
	ways := map[string]func(*stage, string){"renamed": (*stage).move, "copied": (*stage).copyTruncate}
	for naming, names := range namings {
		for way, rotate := range ways {
			for _, compressed := range []int{0, 2, 3} {
				inEachMode(t, fmt.Sprint(naming, ", ", way, ", ", compressed, " compressed"), func(s *stage) {
					s.Parallel()
					fixture.Must(s, os.MkdirAll(s.path("old/deep"), 0o777))
					if s.feed = "feed.log"; naming == "with --rotated" {
						s.options.Rotated, s.options.AllOurs = s.path("old/deep/?*"), true
					}
					s.add(s.feed)
					s.look()
					for i, name := range names {
						s.add(s.feed)
						if rotate(s, name); i < compressed {
							s.compress(name)
						}
					}
					s.add(s.feed)
					s.look()
					s.wantLosses(0)
				})
			}
		}
	}
}

func TestTheCopiesOfAnotherFeedAreLeftAlone(t *testing.T) {
	for ours, theirs := range map[string]string{
		"pay-8080.log": "pay-8081.log", "feed1": "feed2", "feed": "feed2", "a/feed": "b/feed",
	} {
		inEachMode(t, ours, func(s *stage) {
			s.feed = ours
			for _, name := range []string{ours, theirs} {
				fixture.Must(s, os.MkdirAll(filepath.Dir(s.path(name)), 0o777))
			}
			s.add(ours)
			s.look()
			s.move(ours + ".1")
			fixture.Write(s, s.path(theirs+".1"), "not\nours\n")
			s.add(ours)
			s.look()
		})
	}
}

func TestAFeedOfWhichNextToNothingWasReadIsFoundInItsCopy(t *testing.T) {
	for _, start := range []string{"", "a header\n"} {
		inEachMode(t, fmt.Sprintf("%q", start), func(s *stage) {
			s.put("feed", start)
			s.look()
			for _, name := range []string{"feed.2", "feed.1"} {
				s.add("feed")
				s.copyTruncate(name)
				s.put("feed", start)
			}
			s.add("feed")
			s.look()
			s.wantLosses(0)
		})
	}
}

func TestACopyIsNotReadAfterItsOriginal(t *testing.T) {
	for name, act := range map[string]func(*stage){
		"a snapshot": func(s *stage) {
			s.add("feed")
			fixture.Write(s, s.path("feed.2"), s.written)
			s.add("feed")
			s.look()
			s.move("feed.1")
		},
		"compressed once it was read": func(s *stage) {
			s.move("feed.1")
			s.add("feed")
			s.look()
			s.rename("feed.1", "feed.2")
			s.compress("feed.2")
			s.move("feed.1")
		},
		"one from before the start, compressed with a new time": func(s *stage) {
			s.add("feed")
			s.move("feed.1")
			s.compress("feed.7")
			fixture.Must(s, os.Chtimes(s.path("feed.7.gz"), time.Time{}, time.Now()))
		},
	} {
		inEachMode(t, name, func(s *stage) {
			fixture.Write(s, s.path("feed.7"), "old\nnews\n")
			s.tick()
			s.add("feed")
			s.look()
			act(s)
			s.add("feed")
			s.look()
			s.wantLosses(0)
		})
	}
}

func TestACopyTruncateAndThenARenameAreBothRead(t *testing.T) {
	inEachMode(t, "", func(s *stage) {
		s.add("feed")
		s.look()
		s.tick()
		for _, name := range []string{"feed.3", "feed.2"} {
			s.add("feed")
			s.copyTruncate(name)
		}
		s.add("feed")
		s.move("feed.1")
		s.add("feed")
		s.look()
		s.wantLosses(0)
	})
}

func TestEachLossIsReportedOnce(t *testing.T) {
	for name, act := range map[string]func(*stage){
		"truncated without a copy": func(s *stage) {
			s.reportLoss()
			s.truncate()
		},
		"a copy in between was deleted": func(s *stage) {
			s.move("feed.3")
			s.add("feed")
			s.move("feed.1")
		},
		"a copy in between is xz": func(s *stage) {
			s.move("feed.2")
			fixture.Write(s, s.path("feed.1.xz"), "\xfd7zXZ")
		},
		"the old file was written to after the new one": func(s *stage) {
			s.move("feed.1")
			s.add("feed")
			s.look()
			s.rename("feed.1", "feed.2")
			fixture.Append(s, s.path("feed.2"), "too late\n")
			s.move("feed.1")
		},
	} {
		inEachMode(t, name, func(s *stage) {
			s.add("feed")
			s.look()
			act(s)
			for range 2 {
				s.add("feed")
				s.look()
			}
			s.wantLosses(1)
		})
	}
}

func TestEarlierCopiesAreReadInTheOrderGivenWhateverTheirTimes(t *testing.T) {
	inEachMode(t, "", func(s *stage) {
		names := []string{"feed.3", "feed.2", "feed.1", "feed"}
		for i, name := range names {
			s.add(name)
			fixture.Must(s, os.Chtimes(s.path(name), time.Time{}, time.Now().Add(-time.Duration(i+1)*time.Hour)))
		}
		s.compress("feed.3")
		var queue []follow.Queued
		for _, name := range []string{"feed.3.gz", "feed.2", "feed.1", "feed"} {
			f, err := content.Open(s.path(name), s.options.Packing)
			fixture.Must(s, err)
			queue = append(queue, follow.QueueOf(f))
			f.Close()
		}
		new(follow.Group).Survey(func(all follow.Survey) {
			s.cursor = all.Add(s.path("feed"), queue, s.options).Cursor()
		})
		s.look()
		s.move("feed.0")
		s.add("feed")
		s.look()
		s.wantLosses(0)
	})
}

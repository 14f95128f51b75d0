// Package rotated knows the names that logrotate and its kin give to the copies of a file.
//
// A copy's name is the file's own with a stamp in it, and only the stamp may vary. So
// pay-8081.log.1 is no copy of pay-8080.log, and feed2 is none of feed1.
package rotated

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Stamp is what tells one copy from another: a number, as in feed.log.2, or a date, as in feed-20160501.log.
type Stamp struct {
	Number int    // higher is older; -1 if the stamp is a date
	Date   string // with what separates it from the name
}

const words = `jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun`

var (
	packedExtension = regexp.MustCompile(`\.(gz|zst|zstd|bz2|xz|lz4|lzma|lzo|zip|Z)$`)
	extension       = regexp.MustCompile(`\.[A-Za-z]+$`)
	onlyDateParts   = regexp.MustCompile(`(?i)^(?:[\d._:+-]|(?:` + words + `)[a-z]*|[twz])+$`)
	hasDate         = regexp.MustCompile(`20\d\d.*\d\d|\d\d.*20\d\d|1\d{9}|\d\d[01]\d[0-3]\d|` +
		`(?i:\d.*(?:` + words + `)|(?:` + words + `).*\d)`)
	numberOrWord = regexp.MustCompile(`(?i)\d+|(?:` + words + `)[a-z]*`)
)

// Unpacked returns a name without the extension that compressing has added, if it has one.
func Unpacked(name string) string { return packedExtension.ReplaceAllString(name, "") }

// Stem returns the start that all copies of a file have in common with it: feed for feed.log, and .feed for .feed.log.
func Stem(live string) string {
	for i := 1; i < len(live); i++ {
		if live[i] == '.' {
			return live[:i]
		}
	}
	return live
}

// PathStem is [Stem] for a path.
func PathStem(path string) string {
	dir, name := filepath.Split(path)
	return dir + Stem(name)
}

// Stems returns the [PathStem] of all the files that the one at path may be a copy of.
// feed-20160501.log has another stem than feed.log.
func Stems(path string) []string {
	dir, name := filepath.Split(path)
	stems := make([]string, len(Stem(name)))
	for i := range stems {
		stems[i] = dir + name[:i+1]
	}
	return stems
}

// StampOf reports whether a name is that of a copy of the file called live. Both are without their folders.
//
// It knows logrotate's numbers and dates, with the options extension, addextension and compress.
func StampOf(name, live string) (Stamp, bool) {
	if !strings.HasPrefix(name, Stem(live)) {
		return Stamp{}, false
	}
	name = Unpacked(name)
	if rest, ok := strings.CutPrefix(name, live); ok { // as in feed.log.1
		for _, stamp := range []string{rest, extension.ReplaceAllString(rest, "")} {
			// After a name without an extension, -8080 is as likely to be another feed's port.
			form := numberForm{digits: 9, mayFollowDash: live != Stem(live)}
			if s, ok := parse(stamp, live, form); ok {
				return s, true
			}
		}
	}
	for dot := 1; dot < len(live) && len(name) > len(live); dot++ { // as in feed.1.log
		before, after := live[:dot], live[dot:]
		if live[dot] == '.' && strings.HasPrefix(name, before) && strings.HasSuffix(name, after) {
			if s, ok := parse(name[dot:len(name)-len(after)], before, numberForm{digits: 3}); ok {
				return s, true
			}
		}
	}
	return Stamp{}, false
}

// IsCopy is [StampOf] for two paths, which must be in one folder.
func IsCopy(path, live string) bool {
	dir, name := filepath.Split(path)
	liveDir, liveName := filepath.Split(live)
	if dir != liveDir || len(name) <= len(liveName) {
		return false
	}
	_, ok := StampOf(name, liveName)
	return ok
}

// A numberForm says which numbers count as a stamp. Any of them may follow a dot.
type numberForm struct {
	digits        int // at most
	mayFollowDash bool
}

// parse reads the stamp that follows some text.
func parse(stamp, before string, form numberForm) (Stamp, bool) {
	if len(stamp) < 2 {
		return Stamp{}, false
	}
	first := stamp[0]
	standsApart := first == '.' || first == '_' || first == '-' || isDigit(first) && !isDigit(before[len(before)-1])
	if standsApart && onlyDateParts.MatchString(stamp) && hasDate.MatchString(stamp) {
		return Stamp{Number: -1, Date: stamp}, true
	}
	digits := stamp[1:]
	isSeparated := first == '.' || first == '-' && form.mayFollowDash
	if !isSeparated || len(digits) > form.digits {
		return Stamp{}, false
	}
	n, err := strconv.ParseUint(digits, 10, 31)
	return Stamp{Number: int(n)}, err == nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// Alike reports whether a name differs from that of a known copy of live only in the numbers and months
// that rotation added.
func Alike(name, known, live string) bool {
	shared := len(Stem(live))
	if known == live || !strings.HasPrefix(known, live[:shared]) {
		return false
	}
	// The stamp is what lies between the start and the end that known shares with live.
	for shared < min(len(known), len(live)) && known[shared] == live[shared] {
		shared++
	}
	end := 0
	for end < min(len(known), len(live))-shared && known[len(known)-1-end] == live[len(live)-1-end] {
		end++
	}
	shape := func(name string) string {
		stamp, starts := strings.CutPrefix(Unpacked(name), live[:shared])
		stamp, ends := strings.CutSuffix(stamp, live[len(live)-end:])
		if !starts || !ends {
			return ""
		}
		return numberOrWord.ReplaceAllString(stamp, "0")
	}
	return shared+end == len(live) && shape(known) != "" && shape(name) == shape(known)
}

// Live returns the name of the file that a copy such as feed.log.1 must be of, if the copy's name shows that by itself.
func Live(name string) (string, bool) {
	for end := len(name) - 2; end > len(Stem(name)); end-- {
		_, ok := StampOf(name, name[:end])
		if ok && extension.MatchString(name[:end]) {
			return name[:end], true
		}
	}
	return "", false
}

// Compare orders two stamps, the older first.
// It returns zero if they do not say: only a date that starts with its year sorts.
func Compare(a, b Stamp) int {
	sorts := func(s Stamp) bool {
		date := strings.TrimLeft(s.Date, "._-")
		isWord := func(part string) bool { return !isDigit(part[0]) }
		return strings.HasPrefix(date, "20") && !slices.ContainsFunc(numberOrWord.FindAllString(date, -1), isWord)
	}
	switch {
	case a.Number >= 0 && b.Number >= 0:
		return cmp.Compare(b.Number, a.Number)
	case sorts(a) && sorts(b):
		return cmp.Compare(a.Date, b.Date)
	}
	return 0
}

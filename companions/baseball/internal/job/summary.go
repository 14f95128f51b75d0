package job

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"baseball/internal/lahman"
	"baseball/internal/publish"
	"baseball/internal/report"
	"baseball/internal/source"
)

// A Summary says what a run read, left out and wrote.
type Summary struct {
	read        []report.Count
	leftOut     []report.Count
	unchecked   []string // a line for each table whose repeats cannot be told
	files       []publish.File
	destination string
	day         publish.Day
	outcome     publish.Outcome
}

func (s *Summary) addTable(table lahman.Table, counts source.Counts) {
	s.read = append(s.read, report.Count{What: table.Name, N: counts.Read})
	if counts.Incomplete > 0 {
		what := fmt.Sprintf("%s rows that lack one of %s", table.Name, table.Required())
		s.leftOut = append(s.leftOut, report.Count{What: what, N: counts.Incomplete})
	}
	if counts.Repeated > 0 {
		what := table.Name + " rows that repeat another, which counts once"
		s.leftOut = append(s.leftOut, report.Count{What: what, N: counts.Repeated})
	}
	if len(counts.AbsentKey) > 0 {
		line := fmt.Sprintf("%s is not checked for repeated rows, since it lacks %s\n", table.Name, counts.AbsentKey)
		s.unchecked = append(s.unchecked, line)
	}
}

func (s Summary) String() string {
	var written []report.Count
	for _, file := range s.files {
		written = append(written, report.Count{What: file.Name, N: int64(file.Rows)})
	}
	text := section("Rows read", s.read)
	text += section("Left out", s.leftOut)
	text += section(fmt.Sprintf("Rows written to %s/%s", s.destination, s.day), written)
	text += strings.Join(s.unchecked, "")
	if s.outcome.Latest != s.day {
		text += fmt.Sprintf("latest stays at %s, which is a later day\n", s.outcome.Latest)
	}
	if s.outcome.Restored != "" {
		text += fmt.Sprintf("%s was left half replaced by an earlier run, and is whole again\n", s.outcome.Restored)
	}
	if s.outcome.ForeignPage {
		text += fmt.Sprintf("%s/index.html stays as it is, since baseball did not write it\n", s.destination)
	}
	return text
}

func section(title string, counts []report.Count) string {
	if len(counts) == 0 {
		return title + ": none\n"
	}
	var b strings.Builder
	b.WriteString(title + "\n")
	for _, count := range counts {
		fmt.Fprintf(&b, "%12s  %s\n", humanize.Comma(count.N), count.What)
	}
	return b.String()
}

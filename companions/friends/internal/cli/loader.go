package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"friends/internal/ingest"
	"friends/internal/jsonl"
	"friends/internal/rules"
)

// rejectsShown is how many invalid lines are printed. All are set aside.
const rejectsShown = 10

// A loader carries the counts of one load from file to file.
type loader struct {
	cmd      *cobra.Command
	to       *destination
	progress progress

	tally            tally
	replacedInvented int     // people
	ofUnknownUsers   int     // meetings that are among the dead letters for that reason
	unreadable       []error // one for each file of which no line parsed
}

// A fileReader loads one file.
type fileReader func(ctx context.Context, r io.Reader, name string) error

func (l *loader) eachFile(paths []string, read fileReader) error {
	for _, path := range paths {
		if err := l.readFile(path, read); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) readFile(path string, read fileReader) error {
	if path == "-" {
		return read(l.cmd.Context(), io.TeeReader(l.cmd.InOrStdin(), l.progress), "stdin")
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return read(l.cmd.Context(), io.TeeReader(f, l.progress), path)
}

func (l *loader) loadPeople(ctx context.Context, r io.Reader, name string) error {
	for people, err := range jsonl.ReadPeople(r, name, loadBatch) {
		if err != nil {
			return err
		}
		// A record that cannot be read is no obstacle, since loading it again is how it is mended.
		replaced, _ := l.to.people.People(ctx, idsOf(people))
		for _, p := range replaced {
			if p.Invented {
				l.replacedInvented++
			}
		}
		if err := l.to.putPeople(ctx, people, &l.tally); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) loadMeetings(ctx context.Context, r io.Reader, name string) error {
	var anyLine, anyParsed bool
	parsed := func(r ingest.Reject) bool { return r.Reason != rules.Unparsable }
	for batch, err := range jsonl.ReadMeetings(r, name, loadBatch) {
		if err != nil {
			return err
		}
		anyLine = true
		anyParsed = anyParsed || len(batch.Entries) > 0 || slices.ContainsFunc(batch.Rejects, parsed)
		if err := l.write(ctx, batch); err != nil {
			return err
		}
	}
	if anyLine && !anyParsed {
		err := fmt.Errorf("%s: no line is a meeting; 'friends load --help' shows one", name)
		l.unreadable = append(l.unreadable, err)
	}
	return nil
}

// loadDeadLetters loads the meetings that were set aside for an unknown user, if both are known by now.
func (l *loader) loadDeadLetters(ctx context.Context) error {
	for entries, err := range l.to.deadLetters.OfUnknownUsers(ctx, loadBatch) {
		if err != nil {
			return err
		}
		known, others, err := ingest.SplitKnown(ctx, l.to.people, entries)
		if err != nil {
			return err
		}
		l.ofUnknownUsers += others
		if err := l.write(ctx, ingest.Batch{Entries: known}); err != nil {
			return err
		}
		if err := l.to.deadLetters.Discard(ctx, known); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) write(ctx context.Context, batch ingest.Batch) error {
	outcome, err := l.to.meetings.Write(ctx, batch)
	if err != nil {
		return err
	}
	for i, reject := range outcome.SetAside {
		if l.tally.invalid+i < rejectsShown {
			l.say(reject.Source + ": " + reject.Detail)
		}
		if reject.Reason == rules.UnknownUser {
			l.ofUnknownUsers++
		}
	}
	l.tally.add(outcome)
	return nil
}

// report sums up the load, and says what is left to do.
func (l *loader) report() {
	l.say(l.to.summary(l.tally))
	if l.ofUnknownUsers > 0 {
		l.say(fmt.Sprintf("Waiting for unknown users: %s. Load the people with --people, and add --dead-letters.",
			count(l.ofUnknownUsers, "meeting", "meetings")))
	}
	if l.replacedInvented > 0 {
		l.say(fmt.Sprintf("Warning: this replaced %s, whose invented meetings stay. Real data needs its own store.",
			count(l.replacedInvented, "invented person", "invented people")))
	}
}

func (l *loader) say(message string) {
	l.progress.clear()
	l.cmd.PrintErrln(message)
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"friends/internal/generate"
	"friends/internal/ingest"
	"friends/internal/jsonl"
)

// The names of the files that generate writes.
const (
	peopleFile   = "people.jsonl"
	meetingsFile = "meetings.jsonl"
)

type generateFlags struct {
	config generate.Config
	end    timeFlag
	folder string
	to     destinationFlags
}

func generateCommand() *cobra.Command {
	var f generateFlags
	cmd := &cobra.Command{
		Use:   "generate (--out FOLDER | --store FILE | --kafka HOST:PORT --redis URL)",
		Short: "Invent people and their meetings",
		Long: `Invent people in cities of several time zones, and their commutes, working days, evenings and nights.
The same flags give the same data, if --end is among them. It refuses a store that has people whom it did not invent.`,
		Example: "  friends generate --users 1000 --days 28 --out data",
		Args:    cobra.NoArgs,
		RunE:    f.run,
	}
	flags := cmd.Flags()
	flags.IntVar(&f.config.Users, "users", 1000, "the `number` of users")
	flags.IntVar(&f.config.Friends, "friends", 20, "the `number` of friends that each has")
	flags.IntVar(&f.config.Days, "days", 14, "the `number` of days")
	flags.IntVar(&f.config.Meetings, "meetings", 0,
		"the exact `number` of meetings (default: about two a day for each user)")
	flags.Uint64Var(&f.config.Seed, "seed", 1, "the `number` that picks the world")
	flags.Var(&f.end, "end", "when the days end (default: the last midnight, UTC)")
	flags.StringVar(&f.folder, "out", "",
		"write "+peopleFile+" and "+meetingsFile+" in this `FOLDER`, which must not have them yet")
	f.to.add(cmd)
	cmd.MarkFlagsOneRequired("out", "store", "kafka")
	cmd.MarkFlagsMutuallyExclusive("out", "store", "kafka")
	return cmd
}

func (f *generateFlags) run(cmd *cobra.Command, _ []string) error {
	f.config.End = time.Now().Truncate(24 * time.Hour)
	if f.end.time != nil {
		f.config.End = *f.end.time
	}
	if !cmd.Flags().Changed("friends") {
		f.config.Friends = min(f.config.Friends, f.config.Users-1)
	}
	world, err := generate.New(f.config)
	if err != nil {
		return usageError{err}
	}

	bar := newProgress(cmd.ErrOrStderr(), "generating", int64(f.config.Meetings))
	var summary string
	if f.folder != "" {
		summary, err = writeWorld(cmd.Context(), world, f.folder, bar)
	} else {
		summary, err = sendWorld(cmd.Context(), world, f.to, bar, newLog(cmd))
	}
	bar.clear()
	if err != nil {
		return err
	}
	cmd.PrintErrln(summary)
	return nil
}

// writeWorld writes the two files, and returns a summary. After a failure it leaves neither.
func writeWorld(ctx context.Context, world *generate.World, folder string, bar progress) (string, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	people := filepath.Join(folder, peopleFile)
	if err := writeNewFile(people, func(w io.Writer) error { return jsonl.WritePeople(w, world.People) }); err != nil {
		return "", err
	}
	var meetings int
	err := writeNewFile(filepath.Join(folder, meetingsFile), func(w io.Writer) error {
		for batch := range world.Batches(loadBatch) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := jsonl.WriteMeetings(w, batch); err != nil {
				return err
			}
			meetings += len(batch)
			bar.add(len(batch))
		}
		return nil
	})
	if err != nil {
		return "", errors.Join(err, os.Remove(people))
	}
	written := count(meetings, "meeting", "meetings")
	return fmt.Sprintf("%d people; %s written in %s", len(world.People), written, folder), nil
}

// writeNewFile refuses to replace a file, which may hold real people.
func writeNewFile(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err := errors.Join(write(f), f.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// sendWorld writes to a destination, and returns a summary.
func sendWorld(
	ctx context.Context, world *generate.World, to destinationFlags, bar progress, log *slog.Logger,
) (_ string, err error) {
	d, err := to.open(ctx, log)
	if err != nil {
		return "", err
	}
	defer closeInto(&err, d)
	if err := refuseRealData(ctx, d, world); err != nil {
		return "", err
	}

	var sent tally
	for people := range slices.Chunk(world.People, loadBatch) {
		if err := d.putPeople(ctx, people, &sent); err != nil {
			return "", err
		}
	}
	for batch := range world.Batches(loadBatch) {
		outcome, err := d.meetings.Write(ctx, ingest.BatchOf(batch))
		if err != nil {
			return "", err
		}
		sent.add(outcome)
		bar.add(len(batch))
	}
	return d.summary(sent), nil
}

// refuseRealData returns an error if a destination may be in real use. Invented people would replace
// its own, and invented meetings could never be told from real ones.
func refuseRealData(ctx context.Context, d *destination, world *generate.World) error {
	const advice = "generate into a new file, or into a new topic and an empty Redis database"
	var anyone bool
	for ids, err := range d.people.IDs(ctx) {
		if err != nil {
			return err
		}
		people, err := d.people.People(ctx, ids)
		if err != nil {
			return err
		}
		for _, id := range ids {
			if p, known := people[id]; known && !world.CouldHaveInvented(p) {
				return fmt.Errorf("the store has people who were not invented, such as user %d: %s", id, advice)
			}
			anyone = true
		}
	}
	if anyone {
		return nil
	}
	anyMeeting, err := d.hasMeetings(ctx)
	if err != nil {
		return err
	}
	if anyMeeting {
		return errors.New("there are meetings already, and no people to show that they were invented: " + advice)
	}
	return nil
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"friends/internal/ingest"
	"friends/internal/kafka"
	"friends/internal/rules"
	"friends/internal/store"
	"friends/internal/store/cql"
)

// loadBatch is how many people or meetings go to a destination at once.
const loadBatch = 10_000

// destinationFlags say where load and generate put people and meetings.
type destinationFlags struct {
	file  string
	topic topicFlags
	redis redisFlags
}

func (f *destinationFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.file, "store", "", "write to this SQLite `FILE`, which is made if need be")
	f.topic.add(cmd)
	f.redis.add(cmd)
	cmd.MarkFlagsRequiredTogether("kafka", "redis")
	cmd.MarkFlagsMutuallyExclusive("store", "kafka")
}

// A destination is open, and must be closed.
type destination struct {
	people      store.People
	meetings    ingest.Sink
	deadLetters ingest.DeadLetters
	hasMeetings func(context.Context) (bool, error)
	closers

	accepted string // what becomes of a good meeting, as a past participle
	aside    string // where the invalid ones go
}

func (f destinationFlags) open(ctx context.Context, log *slog.Logger) (*destination, error) {
	if len(f.topic.brokers) > 0 {
		return f.openServers(ctx, log)
	}
	if strings.HasPrefix(f.file, cql.Scheme) {
		return nil, usagef(`a CQL store is filled by "friends process": write to --kafka and --redis`)
	}
	file, err := openFile(ctx, f.file, writing)
	if err != nil {
		return nil, err
	}
	return &destination{
		people:      file,
		meetings:    ingest.Ingester{People: file, Meetings: file, DeadLetters: file},
		deadLetters: file,
		hasMeetings: file.HasMeetings,
		closers:     closers{file},
		accepted:    "stored",
		aside:       `the table "invalid" of ` + f.file,
	}, nil
}

func (f destinationFlags) openServers(ctx context.Context, log *slog.Logger) (*destination, error) {
	topic, err := f.topic.topic()
	if err != nil {
		return nil, err
	}
	people, err := f.redis.open()
	if err != nil {
		return nil, err
	}
	if err := people.Ping(ctx); err != nil {
		return nil, errors.Join(err, people.Close())
	}
	if err := topic.Ensure(ctx, log); err != nil {
		return nil, errors.Join(err, people.Close())
	}
	producer, err := kafka.NewProducer(topic, log)
	if err != nil {
		return nil, errors.Join(err, people.Close())
	}
	return &destination{
		people:      people,
		meetings:    producer,
		deadLetters: producer,
		hasMeetings: producer.HasMeetings,
		closers:     closers{people, producer},
		accepted:    "published",
		aside:       "the topic " + topic.DeadLetters(),
	}, nil
}

// A tally counts what has been sent to a destination.
type tally struct {
	people       int
	erasedPeople int

	accepted   int
	notFriends int
	erased     int
	invalid    int
}

func (t *tally) add(outcome ingest.Outcome) {
	t.accepted += outcome.Accepted
	t.notFriends += outcome.NotFriends
	t.erased += outcome.Erased
	t.invalid += len(outcome.SetAside)
}

// putPeople writes people and counts them. The erased, whom the store leaves out, have a count of their own.
func (d *destination) putPeople(ctx context.Context, people []rules.Person, t *tally) error {
	if err := d.people.PutPeople(ctx, people); err != nil {
		return err
	}
	erased, err := d.people.Erased(ctx, idsOf(people))
	if err != nil {
		return err
	}
	t.people += len(people) - len(erased)
	t.erasedPeople += len(erased)
	return nil
}

func idsOf(people []rules.Person) []rules.UserID {
	ids := make([]rules.UserID, len(people))
	for i, p := range people {
		ids[i] = p.ID
	}
	return ids
}

// summary says in one line what was written.
func (d *destination) summary(t tally) string {
	text := count(t.people, "person", "people")
	if t.erasedPeople > 0 {
		text += fmt.Sprintf(", %d left out as erased", t.erasedPeople)
	}
	text += fmt.Sprintf("; %s %s", count(t.accepted, "meeting", "meetings"), d.accepted)
	if t.notFriends > 0 {
		text += fmt.Sprintf(", %d dropped as not between friends", t.notFriends)
	}
	if t.erased > 0 {
		text += fmt.Sprintf(", %d dropped as an erased user's", t.erased)
	}
	if t.invalid > 0 {
		text += fmt.Sprintf(", %d invalid and set aside in %s", t.invalid, d.aside)
	}
	return text
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

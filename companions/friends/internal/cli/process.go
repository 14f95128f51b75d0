package cli

import (
	"context"
	"log/slog"

	"github.com/spf13/cobra"

	"friends/internal/ingest"
	"friends/internal/kafka"
	"friends/internal/metrics"
	"friends/internal/process"
)

type processFlags struct {
	topic   topicFlags
	member  kafka.Member
	stores  storeFlags
	metrics string
}

func processCommand() *cobra.Command {
	var f processFlags
	cmd := &cobra.Command{
		Use:   "process --kafka HOST:PORT --store STORE [--redis URL]",
		Short: "Move meetings from Kafka to the store",
		Long: `Move meetings from Kafka to the store, until stopped. Run any number in one group, and kill them at will.
It creates the topics and the schema if they are missing. It waits while a server is down, or there are no people.`,
		Example: "  friends process --kafka 127.0.0.1:9092 --store cql://127.0.0.1/friends --redis redis://127.0.0.1",
		Args:    cobra.NoArgs,
		RunE:    daemon(f.run),
	}
	f.topic.add(cmd)
	f.stores.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.member.Group, "group", "friends", "the `NAME` of the consumer group")
	flags.StringVar(&f.member.Instance, "instance", "",
		"this processor's own `NAME`, under which it gets its partitions back at once after a restart")
	flags.IntVar(&f.member.BatchSize, "batch", 50_000, "the greatest `number` of meetings in a batch")
	addMetricsFlag(flags, &f.metrics)
	cmd.MarkFlagsOneRequired("kafka")
	return cmd
}

func (f *processFlags) run(ctx context.Context, log *slog.Logger) (err error) {
	if f.member.BatchSize < 1 {
		return usagef("--batch must be at least 1")
	}
	if f.member.Group == "" {
		return usagef("--group must not be empty")
	}
	topic, err := f.topic.topic()
	if err != nil {
		return err
	}
	producer, err := kafka.NewProducer(topic, log)
	if err != nil {
		return usagef("--kafka: %w", err)
	}
	defer closeInto(&err, producer)
	registry, err := metrics.Listen(f.metrics, log)
	if err != nil {
		return err
	}
	defer closeInto(&err, registry)
	stores, err := f.stores.open(ctx, writing, log)
	if err != nil {
		return err
	}
	defer closeInto(&err, stores)

	ingester := ingest.Ingester{People: stores.people, Meetings: stores.meetings, DeadLetters: producer}
	return kafka.Consumer{
		Topic:   topic,
		Member:  f.member,
		Handler: process.New(ingester, log, registry),
		Log:     log,
	}.Run(ctx)
}

package kafka

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"friends/internal/retry"
)

// partitions is the number that a new topic gets, and so the most processors that it keeps busy.
const partitions = 12

// keepForEver has the settings under which a topic loses no record. A store is rebuilt from its topic.
var keepForEver = map[string]*string{
	"cleanup.policy":  new("delete"), // Compaction would keep one meeting for each key.
	"retention.ms":    new("-1"),
	"retention.bytes": new("-1"),
}

// A Topic says where the meetings are.
type Topic struct {
	Cluster
	Name string
}

// DeadLetters returns the name of the topic for invalid meetings.
func (t Topic) DeadLetters() string { return t.Name + ".dead" }

// Ensure creates whichever of the two topics is missing, with the cluster's default replication, and
// makes both keep their records. It logs a warning for a topic that it must leave to lose them.
func (t Topic) Ensure(ctx context.Context, log *slog.Logger) error {
	admin, err := t.admin()
	if err != nil {
		return err
	}
	defer admin.Close()
	if err := ensure(ctx, admin, t.Name, partitions, log); err != nil {
		return err
	}
	return ensure(ctx, admin, t.DeadLetters(), 1, log)
}

func ensure(ctx context.Context, admin *kadm.Client, topic string, partitions int32, log *slog.Logger) error {
	_, err := topicID(ctx, admin, topic)
	if errors.Is(err, kerr.UnknownTopicOrPartition) {
		return create(ctx, admin, topic, partitions)
	}
	if err != nil {
		return err
	}
	if err := keepRecords(ctx, admin, topic, log); err != nil {
		// A login that may only read and write is enough for all else.
		log.Warn("cannot make sure that the topic keeps its records: give it retention.ms=-1",
			"topic", topic, "error", err)
	}
	return nil
}

// create returns once each partition of a new topic has a leader that answers.
func create(ctx context.Context, admin *kadm.Client, topic string, partitions int32) error {
	_, err := admin.CreateTopic(ctx, partitions, -1, keepForEver, topic)
	if err != nil && !errors.Is(err, kerr.TopicAlreadyExists) {
		return fmt.Errorf("create the topic %q: %w", topic, err)
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	probe := func() error {
		_, err := listed(admin.ListEndOffsets(ctx, topic))
		return err
	}
	if err := retry.Until(ctx, probe, func(error) {}); err != nil {
		return fmt.Errorf("wait for the new topic %q: %w", topic, err)
	}
	return nil
}

// topicID returns the id of a topic. One that is deleted and created again has a new id.
func topicID(ctx context.Context, admin *kadm.Client, topic string) (kadm.TopicID, error) {
	metadata, err := admin.Metadata(ctx, topic)
	if err != nil {
		return kadm.TopicID{}, fmt.Errorf("reach Kafka: %w", err)
	}
	if err := metadata.Topics.Error(); err != nil {
		return kadm.TopicID{}, fmt.Errorf("topic %q: %w", topic, err)
	}
	return metadata.Topics[topic].ID, nil
}

// keepRecords replaces the limits that a topic has from the cluster's defaults. A limit that was set
// on the topic itself is someone's choice, and stays.
func keepRecords(ctx context.Context, admin *kadm.Client, topic string, log *slog.Logger) error {
	described, err := admin.DescribeTopicConfigs(ctx, topic)
	if err != nil {
		return err
	}
	settings, err := described.On(topic, func(r *kadm.ResourceConfig) error { return r.Err })
	if err != nil {
		return err
	}
	var changes []kadm.AlterConfig
	for _, setting := range settings.Configs {
		wanted, matters := keepForEver[setting.Key]
		if !matters || setting.MaybeValue() == *wanted {
			continue
		}
		if setting.Source == kmsg.ConfigSourceDynamicTopicConfig {
			log.Warn("the topic is set to drop records, so a store cannot be rebuilt from it",
				"topic", topic, setting.Key, setting.MaybeValue())
			continue
		}
		changes = append(changes, kadm.AlterConfig{Op: kadm.SetConfig, Name: setting.Key, Value: wanted})
	}
	if len(changes) == 0 {
		return nil
	}

	altered, err := admin.AlterTopicConfigs(ctx, changes, topic)
	if err != nil {
		return err
	}
	if _, err := altered.On(topic, func(r *kadm.AlterConfigsResponse) error { return r.Err }); err != nil {
		return err
	}
	log.Info("the topic now keeps its records for ever", "topic", topic)
	return nil
}

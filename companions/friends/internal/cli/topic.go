package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"friends/internal/kafka"
)

// topicFlags say where in Kafka the meetings are.
type topicFlags struct {
	brokers     []string
	name        string
	mechanism   string
	credentials credentialFlags
}

func (f *topicFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSliceVar(&f.brokers, "kafka", nil, "Kafka's brokers, as `HOST:PORT`, with commas between")
	flags.StringVar(&f.name, "topic", "meetings", "the `NAME` of the topic; invalid meetings go to NAME.dead")
	flags.StringVar(&f.mechanism, "kafka-sasl", "scram-sha-512", "log in by this `MECHANISM`: "+mechanismNames())
	f.credentials.add(cmd, "kafka")
}

func mechanismNames() string {
	return strings.Join(slices.Sorted(maps.Keys(kafka.Mechanisms)), ", ")
}

func (f topicFlags) topic() (kafka.Topic, error) {
	if len(f.brokers) == 0 || f.name == "" {
		return kafka.Topic{}, usagef("--kafka and --topic must not be empty")
	}
	mechanism, known := kafka.Mechanisms[strings.ToLower(f.mechanism)]
	if !known {
		return kafka.Topic{}, usagef("--kafka-sasl: want one of %s", mechanismNames())
	}
	credentials, err := f.credentials.readWithUser(strings.Join(f.brokers, ","))
	if err != nil {
		return kafka.Topic{}, err
	}
	cluster := kafka.Cluster{Brokers: f.brokers, Credentials: credentials, Mechanism: mechanism}
	return kafka.Topic{Cluster: cluster, Name: f.name}, nil
}

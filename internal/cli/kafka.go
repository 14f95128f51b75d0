package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"paygraph/internal/cli/run"
	"paygraph/internal/decode/times"
	"paygraph/internal/source/kafka"
	"paygraph/internal/text"
)

const passwordVariable = "PAYGRAPH_KAFKA_PASSWORD"

func addKafkaFlags(cmd *cobra.Command, c *run.Config) {
	c.Kafka = kafka.DefaultOptions
	k := &c.Kafka
	group(cmd, kafkaGroup, func(set *pflag.FlagSet) {
		set.String("from", "", "start a first run at earliest (the default), latest, or a `time`")
		set.BoolVar(&k.TLS, "kafka-tls", false, "use TLS; the next three imply it")
		set.StringVar(&k.CA, "kafka-ca", "", "trust the authorities in this PEM `file`")
		set.StringVar(&k.Cert, "kafka-cert", "", "show the certificate in this PEM `file`")
		set.StringVar(&k.Key, "kafka-key", "", "the PEM `file` with its key")
		set.StringVar(&k.SASL, "kafka-sasl", "", "log in by this `mechanism`: "+strings.Join(kafka.Mechanisms, ", "))
		set.StringVar(&k.User, "kafka-user", "", "the `name` to log in with")
		set.String("kafka-password-file", "", "the `file` with its password (default $"+passwordVariable+")")
	})
}

// completeKafka checks the topics among a configuration's inputs, and reads the flags that need more than parsing.
func completeKafka(cmd *cobra.Command, c *run.Config) (err error) {
	password := os.Getenv(passwordVariable)
	_ = os.Unsetenv(passwordVariable) // so that no --on-alert command inherits it
	var topics []string
	for _, arg := range c.Inputs {
		if !strings.HasPrefix(arg, kafka.Scheme) {
			continue
		}
		address, err := kafka.ParseAddress(arg)
		if err != nil {
			return err
		}
		if slices.Contains(topics, address.Topic) {
			return fmt.Errorf("two inputs are topics called %s, whose partitions could not be told apart",
				address.Topic)
		}
		topics = append(topics, address.Topic)
	}
	from := cmd.Flags().Lookup("from").Value.String()
	passwordFile := cmd.Flags().Lookup("kafka-password-file").Value.String()
	switch {
	case len(topics) == 0 && from != "":
		return errors.New("--from is for a Kafka topic; a file is read from its start")
	case len(topics) == 0:
		return nil
	case c.Decode.Records != "" || strings.HasPrefix(strings.ToLower(c.Decode.Encoding), "utf-16"):
		return errors.New("a Kafka record is one payment in one line of text, so it takes neither --records nor UTF-16")
	}
	c.Kafka.From, err = parseFrom(from, c.Decode.Times)
	if err != nil {
		return err
	}
	c.Kafka.SASL = strings.ToLower(c.Kafka.SASL)
	if err := c.Kafka.Validate(); err != nil {
		return err
	}
	if c.Kafka.SASL == "" {
		return nil
	}
	c.Kafka.Password, err = readPassword(passwordFile, password)
	return err
}

func parseFrom(value string, feed times.Options) (kafka.From, error) {
	switch strings.ToLower(value) {
	case "", "earliest":
		return kafka.Earliest, nil
	case "latest":
		return kafka.Latest, nil
	}
	span, ok := feed.Typed(value)
	if !ok {
		return 0, fmt.Errorf("--from %s: give earliest, latest, or a time such as 2016-04-07T03:33:19Z",
			text.Quote(value))
	}
	return kafka.From(1000 * max(span.First, 0)), nil
}

// readPassword returns the password in a file, or if there is no path, the one given.
func readPassword(path, password string) (kafka.Secret, error) {
	if path != "" {
		data, err := os.ReadFile(path)
		if err != nil {
			return "", failed(text.Cannot("read", path, err))
		}
		password = strings.TrimRight(strings.TrimPrefix(string(data), "\ufeff"), "\r\n")
	}
	if password == "" {
		return "", errors.New("--kafka-sasl needs a password, in --kafka-password-file or in $" + passwordVariable)
	}
	return kafka.Secret(password), nil
}

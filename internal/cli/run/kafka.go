package run

import (
	"strconv"
	"strings"

	"paygraph/internal/decode"
	"paygraph/internal/source"
	"paygraph/internal/source/kafka"
)

var kafkaScheme = scheme{
	prefix:   kafka.Scheme,
	server:   "Kafka",
	catalog:  (*Config).topicCatalog,
	decoding: (*Config).topicDecoding,
	identity: topicIdentity,
	finder:   (*Config).partitionFinder,
}

func (c *Config) topicCatalog(args []string) (source.Catalog, error) {
	address, err := kafka.ParseAddress(args[0])
	if err != nil {
		return nil, err
	}
	options := c.Kafka
	options.Follow = c.Follow
	return kafka.NewTopic(address, options)
}

func (c *Config) topicDecoding(string) decode.Options {
	o := c.Decode.For("")
	o.Messages = true
	return o
}

// topicIdentity leaves out the brokers, which may move.
func topicIdentity(arg string) string {
	address, _ := kafka.ParseAddress(arg) // its catalog was made
	return "kafka:" + address.Topic
}

func (*Config) partitionFinder(args []string) finder {
	address, _ := kafka.ParseAddress(args[0]) // its catalog reports a fault
	return func(name string) (string, bool) {
		number, isOfTopic := strings.CutPrefix(name, address.Topic+"/")
		_, err := strconv.Atoi(number)
		return name, isOfTopic && err == nil
	}
}

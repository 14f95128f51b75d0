// Package kafka carries meetings over a topic, and invalid ones to a second topic beside it.
package kafka

import (
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"friends/internal/auth"
)

// A Cluster says how to reach Kafka.
type Cluster struct {
	Brokers     []string
	Credentials auth.Credentials
	Mechanism   Mechanism // needed if the credentials have a user
}

// A Mechanism is a way to log in by SASL.
type Mechanism func(user, password string) sasl.Mechanism

// Mechanisms has each Mechanism under its name.
var Mechanisms = map[string]Mechanism{
	"plain": func(user, password string) sasl.Mechanism {
		return plain.Auth{User: user, Pass: password}.AsMechanism()
	},
	"scram-sha-256": func(user, password string) sasl.Mechanism {
		return scram.Auth{User: user, Pass: password}.AsSha256Mechanism()
	},
	"scram-sha-512": func(user, password string) sasl.Mechanism {
		return scram.Auth{User: user, Pass: password}.AsSha512Mechanism()
	},
}

// client returns a client that connects when it is first used.
func (c Cluster) client(options ...kgo.Opt) (*kgo.Client, error) {
	options = append(options, kgo.SeedBrokers(c.Brokers...))
	if c.Credentials.TLS != nil {
		options = append(options, kgo.DialTLSConfig(c.Credentials.TLS))
	}
	if c.Credentials.User != "" {
		options = append(options, kgo.SASL(c.Mechanism(c.Credentials.User, c.Credentials.Password)))
	}
	return kgo.NewClient(options...)
}

// admin returns a client that remembers what it has heard of a topic for only a moment.
func (c Cluster) admin() (*kadm.Client, error) {
	client, err := c.client(kgo.MetadataMinAge(100 * time.Millisecond))
	if err != nil {
		return nil, err
	}
	return kadm.NewClient(client), nil
}

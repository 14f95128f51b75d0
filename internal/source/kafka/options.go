package kafka

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"paygraph/internal/text"
)

// Scheme starts the argument that names a topic.
const Scheme = "kafka://"

// An Address is a topic, and some brokers of its cluster.
type Address struct {
	Brokers []string
	Topic   string
}

const longestTopic = 249

var topicName = regexp.MustCompile(`^[\w.-]+$`)

// ParseAddress reads kafka://HOST:PORT[,HOST:PORT…]/TOPIC.
// Its errors do not quote the argument, which may hold a password.
func ParseAddress(arg string) (Address, error) {
	hosts, topic, _ := strings.Cut(strings.TrimPrefix(arg, Scheme), "/")
	a := Address{strings.Split(hosts, ","), topic}
	if strings.Contains(arg, "@") {
		return a, errors.New("a Kafka address takes no user or password, since others can see a command line; " +
			"use --kafka-user and --kafka-password-file")
	}
	isMalformed := func(broker string) bool {
		host, port, err := net.SplitHostPort(broker)
		_, portErr := strconv.ParseUint(port, 10, 16)
		return err != nil || portErr != nil || host == ""
	}
	if !topicName.MatchString(topic) || len(topic) > longestTopic || slices.ContainsFunc(a.Brokers, isMalformed) {
		return a, errors.New("a Kafka address is kafka://HOST:PORT/TOPIC, with commas between several brokers")
	}
	return a, nil
}

// A From is where a first run starts in each partition. It is a time in Unix milliseconds, or one of the constants.
type From int64

// These are the values by which Kafka's protocol asks for the two ends.
const (
	Earliest From = -2
	Latest   From = -1
)

// Mechanisms are the kinds of SASL.
var Mechanisms = []string{"plain", "scram-sha-256", "scram-sha-512"}

// Options say how to reach a cluster, and how much of a topic to read.
type Options struct {
	Follow bool
	From   From

	// Patience is how long a run that does not follow waits for a broker that has gone away.
	Patience time.Duration

	TLS           bool
	CA, Cert, Key string // PEM files; each of them implies TLS

	SASL     string // one of the Mechanisms, or empty
	User     string
	Password Secret
}

// DefaultOptions read all of a topic, in plain text.
var DefaultOptions = Options{From: Earliest, Patience: 30 * time.Second}

// A Secret is a text that no message can show by mistake.
type Secret string

func (Secret) String() string { return "(hidden)" }

// Validate reports options that no cluster could satisfy.
func (o *Options) Validate() error {
	switch {
	case o.SASL != "" && !slices.Contains(Mechanisms, o.SASL):
		return errors.New("--kafka-sasl takes one of " + strings.Join(Mechanisms, ", "))
	case (o.SASL == "") != (o.User == ""):
		return errors.New("--kafka-sasl and --kafka-user go together")
	case (o.Cert == "") != (o.Key == ""):
		return errors.New("--kafka-cert and --kafka-key go together")
	}
	return nil
}

// clientOptions returns what a client needs to reach some brokers.
func (o *Options) clientOptions(brokers []string) ([]kgo.Opt, error) {
	const firstContact = 5 * time.Second
	all := []kgo.Opt{
		kgo.SeedBrokers(brokers...), kgo.ClientID("paygraph"), kgo.DisableClientMetrics(),
		kgo.DialTimeout(firstContact), kgo.RetryTimeout(firstContact), kgo.RequestRetries(2),
		kgo.MetadataMinAge(500 * time.Millisecond),
	}
	switch o.SASL {
	case "plain":
		all = append(all, kgo.SASL(plain.Auth{User: o.User, Pass: string(o.Password)}.AsMechanism()))
	case "scram-sha-256":
		all = append(all, kgo.SASL(scram.Auth{User: o.User, Pass: string(o.Password)}.AsSha256Mechanism()))
	case "scram-sha-512":
		all = append(all, kgo.SASL(scram.Auth{User: o.User, Pass: string(o.Password)}.AsSha512Mechanism()))
	}
	if !o.TLS && o.CA == "" && o.Cert == "" {
		return all, nil
	}
	config, err := o.tlsConfig()
	return append(all, kgo.DialTLSConfig(config)), err
}

func (o *Options) tlsConfig() (*tls.Config, error) {
	config := new(tls.Config)
	if o.CA != "" {
		pem, err := os.ReadFile(o.CA)
		if err != nil {
			return nil, text.Cannot("read", o.CA, err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("--kafka-ca %s holds no PEM certificate", o.CA)
		}
	}
	if o.Cert != "" {
		certificate, err := tls.LoadX509KeyPair(o.Cert, o.Key)
		if err != nil {
			return nil, fmt.Errorf("cannot use --kafka-cert and --kafka-key: %w", err)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return config, nil
}

//go:build unix

package e2e

import (
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl/plain"

	"paygraph/internal/test/broker"
	"paygraph/internal/test/fixture"
)

var pay = fixture.Payment

func followTopic(topic *broker.Topic, more ...string) []string {
	args := []string{"--headless", "--follow", topic.URL(), "-o", "medians", "--state", "state", "--max-wait", "0s"}
	return append(args, more...)
}

func TestKafkaGivesCommittedRecordsOnlyAndSaysWhatItCannotRead(t *testing.T) {
	t.Parallel()
	dir, topic := newFolder(t), broker.NewTopic(t, 2)
	pretty := strings.ReplaceAll(pay(1, "Bo", "Cy"), ", ", ",\n  ")
	topic.Put(0, []byte(pretty), nil, []byte("\x00\x00\x00\x00\x07\x06Ana\x04Bo"), []byte("\x0a\x03Ana\x12\x02Bo"))
	writer := topic.Client(kgo.TransactionalID(topic.Name))
	for i, end := range []kgo.TransactionEndTry{kgo.TryCommit, kgo.TryAbort, kgo.TryCommit, kgo.TryAbort} {
		fixture.Must(t, writer.BeginTransaction())
		payee := []string{"Bo", "Aborted", "Cy", "Aborted"}[i]
		record := &kgo.Record{Partition: 1, Value: []byte(pay(i, "Ana", payee))}
		fixture.Must(t, writer.ProduceSync(t.Context(), record).FirstErr())
		fixture.Must(t, writer.EndTransaction(t.Context(), end))
	}
	fixture.Must(t, writer.BeginTransaction())
	uncommitted := &kgo.Record{Partition: 1, Value: []byte(pay(9, "Ana", "Uncommitted"))}
	fixture.Must(t, writer.ProduceSync(t.Context(), uncommitted).FirstErr())

	r := dir.run(t, "--headless", topic.URL(), "-o", "-", "--rejects", "rejects")
	if r.stdout != "1.00\n1.00\n2.00\n" {
		t.Errorf("the medians are %q", r.stdout)
	}
	fixture.Contains(t, r.stderr, "tombstone", "has no value", "Avro or Protobuf")
	fixture.Contains(t, fixture.Read(t, dir.path("rejects")), `"place":"`+topic.Name+`/0:1","reason":"tombstone"`,
		`/0:2","reason":"binary value"`, `/0:3","reason":"binary value"`)
	fixture.Contains(t, dir.run(t, "explain", topic.URL()).stdout, "after line 6 ("+topic.Name+"/1:4)")
	fixture.Contains(t, dir.run(t, "inspect", topic.URL()).stdout, "paygraph "+topic.URL())
}

func TestKafkaFrom(t *testing.T) {
	t.Parallel()
	dir, topic := newFolder(t), broker.NewTopic(t, 2)
	writer, now := topic.Client(), time.Now().Truncate(time.Second)
	for i := range 3 {
		record := &kgo.Record{Value: []byte(pay(i, "Ana", "Bo")), Timestamp: now.Add(time.Duration(i-3) * time.Minute)}
		fixture.Must(t, writer.ProduceSync(t.Context(), record).FirstErr())
	}
	twoMinutesAgo := now.Add(-2 * time.Minute).Format(time.RFC3339)
	for from, want := range map[string]int{"earliest": 3, "latest": 0, twoMinutesAgo: 2, "2099-01-01": 0} {
		medians := dir.run(t, "--headless", topic.URL(), "-o", "-", "--from", from).stdout
		if got := strings.Count(medians, "\n"); got != want {
			t.Errorf("--from %s gave %d payments, want %d", from, got, want)
		}
	}
	// It holds for a first run only.
	args := []string{"--headless", topic.URL(), "-o", "medians", "--state", "state", "--from", "latest"}
	dir.run(t, args...)
	topic.Write(1, pay(9, "Cy", "Dee"))
	dir.run(t, args...)
	dir.awaitMedians(t, "1.00\n")
}

func TestKafkaPartitionsAreAddedAndLagIsReported(t *testing.T) {
	t.Parallel()
	dir, topic := newFolder(t), broker.NewTopic(t, 1)
	dir.start(t, followTopic(topic, "--metrics-addr", "127.0.0.1:0")...)
	topic.Write(0, pay(0, "Ana", "Bo"))
	dir.awaitMedians(t, "1.00\n")
	_, err := topic.Admin.CreatePartitions(t.Context(), 1, topic.Name)
	fixture.Must(t, err)
	topic.Await(2)
	topic.Write(1, pay(1, "Bo", "Cy")+pay(2, "Cy", "Ana"))
	dir.awaitMedians(t, "1.00\n1.00\n2.00\n")
	dir.await(t, "log", "reading the new input "+topic.Name+"/1")
	fixture.Eventually(t, func() string {
		return fixture.Lacks(dir.scrape(t),
			`paygraph_kafka_lag_records{partition="`+topic.Name+`/1"} 0`, "paygraph_losses_total 0")
	})
}

func TestKafkaRetentionPassedOurOffset(t *testing.T) {
	t.Parallel()
	dir, topic := newFolder(t), broker.NewTopic(t, 1)
	args := []string{"--headless", topic.URL(), "-o", "medians", "--state", "state"}
	topic.Write(0, pay(0, "Ana", "Bo"))
	dir.run(t, args...)
	topic.Write(0, fixture.FanOut(1, "Lost", 3)+pay(2, "Bo", "Cy"))
	var upTo kadm.Offsets
	upTo.AddOffset(topic.Name, 0, 4, -1)
	_, err := topic.Admin.DeleteRecords(t.Context(), upTo)
	fixture.Must(t, err)
	fixture.Contains(t, dir.run(t, args...).stderr,
		"retention deleted offsets 1 to 3 of "+topic.Name+"/0", "lines may have been lost, 1 time")
	dir.awaitMedians(t, "1.00\n1.00\n")
}

func TestKafkaTopicIsMissingOrMadeAgain(t *testing.T) {
	t.Parallel()
	dir, topic := newFolder(t), broker.NewTopic(t, 1)
	r := finish(t, dir.command("--headless", topic.URL()+"-typo", "-o", "-"))
	if r.code != 1 || !strings.Contains(r.stderr, "has no topic "+topic.Name+"-typo") {
		t.Errorf("exit %d: %s", r.code, r.stderr)
	}
	dir.start(t, followTopic(topic)...)
	topic.Write(0, pay(0, "Ana", "Bo"))
	dir.awaitMedians(t, "1.00\n")
	_, err := topic.Admin.DeleteTopic(t.Context(), topic.Name)
	fixture.Must(t, err)
	dir.await(t, "log", "waiting for "+topic.URL())
	topic.Create(1)
	topic.Write(0, pay(1, "Bo", "Cy")+pay(2, "Cy", "Ana"))
	dir.awaitMedians(t, "1.00\n1.00\n2.00\n")
	dir.await(t, "log", "the topic was deleted and made again")
}

func TestKafkaGoesAwayAndReturns(t *testing.T) {
	t.Parallel()
	dir, data := newFolder(t), kfake.DataDir(t.TempDir())
	cluster := broker.Fake(t, data)
	topic := broker.On(t, cluster.ListenAddrs()[0], 1)
	dir.start(t, followTopic(topic)...)
	topic.Write(0, pay(0, "Ana", "Bo"))
	dir.awaitMedians(t, "1.00\n")

	cluster.Close()
	dir.await(t, "log", "cannot read "+topic.Name+" from Kafka at "+topic.Broker, "trying on")
	r := finish(t, dir.command("--headless", topic.URL(), "-o", "-"))
	if r.code != 1 || !strings.Contains(r.stderr, "refused") {
		t.Errorf("a run that starts meanwhile: exit %d: %s", r.code, r.stderr)
	}
	address, err := net.ResolveTCPAddr("tcp", topic.Broker)
	fixture.Must(t, err)
	broker.Fake(t, data, kfake.Ports(address.Port))
	topic.Write(0, pay(1, "Bo", "Cy"))
	dir.awaitMedians(t, "1.00\n1.00\n")
	dir.await(t, "log", "Kafka answers again")
}

func TestKafkaWithTLSAndSASLNeverShowsThePassword(t *testing.T) {
	t.Parallel()
	const password = "correct horse"
	site := httptest.NewTLSServer(nil) // for its certificate, which is good for 127.0.0.1
	site.Close()
	dir, mechanisms := newFolder(t), []string{"PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"}
	options := []kfake.Opt{kfake.TLS(&tls.Config{Certificates: site.TLS.Certificates}), kfake.EnableSASL()}
	for _, mechanism := range mechanisms {
		options = append(options, kfake.Superuser(mechanism, "ana", password))
	}
	trust := site.Client().Transport.(*http.Transport).TLSClientConfig
	topic := broker.On(t, broker.Fake(t, options...).ListenAddrs()[0], 1,
		kgo.DialTLSConfig(&tls.Config{RootCAs: trust.RootCAs}),
		kgo.SASL(plain.Auth{User: "ana", Pass: password}.AsMechanism()))
	topic.Write(0, pay(0, "Ana", "Bo"))
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: site.Certificate().Raw})
	fixture.Write(t, dir.path("ca"), string(authority))
	fixture.Write(t, dir.path("secret"), password+"\r\n")
	fixture.Write(t, dir.path("wrong"), password+"!")

	try := func(flags string, code int, says string) {
		cmd := dir.command(append([]string{"--headless", topic.URL(), "-o", "medians"}, strings.Fields(flags)...)...)
		cmd.Env = append(os.Environ(), "PAYGRAPH_KAFKA_PASSWORD="+password)
		r := finish(t, cmd)
		showsPassword := strings.Contains(r.stderr+fixture.Read(t, dir.path("state")), password)
		if r.code != code || !strings.Contains(r.stderr, says) || showsPassword {
			t.Errorf("%s: exit %d: %s", flags, r.code, r.stderr)
		}
	}
	const login = "--kafka-ca ca --kafka-user ana --kafka-sasl "
	for _, mechanism := range mechanisms {
		try(login+mechanism+" --kafka-password-file secret", 0, "1 median")
		try(login+mechanism+" --kafka-password-file wrong", 1, "password")
	}
	try(login+"plain --state state --alert users>0 --on-alert env", 0, "--on-alert said")
	try(login+"plain --actor-field payer", 1, "--kafka-user ana")
	try("--kafka-tls", 1, "--kafka-ca names the authority")
	try("--kafka-ca ca", 1, "--kafka-sasl")
	try("", 1, "--kafka-tls")
}

func TestKafkaLosesTheEndOfItsLog(t *testing.T) {
	t.Parallel()
	dir, topic := newFolder(t), broker.NewFragile(t, root+"/.ci/kafka")
	args := []string{"--headless", topic.URL(), "-o", "medians", "--state", "state"}
	topic.Write(0, fixture.FanOut(0, "Ana", 50))
	topic.Sync()
	topic.Write(0, fixture.FanOut(1, "Bo", 50))
	dir.run(t, args...)
	topic.CutPower()
	topic.Write(0, fixture.FanOut(2, "Cy", 80))
	fixture.Contains(t, dir.run(t, args...).stderr,
		"the broker has lost offsets 50 to 99 of "+topic.Name+"/0", "lines may have been lost, 1 time")
	if got := strings.Count(fixture.Read(t, dir.path("medians")), "\n"); got != 180 {
		t.Errorf("%d payments were read", got)
	}
}

func TestKafkaSaysThatACompactedPastIsGone(t *testing.T) {
	t.Parallel()
	dir, socket := withSocket(t)
	topic := broker.NewTopic(t, 1)
	kept := &kgo.Record{Key: []byte("its own"), Value: []byte(pay(0, "Ana", "Bo"))}
	fixture.Must(t, topic.Client().ProduceSync(t.Context(), kept).FirstErr())
	for i := range 19 {
		topic.Put(0, []byte(pay(i, "Ana", fmt.Sprint("Friend", i))))
	}
	args := followTopic(topic, "--listen", socket)
	p := dir.start(t, args...)
	dir.awaitMedians(t, strings.Repeat("1.00\n", 20))
	p.end(t, syscall.SIGTERM)
	topic.Compact(pay(30, "Bo", "Cy"))
	dir.start(t, args...)
	fixture.Eventually(t, func() string {
		r := finish(t, dir.command("explain", socket, "--line", "2"))
		return fixture.Lacks(r.stdout+r.stderr,
			"those records of "+topic.Name+"/0 are gone: the topic was compacted since")
	})
}

func TestKafkaSaysWhatAnOpenTransactionHoldsBack(t *testing.T) {
	t.Parallel()
	dir, topic := newFolder(t), broker.NewTopic(t, 1)
	topic.Write(0, fixture.FanOut(0, "Ana", 10))
	writer := topic.Client(kgo.TransactionalID(topic.Name), kgo.TransactionTimeout(10*time.Minute))
	fixture.Must(t, writer.BeginTransaction())
	fixture.Must(t, writer.ProduceSync(t.Context(), &kgo.Record{Value: []byte(pay(1, "Ana", "Bo"))}).FirstErr())
	topic.Write(0, fixture.FanOut(2, "Ana", 99))
	held := "an open transaction at offset 10 has held back 100 records of " + topic.Name + "/0"
	fixture.Contains(t, dir.run(t, "--headless", topic.URL(), "-o", "-").stderr, held)

	dir.start(t, followTopic(topic, "--metrics-addr", "127.0.0.1:0")...)
	dir.await(t, "log", held)
	awaitLag := func(records string) {
		want := `paygraph_kafka_lag_records{partition="` + topic.Name + `/0"} ` + records + "\n"
		fixture.Eventually(t, func() string { return fixture.Lacks(dir.scrape(t), want) })
	}
	awaitLag("100")
	fixture.Must(t, writer.EndTransaction(t.Context(), kgo.TryCommit))
	dir.awaitMedians(t, strings.Repeat("1.00\n", 110))
	awaitLag("0")
}

func TestKafkaReadsJSONBehindASchemaID(t *testing.T) {
	t.Parallel()
	topic := broker.NewTopic(t, 1)
	for _, id := range []string{"\x00\x00\x00\x07", "\x00\x00\x00\n", "\x00\x01\x86{"} {
		topic.Put(0, []byte("\x00"+id+pay(0, "Ana", "Bo")))
	}
	if r := newFolder(t).run(t, "--headless", topic.URL(), "-o", "-"); r.stdout != "1.00\n1.00\n1.00\n" {
		t.Errorf("the medians are %q:\n%s", r.stdout, r.stderr)
	}
}

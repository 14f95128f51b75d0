package e2e

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"friends/internal/generate"
	"friends/internal/jsonl"
	"friends/internal/rules"
	"friends/internal/rules/rulestest"
	"friends/internal/store/sqlite"
	"friends/internal/wire"
)

const (
	chainUsers = 90
	kills      = 30

	balancer = "127.0.0.1:21070"
)

var backEnds = []string{"127.0.0.1:21071", "127.0.0.1:21072"}

// TestChain feeds three processors while it kills them and restarts the store. It then expects, through
// nginx and two servers, the answers that the embedded store gives for the same meetings.
func TestChain(t *testing.T) {
	c := newChain(t)
	people, meetings := invent(t, generate.Config{Users: chainUsers, Friends: 8, Days: 60})
	meetings = append(meetings, rules.Meeting{User1: 1, User2: chainUsers, Span: rules.WeekBefore(end)}) // strangers

	peopleFile := saveLines(t, jsonl.WritePeople, people)
	meetingsFile := saveLines(t, jsonl.WriteMeetings, meetings)
	lastFile := saveLines(t, jsonl.WriteMeetings, meetings[:500])
	db := filepath.Join(t.TempDir(), "friends.db")
	run(t, binary(t), "load", "--store", db, "--people", peopleFile, meetingsFile)
	embedded := start(t, binary(t), "serve", "--store", db, "--listen", "127.0.0.1:0", "--timeout", "1m")
	want := askAll(t, embedded.address())
	if !strings.Contains(want, "crush") {
		t.Fatal("the embedded store names no crush, so agreeing with it proves little")
	}

	load := append([]string{"load"}, c.streamFlags()...)
	run(t, binary(t), append(load, "--people", peopleFile)...)
	c.startAll()
	c.publish([]byte("not protobuf"), wire.EncodeMeeting(rules.Meeting{User1: 1, User2: 1}))

	// There is a part for each kill, and one for the outage.
	jumbled := rulestest.Jumbled(meetings[500:], 1)
	for i, part := range slices.Collect(slices.Chunk(jumbled, len(jumbled)/(kills+1)+1)) {
		if i == kills/2 {
			c.restartStoreDuring(part)
		} else {
			c.killOneDuring(part)
		}
	}
	if c.killed != kills {
		t.Fatalf("killed %d processors, want %d", c.killed, kills)
	}
	c.processors[0].kill() // for good, so the others must take over its partitions
	run(t, binary(t), append(load, lastFile)...)
	eventually(t, "every offset is committed", c.caughtUp)

	eventually(t, "both servers have found the store again", func() bool {
		return healthy(t, backEnds[0]) && healthy(t, backEnds[1])
	})
	if diff := cmp.Diff(want, askAll(t, balancer)); diff != "" {
		t.Errorf("answers (-embedded +servers):\n%s", diff)
	}
	c.checkTotals(db)
	c.checkDeadLetters(rules.Unparsable, rules.SameUser)

	for i, server := range c.servers {
		if server.metric(`friends_ask_duration_seconds_count{code="OK"}`) < chainUsers/2 {
			t.Errorf("nginx sent %s few of one client's calls", backEnds[i])
		}
	}
	c.servers[0].kill()
	if diff := cmp.Diff(want, askAll(t, balancer)); diff != "" {
		t.Errorf("answers with one server dead (-embedded +servers):\n%s", diff)
	}

	for _, d := range []*daemon{c.processors[1], c.processors[2], c.servers[1], embedded} {
		d.stop()
	}
}

// A chain is everything from the topic to the balancer.
type chain struct {
	site
	t          *testing.T
	control    string // the script that stops and starts Cassandra
	kafka      *kgo.Client
	random     *rand.Rand
	processors [3]*daemon
	servers    []*daemon
	killed     int
}

func newChain(t *testing.T) *chain {
	c := &chain{site: newSite(t), t: t, random: rand.New(rand.NewPCG(1, 1))}
	c.control = setting(t, "FRIENDS_TEST_SERVERS")
	var err error
	c.kafka, err = kgo.NewClient(
		kgo.SeedBrokers(c.topic.Brokers...), kgo.DefaultProduceTopic(c.name), kgo.UnknownTopicRetries(-1))
	must(t, err)
	t.Cleanup(c.kafka.Close)
	return c
}

func (c *chain) startAll() {
	for i := range c.processors {
		c.restart(i)
		c.processors[i].await("msg=processing") // The first creates the schema.
	}
	for _, address := range backEnds {
		c.servers = append(c.servers, c.startServer(c.t, address))
	}

	shipped, err := os.ReadFile("../deploy/nginx.conf")
	must(c.t, err)
	folder := c.t.TempDir()
	conf := filepath.Join(folder, "nginx.conf")
	must(c.t, os.WriteFile(conf, bytes.ReplaceAll(shipped, []byte(":707"), []byte(":2107")), 0o600))
	nginx := startParent(c.t, "nginx", "-p", folder, "-e", "stderr", "-c", conf) // as the manual has it
	eventually(c.t, "nginx answers", func() bool {
		nginx.mustRun()
		return healthy(c.t, balancer)
	})
}

// restart uses small batches, so that a processor has more to do when its first is done.
func (c *chain) restart(i int) {
	c.processors[i] = c.startProcessor(c.t, "--instance", fmt.Sprint("processor-", i), "--batch", "40")
}

// publish uses random keys, so that every processor writes to every pair.
func (c *chain) publish(values ...[]byte) {
	var records []*kgo.Record
	for _, value := range values {
		records = append(records, kgo.KeySliceRecord(strconv.AppendInt(nil, c.random.Int64(), 10), value))
	}
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	must(c.t, c.kafka.ProduceSync(ctx, records...).FirstErr())
}

// feed publishes meetings, and waits until a counter rises in any of some processors. If others have
// got to all the meetings first, it sends them again.
func (c *chain) feed(meetings []rules.Meeting, counter string, processors ...*daemon) {
	count := func() (sum float64) {
		for _, p := range processors {
			sum += p.metric(counter)
		}
		return sum
	}
	var values [][]byte
	for _, m := range meetings {
		values = append(values, wire.EncodeMeeting(m))
	}
	before := count()
	c.publish(values...)
	eventually(c.t, counter+" rises", func() bool {
		idle := c.caughtUp()
		if count() > before {
			return true
		}
		if idle {
			c.publish(values...)
		}
		return false
	})
}

func (c *chain) killOneDuring(meetings []rules.Meeting) {
	victim := c.killed % len(c.processors)
	c.feed(meetings, "friends_meetings_stored_total", c.processors[victim])
	c.processors[victim].kill()
	c.killed++
	c.restart(victim)
}

func (c *chain) restartStoreDuring(meetings []rules.Meeting) {
	// One must have connected, to fail a batch. The others may meet the outage while they start.
	c.processors[c.killed%len(c.processors)].await("msg=processing")
	run(c.t, c.control, "stop-cassandra")
	defer run(c.t, c.control, "start-cassandra") // Other tests need it, even if this one fails.

	// The first to fail may be the only one: it holds up any rebalance that the others are waiting for.
	c.feed(meetings, "friends_batch_failures_total", c.processors[:]...)
	output, err := exec.Command(binary(c.t), "ask", "--server", balancer, "--timeout", "3m", "1").CombinedOutput()
	if err == nil || !bytes.Contains(output, []byte(`Unavailable: "a store is down"`)) {
		c.t.Errorf("with the store down, ask gave %v: %s", err, output)
	}
	eventually(c.t, "the servers report the outage", func() bool {
		return !healthy(c.t, backEnds[0]) && !healthy(c.t, backEnds[1])
	})
}

// caughtUp reports whether the group has committed everything on the topic.
func (c *chain) caughtUp() bool {
	admin := kadm.NewClient(c.kafka)
	ends, endsErr := admin.ListEndOffsets(c.t.Context(), c.name)
	committed, committedErr := admin.FetchOffsets(c.t.Context(), c.name)
	done := errors.Join(endsErr, ends.Error(), committedErr) == nil // A new group has no coordinator at first.
	ends.Each(func(end kadm.ListedOffset) {
		offset, _ := committed.Lookup(end.Topic, end.Partition)
		done = done && max(offset.At, 0) == end.Offset
	})
	return done
}

// checkTotals compares the time of every pair, since a lost meeting need not change an answer.
func (c *chain) checkTotals(db string) {
	embedded, err := sqlite.Open(c.t.Context(), db)
	must(c.t, err)
	defer func() { must(c.t, embedded.Close()) }()
	cluster := c.createStore(c.t)
	for user := rules.UserID(1); user <= chainUsers; user++ {
		want, wantErr := embedded.AllTime(c.t.Context(), user)
		got, gotErr := cluster.AllTime(c.t.Context(), user)
		must(c.t, errors.Join(wantErr, gotErr))
		if diff := cmp.Diff(want, got); diff != "" {
			c.t.Errorf("totals of user %d (-embedded +servers):\n%s", user, diff)
		}
	}
}

func (c *chain) checkDeadLetters(want ...rules.Reason) {
	c.kafka.AddConsumeTopics(c.topic.DeadLetters())
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	for len(want) > 0 {
		fetches := c.kafka.PollFetches(ctx)
		if err := fetches.Err(); err != nil {
			c.t.Fatalf("no dead letter for %v: %v", want, err)
		}
		for _, r := range fetches.Records() {
			got := rules.Reason(r.Headers[0].Value)
			want = slices.DeleteFunc(want, func(reason rules.Reason) bool { return reason == got })
		}
	}
}

// askAll returns every user's answers, at moments whose weeks cover all the days.
func askAll(t *testing.T, server string) string {
	var answers strings.Builder
	for week := range 9 {
		at := end.AddDate(0, 0, -7*week).Format(time.RFC3339)
		args := []string{"ask", "--json", "--timeout", "2m", "--server", server, "--at", at}
		for user := range chainUsers {
			args = append(args, strconv.Itoa(user+1))
		}
		answers.WriteString(run(t, binary(t), args...))
	}
	return answers.String()
}

func healthy(t *testing.T, server string) bool {
	output, _ := exec.CommandContext(t.Context(), "grpcurl",
		"-plaintext", "-max-time", "60", server, "grpc.health.v1.Health/Check").Output()
	return bytes.Contains(output, []byte(`"SERVING"`))
}

// saveLines returns the path of a new file with some people or meetings.
func saveLines[T any](t testing.TB, write func(io.Writer, []T) error, values []T) string {
	var content bytes.Buffer
	must(t, write(&content, values))
	path := filepath.Join(t.TempDir(), "lines.jsonl")
	must(t, os.WriteFile(path, content.Bytes(), 0o600))
	return path
}

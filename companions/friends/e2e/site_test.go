package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	gocql "github.com/apache/cassandra-gocql-driver/v2"
	goredis "github.com/redis/go-redis/v9"

	"friends/internal/auth"
	"friends/internal/generate"
	"friends/internal/kafka"
	"friends/internal/rules"
	"friends/internal/store/cql"
	"friends/internal/store/redis"
)

// A site is one test's share of the servers: a new topic, group and keyspace, all of one name, and
// Redis's database 9, emptied.
type site struct {
	name       string
	topic      kafka.Topic
	keyspace   cql.Address
	store, url string // the values of --store and --redis
	people     *redis.Store
}

func newSite(t testing.TB) site {
	s := site{name: fmt.Sprintf("test_%d", time.Now().UnixNano())}
	s.topic = kafka.Topic{Cluster: kafka.Cluster{Brokers: []string{setting(t, "FRIENDS_TEST_KAFKA")}}, Name: s.name}
	s.store = cql.Scheme + setting(t, "FRIENDS_TEST_CQL") + "/" + s.name
	s.url = "redis://" + setting(t, "FRIENDS_TEST_REDIS") + "/9"

	var err error
	s.keyspace, err = cql.ParseAddress(s.store)
	must(t, err)
	s.people, err = redis.Open(s.url, auth.Credentials{})
	must(t, err)
	t.Cleanup(func() { must(t, s.people.Close()) })
	must(t, s.redisClient(t).FlushDB(t.Context()).Err())
	return s
}

func (s site) redisClient(t testing.TB) *goredis.Client {
	options, err := goredis.ParseURL(s.url)
	must(t, err)
	options.ReadTimeout = patience
	client := goredis.NewClient(options)
	t.Cleanup(func() { must(t, client.Close()) })
	return client
}

// session connects to the site's keyspace, which must exist.
func (s site) session(t testing.TB) *gocql.Session { return s.sessionIn(t, s.name) }

func (s site) sessionIn(t testing.TB, keyspace string) *gocql.Session {
	cluster := gocql.NewCluster(s.keyspace.Hosts...)
	cluster.Keyspace = keyspace
	cluster.ProtoVersion = 4
	cluster.Timeout = patience
	cluster.WriteCoalesceWaitTime = 0 // It would slow a client that sends one statement at a time.
	session, err := cluster.CreateSession()
	must(t, err)
	t.Cleanup(session.Close)
	return session
}

func (s site) createStore(t testing.TB) *cql.Store {
	meetings, err := cql.Create(t.Context(), s.keyspace)
	must(t, err)
	t.Cleanup(func() { must(t, meetings.Close()) })
	return meetings
}

// streamFlags say where to publish.
func (s site) streamFlags() []string {
	return []string{"--kafka", s.topic.Brokers[0], "--topic", s.name, "--redis", s.url}
}

func (s site) startProcessor(t testing.TB, more ...string) *daemon {
	process := []string{"process", "--group", s.name, "--store", s.store, "--metrics", "127.0.0.1:0"}
	return start(t, binary(t), slices.Concat(process, s.streamFlags(), more)...)
}

func (s site) startServer(t testing.TB, address string) *daemon {
	d := start(t, binary(t), "serve", "--store", s.store, "--redis", s.url,
		"--listen", address, "--metrics", "127.0.0.1:0", "--timeout", "1m")
	d.await("msg=serving address")
	return d
}

// end is when the invented days end: just after the clocks went back in Paris and in Los Angeles.
var end = time.Date(2025, 11, 3, 0, 0, 0, 0, time.UTC)

func invent(t testing.TB, c generate.Config) ([]rules.Person, []rules.Meeting) {
	c.Seed, c.End = 1, end
	world, err := generate.New(c)
	must(t, err)
	return world.People, slices.Concat(slices.Collect(world.Batches(10_000))...)
}

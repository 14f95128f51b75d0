package broker

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"paygraph/internal/test/fixture"
)

// Compact removes the record at offset 1 of partition 0, and others that were [Topic.Put] there: they share a key.
// It adds some records with a value, because a broker compacts only the segments that it has closed.
func (topic *Topic) Compact(value string) {
	t := topic.t
	_, err := topic.Admin.AlterTopicConfigs(t.Context(), []kadm.AlterConfig{
		{Name: "cleanup.policy", Value: new("compact")},
		{Name: "min.cleanable.dirty.ratio", Value: new("0")},
		{Name: "segment.ms", Value: new("1")},
	}, topic.Name)
	fixture.Must(t, err)
	fixture.Eventually(t, func() string {
		topic.Put(0, []byte(value))
		if topic.fake != nil {
			topic.fake.Compact()
		}
		start := map[string]map[int32]kgo.Offset{topic.Name: {0: kgo.NewOffset().At(1)}}
		reader := topic.Client(kgo.ConsumePartitions(start))
		defer reader.Close()
		ctx, cancel := context.WithTimeout(t.Context(), fixture.Patience)
		defer cancel()
		if records := reader.PollRecords(ctx, 1).Records(); len(records) == 0 || records[0].Offset == 1 {
			return "the topic was not compacted"
		}
		return ""
	})
}

// A Fragile is a topic of one partition, on a broker of its own whose power can be cut.
type Fragile struct {
	*Topic
	server server
	synced string // a copy of the topic's files
}

// A server is a broker that keeps its topics in files when it is stopped.
type server interface {
	start(topic string)
	stop()
	filesOf(topic string) string
}

// NewFragile starts a real broker with a script if the tests have a real one, and else a fake.
func NewFragile(t testing.TB, script string) *Fragile {
	port, isReal := freePorts(t), os.Getenv("PAYGRAPH_TEST_KAFKA") != ""
	f := &Fragile{server: &fakeServer{t: t, dir: t.TempDir(), port: port}, synced: t.TempDir()}
	if isReal {
		f.server = &realServer{t, script, t.TempDir(), port}
	}
	t.Cleanup(f.server.stop)
	f.server.start("")
	f.Topic = On(t, fmt.Sprint("127.0.0.1:", port), 1)
	f.real = isReal
	return f
}

// Sync makes the records so far outlast a power cut. It may be called once.
func (f *Fragile) Sync() {
	f.restartAfter(func(files string) { fixture.Must(f.t, os.CopyFS(f.synced, os.DirFS(files))) })
}

// CutPower drops the records that were written since Sync.
func (f *Fragile) CutPower() {
	f.restartAfter(func(files string) {
		fixture.Must(f.t, os.RemoveAll(files))
		fixture.Must(f.t, os.CopyFS(files, os.DirFS(f.synced)))
	})
}

func (f *Fragile) restartAfter(change func(files string)) {
	f.server.stop()
	change(f.server.filesOf(f.Name))
	f.server.start(f.Name)
	f.client = f.Client() // the old one's sequence numbers may be lost
	f.Await(1)
}

// freePorts returns the first of two free ports in a row.
func freePorts(t testing.TB) int {
	for {
		first, err := net.Listen("tcp", "127.0.0.1:0")
		fixture.Must(t, err)
		port := first.Addr().(*net.TCPAddr).Port
		second, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port+1))
		fixture.Must(t, first.Close())
		if err == nil {
			fixture.Must(t, second.Close())
			return port
		}
	}
}

type realServer struct {
	t           testing.TB
	script, dir string
	port        int
}

func (s *realServer) start(string)                { s.run("start", strconv.Itoa(s.port), s.dir) }
func (s *realServer) stop()                       { s.run("stop", s.dir) }
func (s *realServer) filesOf(topic string) string { return filepath.Join(s.dir, "data", topic+"-0") }

func (s *realServer) run(args ...string) {
	if out, err := exec.Command(s.script, args...).CombinedOutput(); err != nil {
		s.t.Fatalf("%s: %v: %s", s.script, err, out)
	}
}

type fakeServer struct {
	t       testing.TB
	dir     string
	port    int
	cluster *kfake.Cluster
	starts  int
}

func (s *fakeServer) start(topic string) {
	s.cluster = Fake(s.t, kfake.DataDir(s.dir), kfake.Ports(s.port))
	for range s.starts { // a real broker has a later epoch after each start
		fixture.Must(s.t, s.cluster.MoveTopicPartition(topic, 0, 0))
	}
	s.starts++
}

func (s *fakeServer) stop()                 { s.cluster.Close() }
func (s *fakeServer) filesOf(string) string { return s.dir }

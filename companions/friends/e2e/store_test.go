package e2e

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"friends/internal/store"
	"friends/internal/store/cql"
	"friends/internal/store/storetest"
)

func TestConformance(t *testing.T) {
	s := newSite(t)
	storetest.Run(t, s.people, s.createStore(t))
}

func TestSchemaVersions(t *testing.T) {
	s := newSite(t)
	if _, err := cql.Open(t.Context(), s.keyspace); err == nil {
		t.Fatal("a reader opened a keyspace that does not exist")
	}
	s.createStore(t)
	session := s.session(t)

	// This is what a crash leaves, if it comes between making the tables and recording the version.
	must(t, session.Query(`DELETE FROM migrations WHERE version IN (1, 2)`).Exec())
	if _, err := cql.Open(t.Context(), s.keyspace); err == nil {
		t.Fatal("a reader opened a keyspace that is half made")
	}
	s.createStore(t)
	reader, err := cql.Open(t.Context(), s.keyspace)
	must(t, err)
	must(t, reader.Close())

	must(t, session.Query(`INSERT INTO migrations (version) VALUES (99)`).Exec())
	if _, err := cql.Create(t.Context(), s.keyspace); !errors.Is(err, store.ErrNewerSchema) {
		t.Errorf("got %v, want a refusal of the newer schema", err)
	}
}

func TestReplicasThatCannotBeHadAreReported(t *testing.T) {
	s := newSite(t)
	s.createStore(t)
	logWith := func(option string) string {
		processor := s.startProcessor(t, "--store", s.store+option)
		processor.await("msg=processing")
		processor.kill()
		return processor.log()
	}
	if log := logWith("") + logWith("?replicas=1"); strings.Contains(log, "replicas") {
		t.Errorf("it warned for nothing:\n%s", log)
	}
	log := logWith("?replicas=3")
	contains(t, log, "replicas=3 has no effect, since the keyspace exists and has 1", "nodetool repair")

	must(t, s.session(t).Query(regexp.MustCompile(`ALTER KEYSPACE .*}`).FindString(log)).Exec())
	// One node is no quorum of three, so only this table can still be read.
	var replication map[string]string
	const query = `SELECT replication FROM system_schema.keyspaces WHERE keyspace_name = ?`
	must(t, s.session(t).Query(query, s.name).Scan(&replication))
	if replication["datacenter1"] != "3" {
		t.Errorf("after the advised statement, the keyspace has %v", replication)
	}
}

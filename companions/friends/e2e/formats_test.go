package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"friends/internal/rules"
)

func TestAKeyspaceOfFormat1Opens(t *testing.T) {
	s := newSite(t)
	s.restoreFormat1(t)
	server := s.startServer(t, "127.0.0.1:0") // before any processor has touched the schema
	checkSampleAnswers(t, server.address())

	// The sample has a meeting of these two that ends at this midnight.
	const midnight = 1502755200
	oneMoreHour := rules.Meeting{User1: 1, User2: 3, Span: rules.Span{Start: midnight - 60, End: midnight + rules.Hour}}
	must(t, s.createStore(t).AddMeetings(t.Context(), []rules.Meeting{oneMoreHour}))
	contains(t, askSample(t, server.address()), `"mutual_love_all_time":{"id":3,"hours":345,`)
}

// restoreFormat1 fills the keyspace and Redis with what a release stored for the sample.
func (s site) restoreFormat1(t *testing.T) {
	const create = `CREATE KEYSPACE %s WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': 1}`
	must(t, s.sessionIn(t, "").Query(fmt.Sprintf(create, s.name)).Exec())
	script, err := os.ReadFile("../testdata/format-1/keyspace.cql")
	must(t, err)
	session := s.session(t)
	for statement := range strings.SplitSeq(strings.TrimSuffix(string(script), ";\n"), ";\n") {
		must(t, session.Query(statement).Exec())
	}

	saved, err := os.ReadFile("../testdata/format-1/redis.json")
	must(t, err)
	var values map[string][]byte
	must(t, json.Unmarshal(saved, &values))
	client := s.redisClient(t)
	for key, value := range values {
		must(t, client.Set(t.Context(), key, value, 0).Err())
	}
}

package cql_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"friends/internal/store/cql"
)

// Whatever runs CQL is tested in e2e, on a real Cassandra.

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]cql.Address{
		"cql://db/friends":                   {Hosts: []string{"db"}, Keyspace: "friends"},
		"cql://a:1,[::1]:2,c/k_2?replicas=3": {Hosts: []string{"a:1", "[::1]:2", "c"}, Keyspace: "k_2", Replicas: 3},
	} {
		got, err := cql.ParseAddress(text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", text, err, diff)
		}
	}
	for text, want := range map[string]string{
		"cql://db":              "want cql://",
		"cql://a,/k":            "want cql://",
		`cql://db/k";DROP`:      "keyspace",
		"cql://db/k?replicas=0": "from 1 up",
		"cql://db/k?replica=3":  "unknown option",
	} {
		if _, err := cql.ParseAddress(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

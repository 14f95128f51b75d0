package cql

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// CheckReplicas returns an error if the address asks for a number of replicas that the keyspace does not
// have. It changes nothing, since new replicas are empty until a repair, which only an operator can run.
func (s *Store) CheckReplicas(ctx context.Context) error {
	keyspace := s.address.Keyspace
	wanted := s.address.Replicas
	if wanted == 0 {
		return nil
	}
	// It has the class, and a number for each data centre or for the whole cluster.
	var replication map[string]string
	err := s.session.Query(`SELECT replication FROM system_schema.keyspaces WHERE keyspace_name = ?`, keyspace).
		ScanContext(ctx, &replication)
	if err != nil {
		return fmt.Errorf("read the number of replicas: %w", err)
	}

	// The advice names each data centre, since replication_factor does not change one that has a number.
	advised := []string{fmt.Sprintf("'class': '%s'", replication["class"])}
	delete(replication, "class")
	var actual string
	for _, centre := range slices.Sorted(maps.Keys(replication)) {
		advised = append(advised, fmt.Sprintf("'%s': %d", centre, wanted))
		if replication[centre] != strconv.Itoa(wanted) {
			actual = replication[centre]
		}
	}
	if actual == "" {
		return nil
	}
	return fmt.Errorf("replicas=%d has no effect, since the keyspace exists and has %s. To change that, "+
		"stop the processors and servers, run ALTER KEYSPACE %s WITH replication = {%s}, "+
		"and then nodetool repair --full %[3]s on each node",
		wanted, actual, keyspace, strings.Join(advised, ", "))
}

package cql

import (
	"context"
	"errors"
	"fmt"

	gocql "github.com/apache/cassandra-gocql-driver/v2"

	"friends/internal/store"
)

// migrations[n] takes the schema from version n to n+1, and %q is the keyspace. Each must be safe
// to run twice, because a crash may come before its version is recorded. Add to the list; never
// edit an entry.
var migrations = [][]string{{
	`CREATE TABLE IF NOT EXISTS %q.visits (
		user bigint, bucket bigint, ends bigint, starts bigint, friend bigint, lat double, lng double,
		PRIMARY KEY ((user, bucket), ends, starts, friend, lat, lng))`,
	`CREATE TABLE IF NOT EXISTS %q.totals (
		user bigint, level int, parent bigint, period bigint, seconds frozen<map<bigint, bigint>>,
		PRIMARY KEY ((user, level, parent), period))`,
}, {
	// The list is always 0. In one partition, one read can look for many users.
	`CREATE TABLE IF NOT EXISTS %q.erased (list int, user bigint, PRIMARY KEY (list, user))`,
}}

// createSchema creates the keyspace if need be, and brings its schema up to date.
func createSchema(ctx context.Context, session *gocql.Session, a Address) error {
	version, err := schemaVersion(ctx, session, a.Keyspace)
	if err != nil {
		return err
	}
	var statements []string
	if version == 0 {
		statements = []string{
			fmt.Sprintf(`CREATE KEYSPACE IF NOT EXISTS %q
				WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': %d}`,
				a.Keyspace, max(a.Replicas, 1)),
			fmt.Sprintf(`CREATE TABLE IF NOT EXISTS %q.migrations (version int PRIMARY KEY)`, a.Keyspace),
		}
	}
	for ; version < len(migrations); version++ {
		for _, statement := range migrations[version] {
			statements = append(statements, fmt.Sprintf(statement, a.Keyspace))
		}
		record := fmt.Sprintf(`INSERT INTO %q.migrations (version) VALUES (%d)`, a.Keyspace, version+1)
		statements = append(statements, record)
	}
	for _, statement := range statements {
		// After a change of schema, the driver waits until the nodes agree on it.
		if err := session.Query(statement).ExecContext(ctx); err != nil {
			return err
		}
	}
	return nil
}

// upgradeSchema brings a schema that exists up to date.
func upgradeSchema(ctx context.Context, session *gocql.Session, a Address) error {
	if err := requireSchema(ctx, session, a); err != nil {
		return err
	}
	return createSchema(ctx, session, a)
}

// requireSchema fails if there is no schema. It accepts an older one, since version 1 has all that an answer reads.
func requireSchema(ctx context.Context, session *gocql.Session, a Address) error {
	version, err := schemaVersion(ctx, session, a.Keyspace)
	if err != nil {
		return err
	}
	if version == 0 {
		return errors.New(`its schema is missing: "friends process" creates it`)
	}
	return nil
}

// schemaVersion returns 0 if there is no schema, and store.ErrNewerSchema if it is beyond this program.
func schemaVersion(ctx context.Context, session *gocql.Session, keyspace string) (int, error) {
	var tables int
	err := session.Query(
		`SELECT count(*) FROM system_schema.tables WHERE keyspace_name = ? AND table_name = 'migrations'`,
		keyspace).ScanContext(ctx, &tables)
	if err != nil || tables == 0 {
		return 0, err
	}
	var version int
	err = session.Query(fmt.Sprintf(`SELECT max(version) FROM %q.migrations`, keyspace)).ScanContext(ctx, &version)
	if err != nil {
		return 0, err
	}
	if version > len(migrations) {
		return 0, store.ErrNewerSchema
	}
	return version, nil
}

// Package cql keeps meetings in Cassandra or ScyllaDB, using only the CQL that both have.
//
// There are no transactions, counters or locks. A visit is a key with no value, so a replay writes
// the same row again, and totals.go explains how the totals come right whoever writes them.
package cql

import (
	"context"
	"fmt"
	"time"

	gocql "github.com/apache/cassandra-gocql-driver/v2"
)

// A Store is a store.Meetings.
type Store struct {
	session *gocql.Session
	address Address
}

// Create opens a store for writing. It creates the keyspace, or brings its schema up to date, if need be.
func Create(ctx context.Context, a Address) (*Store, error) {
	return open(ctx, a, createSchema)
}

// Upgrade is like Create, but fails if there is no store yet.
func Upgrade(ctx context.Context, a Address) (*Store, error) {
	return open(ctx, a, upgradeSchema)
}

// Open opens a store for reading, and changes nothing.
func Open(ctx context.Context, a Address) (*Store, error) {
	return open(ctx, a, requireSchema)
}

// A preparation sees to the schema.
type preparation func(context.Context, *gocql.Session, Address) error

// open runs prepare on a session of its own, since the keyspace may not exist yet.
func open(ctx context.Context, a Address, prepare preparation) (*Store, error) {
	setup, err := connect(a, "")
	if err != nil {
		return nil, err
	}
	defer setup.Close()
	if err := prepare(ctx, setup, a); err != nil {
		return nil, fmt.Errorf("keyspace %s: %w", a.Keyspace, err)
	}
	session, err := connect(a, a.Keyspace)
	if err != nil {
		return nil, err
	}
	return &Store{session, a}, nil
}

func connect(a Address, keyspace string) (*gocql.Session, error) {
	cluster := gocql.NewCluster(a.Hosts...)
	cluster.Keyspace = keyspace
	cluster.ProtoVersion = 4           // the newest that ScyllaDB speaks
	cluster.Consistency = gocql.Quorum // The totals rely on a read seeing every finished write.
	cluster.Timeout = 30 * time.Second
	cluster.ReconnectInterval = time.Second
	cluster.DefaultIdempotence = true
	cluster.RetryPolicy = &gocql.SimpleRetryPolicy{NumRetries: 2}
	cluster.PoolConfig.HostSelectionPolicy = gocql.TokenAwareHostPolicy(gocql.RoundRobinHostPolicy())
	if a.Credentials.TLS != nil {
		cluster.SslOpts = &gocql.SslOptions{Config: a.Credentials.TLS, EnableHostVerification: true}
	}
	if a.Credentials.User != "" {
		cluster.Authenticator = gocql.PasswordAuthenticator{
			Username: a.Credentials.User,
			Password: a.Credentials.Password,
		}
	}
	session, err := cluster.CreateSession()
	if err != nil {
		return nil, fmt.Errorf("reach the CQL store: %w", err)
	}
	return session, nil
}

// Close closes the connections.
func (s *Store) Close() error {
	s.session.Close()
	return nil
}

// Ping implements store.Meetings.
func (s *Store) Ping(ctx context.Context) error {
	_, err := s.AllTime(ctx, 0)
	return err
}

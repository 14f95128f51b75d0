// Package redis keeps people in Redis: a friends.v1.Person, in protobuf, under the key "person:ID".
package redis

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"friends/internal/auth"
	"friends/internal/rules"
	"friends/internal/store"
	"friends/internal/wire"
)

const (
	personPrefix = "person:"
	// keysPerCommand keeps one command from holding up the server's other clients.
	keysPerCommand = 1000
)

// The client would print each failure that it also returns.
func init() { logging.Disable() }

// A Store is a store.People.
type Store struct {
	client *redis.Client
}

// Open returns a store for a URL such as redis://HOST:PORT/DB. It connects when it is first used.
func Open(address string, credentials auth.Credentials) (*Store, error) {
	options, err := redis.ParseURL(address)
	if err != nil {
		return nil, errors.New("want redis://HOST[:PORT][/DB]") // The cause may quote a secret.
	}
	options.Username = credentials.User
	options.Password = credentials.Password
	if credentials.TLS != nil {
		options.TLSConfig = credentials.TLS
	}
	options.ContextTimeoutEnabled = true
	return &Store{redis.NewClient(options)}, nil
}

// Close closes the connections.
func (s *Store) Close() error { return s.client.Close() }

// Ping implements store.People.
func (s *Store) Ping(ctx context.Context) error {
	if err := s.client.Ping(ctx).Err(); err != nil {
		return fmt.Errorf("reach Redis: %w", err)
	}
	return nil
}

// PutPeople implements store.People.
func (s *Store) PutPeople(ctx context.Context, people []rules.Person) error {
	named := store.Named(people)
	put := func(tx *redis.Tx) error {
		erased, err := erasedAmong(ctx, tx, named)
		if err != nil {
			return err
		}
		_, err = tx.TxPipelined(ctx, func(pipe redis.Pipeliner) error {
			for _, p := range store.PeopleWithout(people, erased) {
				pipe.Set(ctx, key(p.ID), wire.EncodePerson(p), 0)
			}
			return nil
		})
		return err
	}
	if err := s.transact(ctx, put, erasedKey); err != nil {
		return fmt.Errorf("write people to Redis: %w", err)
	}
	return nil
}

// transact runs a transaction again and again, until no one else has changed some keys meanwhile.
func (s *Store) transact(ctx context.Context, run func(*redis.Tx) error, keys ...string) error {
	for {
		if err := s.client.Watch(ctx, run, keys...); !errors.Is(err, redis.TxFailedErr) {
			return err
		}
	}
}

// People implements store.People.
func (s *Store) People(ctx context.Context, ids []rules.UserID) (rules.People, error) {
	people := make(rules.People, len(ids))
	for chunk := range slices.Chunk(ids, keysPerCommand) {
		records, err := s.records(ctx, chunk)
		if err != nil {
			return nil, err
		}
		for id, record := range records {
			person, err := wire.DecodePerson(id, record)
			if err != nil {
				return nil, err
			}
			people[id] = person
		}
	}
	return people, nil
}

// records reads the known ones of some persons, in one command.
func (s *Store) records(ctx context.Context, ids []rules.UserID) (map[rules.UserID][]byte, error) {
	values, err := s.client.MGet(ctx, keys(ids)...).Result()
	if err != nil {
		return nil, fmt.Errorf("read people from Redis: %w", err)
	}
	records := make(map[rules.UserID][]byte, len(ids))
	for i, id := range ids {
		if record, known := values[i].(string); known {
			records[id] = []byte(record)
		}
	}
	return records, nil
}

// IDs implements store.People.
func (s *Store) IDs(ctx context.Context) iter.Seq2[[]rules.UserID, error] {
	return func(yield func([]rules.UserID, error) bool) {
		var cursor uint64
		for {
			found, next, err := s.client.Scan(ctx, cursor, personPrefix+"*", keysPerCommand).Result()
			if err != nil {
				yield(nil, fmt.Errorf("list the people in Redis: %w", err))
				return
			}
			if ids := idsOf(found); len(ids) > 0 && !yield(ids, nil) {
				return
			}
			if next == 0 {
				return
			}
			cursor = next
		}
	}
}

func key(id rules.UserID) string {
	return personPrefix + strconv.FormatInt(int64(id), 10)
}

func keys(ids []rules.UserID) []string {
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = key(id)
	}
	return keys
}

// idsOf reverses keys. It passes over a key such as "person:count", which is another program's.
func idsOf(keys []string) []rules.UserID {
	var ids []rules.UserID
	for _, key := range keys {
		if id, err := strconv.ParseInt(strings.TrimPrefix(key, personPrefix), 10, 64); err == nil {
			ids = append(ids, rules.UserID(id))
		}
	}
	return ids
}

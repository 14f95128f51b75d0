package redis

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/redis/go-redis/v9"

	"friends/internal/rules"
	"friends/internal/store"
	"friends/internal/wire"
)

// erasedKey holds the set of the ids of erased users.
const erasedKey = "people:erased"

// Erase implements store.Eraser. It reads every person, since anyone may list one of the users.
func (s *Store) Erase(ctx context.Context, users []rules.UserID) error {
	_, err := s.client.TxPipelined(ctx, func(pipe redis.Pipeliner) error {
		for _, user := range users {
			pipe.SAdd(ctx, erasedKey, int64(user))
			pipe.Del(ctx, key(user))
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("erase people from Redis: %w", err)
	}

	for ids, err := range s.IDs(ctx) {
		if err != nil {
			return err
		}
		records, err := s.records(ctx, ids)
		if err != nil {
			return err
		}
		for id, record := range records {
			if _, changed := wire.Unlist(record, users); !changed {
				continue
			}
			if err := s.unlist(ctx, id, users); err != nil {
				return fmt.Errorf("erase friends of person %d from Redis: %w", id, err)
			}
		}
	}
	return nil
}

// unlist takes some users off a person's list, and undoes no change that is made to it meanwhile.
func (s *Store) unlist(ctx context.Context, person rules.UserID, users []rules.UserID) error {
	return s.transact(ctx, func(tx *redis.Tx) error {
		record, err := tx.Get(ctx, key(person)).Bytes()
		if errors.Is(err, redis.Nil) {
			return nil
		}
		if err != nil {
			return err
		}
		record, _ = wire.Unlist(record, users)
		_, err = tx.TxPipelined(ctx, func(pipe redis.Pipeliner) error {
			return pipe.Set(ctx, key(person), record, redis.KeepTTL).Err()
		})
		return err
	}, key(person))
}

// Erased implements store.Eraser.
func (s *Store) Erased(ctx context.Context, users []rules.UserID) (store.Users, error) {
	return erasedAmong(ctx, s.client, users)
}

func erasedAmong(ctx context.Context, client redis.Cmdable, users []rules.UserID) (store.Users, error) {
	erased := make(store.Users)
	for chunk := range slices.Chunk(users, keysPerCommand) {
		members := make([]any, len(chunk))
		for i, user := range chunk {
			members[i] = int64(user)
		}
		found, err := client.SMIsMember(ctx, erasedKey, members...).Result()
		if err != nil {
			return nil, fmt.Errorf("read the erased users from Redis: %w", err)
		}
		for i, user := range chunk {
			if found[i] {
				erased[user] = true
			}
		}
	}
	return erased, nil
}

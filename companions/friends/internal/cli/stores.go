package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"friends/internal/retry"
	"friends/internal/store"
	"friends/internal/store/cql"
	"friends/internal/store/redis"
	"friends/internal/store/sqlite"
)

// storeFlags say where the people and the meetings are stored.
type storeFlags struct {
	store          string
	cqlCredentials credentialFlags
	redis          redisFlags
}

func (f *storeFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.store, "store", "",
		"the `STORE`: an SQLite file, or cql://HOST[:PORT][,HOST...]/KEYSPACE[?replicas=N]")
	cmd.MarkFlagsOneRequired("store")
	f.cqlCredentials.add(cmd, "cql")
	f.redis.add(cmd)
}

// An access is a way to open each kind of store.
type access struct {
	file  func(context.Context, string) (*sqlite.Store, error)
	cql   func(context.Context, cql.Address) (*cql.Store, error)
	waits bool // for a server that is down
}

// Only a writer creates a store. With a mistyped name, a reader would otherwise tell everyone that they
// met no one, and an eraser would report success.
var (
	writing = access{file: sqlite.Create, cql: cql.Create, waits: true}
	reading = access{file: sqlite.Open, cql: cql.Open, waits: true}
	erasing = access{file: sqlite.Open, cql: cql.Upgrade}
)

// stores are open, and must be closed.
type stores struct {
	people   store.People
	meetings store.Meetings
	closers
}

func (f storeFlags) open(ctx context.Context, how access, log *slog.Logger) (_ *stores, err error) {
	s := new(stores)
	defer func() {
		if err != nil {
			closeInto(&err, s)
		}
	}()
	if f.redis.url != "" {
		people, err := f.redis.open()
		if err != nil {
			return nil, err
		}
		s.people = people
		s.closers = append(s.closers, people)
	}

	if strings.HasPrefix(f.store, cql.Scheme) {
		meetings, err := f.openCQL(ctx, how, log)
		if err != nil {
			return nil, err
		}
		s.meetings = meetings
		s.closers = append(s.closers, meetings)
	} else {
		file, err := openFile(ctx, f.store, how)
		if err != nil {
			return nil, err
		}
		s.meetings = file
		s.closers = append(s.closers, file)
		if s.people == nil {
			s.people = file
		}
	}

	// A wrong password should show at the start, not with the first meeting or question.
	if err := s.people.Ping(ctx); err != nil {
		if !how.waits {
			return nil, err
		}
		log.Warn("cannot read the people yet", "error", err)
	}
	return s, nil
}

func (f storeFlags) openCQL(ctx context.Context, how access, log *slog.Logger) (*cql.Store, error) {
	credentials, err := f.cqlCredentials.readWithUser(f.store)
	if err != nil {
		return nil, err
	}
	address, err := cql.ParseAddress(f.store)
	if err != nil {
		return nil, usagef("--store: %w", err)
	}
	address.Credentials = credentials
	if f.redis.url == "" {
		return nil, usagef("a CQL store holds no people: add --redis")
	}
	if !how.waits {
		return how.cql(ctx, address)
	}

	meetings, err := retry.Value(ctx,
		func() (*cql.Store, error) { return how.cql(ctx, address) },
		func(err error) { log.Warn("waiting for the store", "error", err) })
	if err != nil {
		return nil, err
	}
	if err := meetings.CheckReplicas(ctx); err != nil {
		log.Warn("check the keyspace's replicas", "error", err)
	}
	return meetings, nil
}

func openFile(ctx context.Context, path string, how access) (*sqlite.Store, error) {
	if path == "" || strings.Contains(path, "://") {
		return nil, usagef("--store: want a file, or an address that begins with %s", cql.Scheme)
	}
	file, err := how.file(ctx, path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf(`%w ("friends load" makes a store, in a folder that exists)`, err)
	}
	return file, err
}

// redisFlags say which Redis has the people.
type redisFlags struct {
	url         string
	credentials credentialFlags
}

func (f *redisFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.url, "redis", "", "the `URL` of the Redis for the people, as redis://HOST[:PORT][/DB]")
	f.credentials.add(cmd, "redis")
}

func (f redisFlags) open() (*redis.Store, error) {
	credentials, err := f.credentials.read(f.url)
	if err != nil {
		return nil, err
	}
	people, err := redis.Open(f.url, credentials)
	if err != nil {
		return nil, usagef("--redis: %w", err)
	}
	return people, nil
}

// closers are closed together.
type closers []io.Closer

func (cs *closers) Close() (err error) {
	for _, c := range *cs {
		closeInto(&err, c)
	}
	return err
}

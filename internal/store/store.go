// Package store is everything that Pitboss keeps in PostgreSQL.
package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"github.com/pitboss-poker/pitboss/internal/crashpoint"
	"github.com/pitboss-poker/pitboss/internal/store/db"
	"github.com/pitboss-poker/pitboss/migrations"
)

// ErrNotFound means that there is no such row.
var ErrNotFound = pgx.ErrNoRows

// defaultConnections is more than pgx's four, which a few stalled payments could use up.
const defaultConnections = 16

// Store is a pool of connections to a migrated database.
type Store struct {
	pool  *pgxpool.Pool
	q     *db.Queries
	lanes lanes
	// clock is the last reading of [Store.FollowClock].
	clock atomic.Pointer[clockReading]
}

// Open connects to a PostgreSQL that takes writes, and refuses a database that lacks a migration.
func Open(ctx context.Context, url string) (*Store, error) { return open(ctx, url, keepWritable) }

// OpenToRead is [Open] for a caller that writes nothing, and so can use a replica.
func OpenToRead(ctx context.Context, url string) (*Store, error) {
	return open(ctx, url, func(*pgxpool.Config) {})
}

func open(ctx context.Context, url string, configure func(*pgxpool.Config)) (*Store, error) {
	pool, err := connect(ctx, url, configure)
	if err != nil {
		return nil, err
	}
	err = withMigrator(pool, func(migrator *goose.Provider) error {
		pending, err := migrator.HasPending(ctx)
		if pending {
			return errors.New("the database is not up to date: run `pitboss migrate`")
		}
		return err
	})
	if err != nil {
		pool.Close()
		return nil, err
	}
	return &Store{pool: pool, q: db.New(pool), lanes: newLanes()}, nil
}

// Migrate brings a database up to date, and returns the files that it applied.
func Migrate(ctx context.Context, url string) (applied []string, err error) {
	pool, err := connect(ctx, url, keepWritable)
	if err != nil {
		return nil, err
	}
	defer pool.Close()
	err = withMigrator(pool, func(migrator *goose.Provider) error {
		results, err := migrator.Up(ctx)
		for _, result := range results {
			applied = append(applied, result.Source.Path)
		}
		return err
	})
	return applied, err
}

func connect(ctx context.Context, url string, configure func(*pgxpool.Config)) (*pgxpool.Pool, error) {
	if url == "" { // pgx would connect to the machine's default database.
		return nil, errors.New("PITBOSS_DATABASE_URL is empty")
	}
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("database URL: %w", err)
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultConnections
	}
	// A process paused in mid-transaction must not keep a table's row locked against its successor.
	config.ConnConfig.RuntimeParams["idle_in_transaction_session_timeout"] = "5s"
	config.ConnConfig.Tracer = crashpoint.Commits()
	configure(config)
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("reach PostgreSQL: %w", err)
	}
	return pool, nil
}

func withMigrator(pool *pgxpool.Pool, do func(*goose.Provider) error) error {
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 600))
	if err != nil {
		return err
	}
	migrator, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(pool), migrations.Files, goose.WithSessionLocker(locker))
	if err != nil {
		return err
	}
	return errors.Join(do(migrator), migrator.Close())
}

// Annex returns the same store on a pool of its own, a quarter of the size. It is for one kind of work
// that callers can ask for at will, so that however much they ask, no other kind waits for a connection.
func (s *Store) Annex(ctx context.Context) (*Store, error) {
	config := s.pool.Config()
	config.MaxConns, config.MinConns = max(config.MaxConns/4, 1), 0
	pool, err := pgxpool.NewWithConfig(ctx, config)
	return &Store{pool: pool, q: db.New(pool), lanes: newLanes()}, err
}

// Close ends every connection.
func (s *Store) Close() { s.pool.Close() }

// ErrInDoubt marks the failure of a transaction's commit, which may have happened all the same.
var ErrInDoubt = errors.New("the commit failed")

func (s *Store) inTx(ctx context.Context, do func(*db.Queries) error) error {
	committing := false
	err := pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		err := do(db.New(tx))
		committing = err == nil
		return err
	})
	if err != nil && committing {
		return fmt.Errorf("%w: %w", ErrInDoubt, err)
	}
	return err
}

// inSnapshot runs reads that must agree with each other while the tables play on.
func (s *Store) inSnapshot(ctx context.Context, do func(*db.Queries) error) error {
	options := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	return pgx.BeginTxFunc(ctx, s.pool, options, func(tx pgx.Tx) error { return do(db.New(tx)) })
}

func violates(err error, constraint string) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.ConstraintName == constraint
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

func orNil(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

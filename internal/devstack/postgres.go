package devstack

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	postgresUser   = "postgres"
	maxConnections = 300 // parallel tests share one server

	codeInvalidPassword = "28P01"
)

// postgres is a PostgreSQL server run from the machine's own installation.
type postgres struct {
	binDir   string
	password string
	port     int
	log      *os.File
	report   Reporter

	home   *home
	server *child
}

func (p *postgres) url(database string) string {
	address := url.URL{
		Scheme:   "postgres",
		User:     url.UserPassword(postgresUser, p.password),
		Host:     localAddress(p.port),
		Path:     database,
		RawQuery: "sslmode=disable",
	}
	return address.String()
}

// ensureCluster runs initdb on first use. The cluster gets its name only when
// it is whole, so that a kill leaves nothing half made.
func (p *postgres) ensureCluster(ctx context.Context) error {
	const draft, passwordFile = "data.new", "password"
	if _, err := os.Stat(p.home.path("data")); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	p.report("Creating a PostgreSQL cluster in %s", p.home.dir.Name())
	if err := errors.Join(os.RemoveAll(p.home.path(draft)), os.RemoveAll(p.home.path(passwordFile))); err != nil {
		return err
	}
	if err := p.home.writeFile(passwordFile, p.password); err != nil {
		return err
	}
	defer os.Remove(p.home.path(passwordFile))

	initdb, err := p.home.start(p.log, filepath.Join(p.binDir, "initdb"),
		"--pgdata", p.home.childPath(draft), "--pwfile", p.home.childPath(passwordFile),
		"--username", postgresUser, "--auth", "scram-sha-256", "--encoding", "UTF8", "--locale", "C")
	if err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		initdb.stop()
		return ctx.Err()
	case <-initdb.exited:
	}
	if initdb.err != nil {
		return fmt.Errorf("initdb: %w; %s", initdb.err, lastLines(p.log))
	}
	return os.Rename(p.home.path(draft), p.home.path("data"))
}

// start runs the server and returns when it accepts connections.
func (p *postgres) start(ctx context.Context) error {
	server, err := p.home.start(p.log, filepath.Join(p.binDir, "postgres"),
		"-D", p.home.childPath("data"), "-h", loopback, "-p", strconv.Itoa(p.port),
		"-c", "unix_socket_directories=", "-c", "max_connections="+strconv.Itoa(maxConnections))
	if err != nil {
		return err
	}
	p.server = server
	conn, err := poll(ctx, startLimit, func() (*pgx.Conn, error) {
		select {
		case <-server.exited:
			return nil, backoff.Permanent(fmt.Errorf("the server exited; %s", lastLines(p.log)))
		default:
		}
		ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		conn, err := pgx.Connect(ctx, p.url("postgres"))
		if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == codeInvalidPassword {
			return nil, backoff.Permanent(fmt.Errorf("the password in secrets.json is not this cluster's: %w", refusal))
		}
		return conn, err
	})
	if err != nil {
		return err
	}
	return conn.Close(ctx)
}

// supervise starts the server again whenever it dies, until ctx ends or a
// start fails.
func (p *postgres) supervise(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-p.server.exited:
		}
		p.report("PostgreSQL stopped (%s); starting it again", p.server.cmd.ProcessState)
		// A new lock is granted only when the dead server's children are gone.
		p.home.dir.Close()
		reopened, err := openHome(ctx, p.home.dir.Name())
		if err == nil {
			p.home = reopened
			err = p.start(ctx)
		}
		if err != nil && ctx.Err() == nil {
			return fmt.Errorf("restart PostgreSQL: %w", err)
		}
	}
}

func (p *postgres) stop() {
	if p.server != nil {
		p.server.stop()
	}
	p.home.dir.Close()
}

// ensureDatabase creates a database unless it exists, and calls prepare either
// way. A new one is marked unfinished until it has been prepared; one found
// with that mark was cut short by a kill, and is made again.
func (p *postgres) ensureDatabase(ctx context.Context, name string, prepare func() error) error {
	const unfinished = "unfinished"
	conn, err := pgx.Connect(ctx, p.url("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	var finished bool
	err = conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_database
		WHERE datname = $1 AND shobj_description(oid, 'pg_database') IS DISTINCT FROM $2)`, name, unfinished).Scan(&finished)
	if err != nil {
		return err
	}
	if finished {
		return prepare()
	}

	p.report("Creating the database %s", name)
	draft := name + "_new" // so that the real name never appears without the mark
	for _, statement := range []string{
		"DROP DATABASE IF EXISTS " + name,
		"DROP DATABASE IF EXISTS " + draft,
		"CREATE DATABASE " + draft,
		"COMMENT ON DATABASE " + draft + " IS '" + unfinished + "'",
		"ALTER DATABASE " + draft + " RENAME TO " + name,
	} {
		if _, err := conn.Exec(ctx, statement); err != nil {
			return err
		}
	}
	if err := prepare(); err != nil {
		return err
	}
	_, err = conn.Exec(ctx, "COMMENT ON DATABASE "+name+" IS NULL")
	return err
}

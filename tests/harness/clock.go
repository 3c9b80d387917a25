package harness

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

// SteppedInfra is an [Infra] whose PostgreSQL has a clock that the test can set. Temporal keeps the
// machine's clock, since Go programs do not ask the C library for the time.
type SteppedInfra struct {
	*Infra
	offsetFile string
}

// NewSteppedInfra is [NewInfra] under libfaketime.
func NewSteppedInfra(t testing.TB) *SteppedInfra {
	t.Helper()
	libraries, _ := filepath.Glob("/usr/lib/*/faketime/libfaketime.so.1")
	require.NotEmpty(t, libraries, "stepping PostgreSQL's clock needs Debian's package libfaketime")

	// PostgreSQL may run as another user, who cannot enter t.TempDir.
	folder, err := os.MkdirTemp("", "pitboss-clock-")
	check(t, err)
	t.Cleanup(func() { check(t, os.RemoveAll(folder)) })
	check(t, os.Chmod(folder, 0o755))

	i := &SteppedInfra{Infra: &Infra{Dir: DataFolder(t)}, offsetFile: filepath.Join(folder, "offset")}
	i.writeOffset(t, 0)
	command := infraCommand(Binary(t, "pitboss-dev"), i.Dir)
	command.Settings = []string{
		"LD_PRELOAD=" + libraries[0],
		"FAKETIME_TIMESTAMP_FILE=" + i.offsetFile,
		"FAKETIME_NO_CACHE=1",
		"FAKETIME_DONT_FAKE_MONOTONIC=1",
		"NO_FAKE_STAT=1",
	}
	i.Process = command.Start(t)
	t.Cleanup(i.ResumePostgres)
	i.awaitReady()
	i.unlinkSharedMemory()
	return i
}

// Restart is [Infra.Restart]. The clock stays as it was set.
func (i *SteppedInfra) Restart() {
	i.t.Helper()
	i.Infra.Restart()
	i.unlinkSharedMemory()
}

// unlinkSharedMemory removes, when the test ends, what libfaketime leaves behind a process that is killed.
func (i *SteppedInfra) unlinkSharedMemory() {
	pid := i.PID()
	i.t.Cleanup(func() {
		check(i.t, os.RemoveAll(fmt.Sprint("/dev/shm/faketime_shm_", pid)))
		check(i.t, os.RemoveAll(fmt.Sprint("/dev/shm/sem.faketime_sem_", pid)))
	})
}

// SetPostgresClock steps PostgreSQL's clock to that far ahead of the machine's. Zero puts it right.
func (i *SteppedInfra) SetPostgresClock(ahead time.Duration) {
	i.t.Helper()
	i.writeOffset(i.t, ahead)
	conn, err := pgx.Connect(i.t.Context(), ReadEnvFile(i.Dir)["PITBOSS_DATABASE_URL"])
	check(i.t, err)
	defer conn.Close(i.t.Context())
	var now time.Time
	check(i.t, conn.QueryRow(i.t.Context(), "SELECT now()").Scan(&now))
	require.WithinDuration(i.t, time.Now().Add(ahead), now, Patience, "PostgreSQL's clock did not step")
}

// writeOffset renames the file into place, since PostgreSQL reads it at any moment.
func (i *SteppedInfra) writeOffset(t testing.TB, ahead time.Duration) {
	t.Helper()
	draft := i.offsetFile + ".new"
	check(t, os.WriteFile(draft, fmt.Appendf(nil, "%+d\n", int64(ahead.Seconds())), 0o644))
	check(t, os.Rename(draft, i.offsetFile))
}

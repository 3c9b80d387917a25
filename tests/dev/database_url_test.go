package dev_test

import (
	"testing"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

// A script that reads the env file too early has an empty URL, which pgx takes to mean the
// machine's default database.
func TestEmptyDatabaseURLIsRefused(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"migrate", "audit"} {
		result := harness.Command{
			Path: harness.Binary(t, "pitboss"), Args: []string{command, "--database-url", ""},
			Settings: []string{"PGHOST=" + t.TempDir()},
		}.Run(t)
		wantRefusal(t, result, "PITBOSS_DATABASE_URL is empty")
	}
}

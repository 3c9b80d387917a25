// Package migrations embeds the database schema. A released migration is never edited.
package migrations

import "embed"

// Files are the numbered goose migrations.
//
//go:embed *.sql
var Files embed.FS

//go:build crashpoints

package main

import (
	"os"

	"github.com/pitboss-poker/pitboss/internal/crashpoint"
)

func init() {
	if folder := os.Getenv(crashpoint.Setting); folder != "" {
		crashpoint.Enable(folder)
	}
}

package worker

import (
	"context"

	"github.com/pitboss-poker/pitboss/internal/bank"
)

// standingsOf stands in for a chain that cannot yet compare its tables.
func standingsOf(chain bank.Chain) bank.StandingReader {
	if reader, ok := chain.(bank.StandingReader); ok {
		return reader
	}
	return alwaysInStep{}
}

type alwaysInStep struct{}

func (alwaysInStep) Standings(_ context.Context, tableIDs []string) (bank.Standings, error) {
	standings := bank.Standings{Tables: map[string]bank.Standing{}}
	for _, id := range tableIDs {
		standings.Tables[id] = bank.InStep
	}
	return standings, nil
}

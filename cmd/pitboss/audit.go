package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/pitboss-poker/pitboss/internal/config"
	"github.com/pitboss-poker/pitboss/internal/outbox"
	"github.com/pitboss-poker/pitboss/internal/store"
)

type auditCommand struct {
	config.Database
	TemporalAddress   string `env:"PITBOSS_TEMPORAL_ADDRESS" default:"127.0.0.1:7233" help:"Temporal's frontend, through which a worker is asked for the pools on chains."`
	TemporalNamespace string `env:"PITBOSS_TEMPORAL_NAMESPACE" default:"default" help:"Temporal namespace."`
	config.TemporalSecurity
	config.Requests
	Full bool `help:"Read every transfer again, in place of the running totals."`
	JSON bool `help:"Print the result as JSON."`
}

func (c *auditCommand) Run(ctx context.Context) error {
	if err := c.Check(); err != nil {
		return err
	}
	db, err := store.OpenToRead(ctx, c.DatabaseURL)
	if err != nil {
		return err
	}
	defer db.Close()
	read := db.Audit
	if c.Full {
		read = db.FullAudit
	}
	audit, err := read(ctx)
	if err != nil {
		return err
	}
	// It dials only if a table holds tokens.
	settings := config.Process{TemporalAddress: c.TemporalAddress, TemporalNamespace: c.TemporalNamespace, TemporalSecurity: c.TemporalSecurity}
	temporal, err := outbox.Connect(settings, slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	defer temporal.Close()
	workers := outbox.Dispatcher{Temporal: temporal, AnswerTimeout: c.AnswerTimeout()}
	if err := db.AuditChains(ctx, &audit, workers.CheckPool); err != nil {
		return err
	}
	if c.JSON {
		err = json.NewEncoder(os.Stdout).Encode(audit)
	} else {
		printAudit(audit)
	}
	switch {
	case err != nil || audit.OK:
		return err
	case len(audit.Problems) == 0:
		return errors.New("the audit has no verdict: a pool on a chain could not be read; are a worker and its node running?")
	default:
		return fmt.Errorf("the audit failed: %d of its sums do not come out", len(audit.Problems))
	}
}

func printAudit(a store.Audit) {
	fmt.Printf("%d players, %d tables, %d hands, %d transfers\n", a.Players, a.Tables, a.Hands, a.Transfers)
	fmt.Printf("%d chips issued: %d in bankrolls, %d at tables, %d in claims, %d in holds, %d in prize funds, %d with the house\n",
		a.Issued, a.InBankrolls, a.InPools, a.InClaims, a.InHolds, a.InPrizes, a.WithHouse)
	for _, pool := range a.Chains {
		if pool.Verdict == nil {
			fmt.Printf("table %s: no verdict from the %s bank: %q\n", pool.TableID, pool.Bank, pool.Error)
		} else {
			fmt.Printf("table %s: %d chips in its pool at the %s bank\n", pool.TableID, pool.Pool, pool.Bank)
		}
	}
	for _, problem := range a.Problems {
		fmt.Println(problem.Message)
	}
	if a.OK {
		fmt.Println("every chip is accounted for")
	}
}

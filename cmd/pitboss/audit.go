package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"github.com/pitboss-poker/pitboss/internal/config"
	"github.com/pitboss-poker/pitboss/internal/store"
)

type auditCommand struct {
	config.Database
	JSON bool `help:"Print the result as JSON."`
}

func (c *auditCommand) Run(ctx context.Context) error {
	db, err := store.Open(ctx, c.DatabaseURL)
	if err != nil {
		return err
	}
	defer db.Close()
	audit, err := db.Audit(ctx)
	if err != nil {
		return err
	}
	if c.JSON {
		err = json.NewEncoder(os.Stdout).Encode(audit)
	} else {
		printAudit(audit)
	}
	if err == nil && !audit.OK {
		return fmt.Errorf("the audit failed: %d of its sums do not come out", len(audit.Problems))
	}
	return err
}

func printAudit(a store.Audit) {
	fmt.Printf("%d players, %d tables, %d hands, %d transfers\n", a.Players, a.Tables, a.Hands, a.Transfers)
	fmt.Printf("%d chips issued: %d in bankrolls, %d at tables, %d in claims, %d in holds, %d with the house\n",
		a.Issued, a.InBankrolls, a.InPools, a.InClaims, a.InHolds, a.WithHouse)
	for _, problem := range a.Problems {
		fmt.Println(problem.Message)
	}
	if a.OK {
		fmt.Println("every chip is accounted for")
	}
}

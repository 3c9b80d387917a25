package store

import (
	"context"
	"fmt"

	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// Audit is the result of accounting for every chip, at one instant.
type Audit struct {
	OK        bool  `json:"ok"`
	Players   int64 `json:"players"`
	Tables    int64 `json:"tables"`
	Hands     int64 `json:"hands"`
	Transfers int64 `json:"transfers"`
	// Issued is every chip ever made. The fields after it say where they are.
	Issued      int64     `json:"issued"`
	InBankrolls int64     `json:"in_bankrolls"`
	InPools     int64     `json:"in_pools"`
	Problems    []Problem `json:"problems"`
}

// Problem is one sum that does not come out.
type Problem struct {
	// Check is "ledger", "account", "pool" or "player".
	Check    string `json:"check"`
	TableID  string `json:"table_id,omitempty"`
	PlayerID string `json:"player_id,omitempty"`
	Expected int64  `json:"expected"`
	Actual   int64  `json:"actual"`
	Message  string `json:"message"`
}

// Audit checks the books from one snapshot, so it is exact on a live system too.
func (s *Store) Audit(ctx context.Context) (Audit, error) {
	audit := Audit{Problems: []Problem{}}
	err := s.inSnapshot(ctx, func(q *db.Queries) error {
		for _, check := range []func(context.Context, *db.Queries) error{audit.totals, audit.accounts, audit.pools, audit.players} {
			if err := check(ctx, q); err != nil {
				return err
			}
		}
		return nil
	})
	audit.OK = err == nil && len(audit.Problems) == 0
	return audit, err
}

func (a *Audit) totals(ctx context.Context, q *db.Queries) error {
	t, err := q.AuditTotals(ctx)
	a.Players, a.Tables, a.Hands, a.Transfers = t.Players, t.Tables, t.Hands, t.Transfers
	a.Issued, a.InBankrolls, a.InPools = t.Issued, t.InBankrolls, t.InPools
	if t.Imbalance != 0 {
		a.Problems = append(a.Problems, Problem{
			Check: "ledger", Expected: t.Issued, Actual: t.Issued + t.Imbalance,
			Message: fmt.Sprintf("%d chips were issued, but the accounts hold %d", t.Issued, t.Issued+t.Imbalance),
		})
	}
	return err
}

func (a *Audit) accounts(ctx context.Context, q *db.Queries) error {
	rows, err := q.AuditAccounts(ctx)
	for _, row := range rows {
		problem, owner := Problem{Check: "account", PlayerID: row.OwnerID}, "player"
		if (account{row.Kind, row.OwnerID}) == pool(row.OwnerID) {
			problem, owner = Problem{Check: "account", TableID: row.OwnerID}, "table"
		}
		problem.Expected, problem.Actual = row.Entered, row.Balance
		problem.Message = fmt.Sprintf("%s %s: the %s account holds %d, but its transfers add up to %d", owner, row.OwnerID, row.Kind, row.Balance, row.Entered)
		a.Problems = append(a.Problems, problem)
	}
	return err
}

func (a *Audit) pools(ctx context.Context, q *db.Queries) error {
	rows, err := q.AuditPools(ctx)
	for _, row := range rows {
		a.Problems = append(a.Problems, Problem{
			Check: "pool", TableID: row.TableID, Expected: row.Owed, Actual: row.Pool,
			Message: fmt.Sprintf("table %s: %d chips are owed, but the pool holds %d", row.TableID, row.Owed, row.Pool),
		})
	}
	return err
}

func (a *Audit) players(ctx context.Context, q *db.Queries) error {
	rows, err := q.AuditPlayers(ctx)
	for _, row := range rows {
		who := "player " + row.Name
		if row.TableID != nil {
			who += " at table " + *row.TableID
		}
		a.Problems = append(a.Problems, Problem{
			Check: "player", TableID: orZero(row.TableID), PlayerID: row.PlayerID, Expected: row.Earned, Actual: row.Holds,
			Message: fmt.Sprintf("%s: holds %d chips, but was issued and has won %d", who, row.Holds, row.Earned),
		})
	}
	return err
}

package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store/db"
	"github.com/pitboss-poker/pitboss/protocol"
)

// Debts reads, at one instant, all that the books owe at a chain's bank.
func (s *Store) Debts(ctx context.Context, bankName string) (entries []bank.Entry, err error) {
	err = s.inSnapshot(ctx, func(q *db.Queries) error {
		pools, err := q.PoolDebts(ctx, bankName)
		if err != nil {
			return err
		}
		for _, p := range pools {
			debt := bank.Debt{Kind: bank.PoolDebt, TableID: p.ID}
			entries = append(entries, bank.Entry{Debt: debt, Movements: p.Movements, Units: bank.Units(p.Chips, p.UnitsPerChip)})
		}
		claims, err := q.ClaimDebts(ctx, bankName)
		if err != nil {
			return err
		}
		for _, c := range claims {
			debt := bank.Debt{Kind: bank.ClaimDebt, TableID: c.TableID, PlayerID: c.PlayerID}
			entries = append(entries, bank.Entry{Debt: debt, ClaimID: c.ID, Units: bank.Units(c.Chips, c.UnitsPerChip)})
		}
		holds, err := q.HoldDebts(ctx, bankName)
		for _, h := range holds {
			debt := bank.Debt{Kind: bank.HoldDebt, TableID: h.TableID, HoldID: h.ID}
			entries = append(entries, bank.Entry{Debt: debt, Units: bank.Units(h.Chips, h.UnitsPerChip)})
		}
		return err
	})
	return entries, err
}

// SaveCheck stores a bank's solvency check, and stops or allows deposits by it, unless a check that
// began later is stored. It counts for so long from when it began.
func (s *Store) SaveCheck(ctx context.Context, check bank.Check, begun time.Time, life time.Duration) error {
	report := check.Report
	report.CheckedAt = new(protocol.At(begun))
	return s.inTx(ctx, func(q *db.Queries) error {
		saved, err := q.SaveSolvencyCheck(ctx, db.SaveSolvencyCheckParams{Bank: report.Bank, BegunAt: begun, FreshUntil: begun.Add(life), Result: mustJSON(report)})
		if err != nil || saved == 0 {
			return err
		}
		if err := q.LiftDepositStops(ctx, db.LiftDepositStopsParams{Bank: report.Bank, ExceptAt: check.Unread}); err != nil {
			return err
		}
		for _, stop := range check.Stops {
			params := db.StopDepositsParams{Bank: report.Bank, Address: stop.Address, Reason: stop.Reason, AllTables: stop.AllTables, TableIds: stop.TableIDs}
			if err := q.StopDeposits(ctx, params); err != nil {
				return err
			}
		}
		return nil
	})
}

// LastReport is what a bank's last check found, however long ago. It is empty if there has been none.
func (s *Store) LastReport(ctx context.Context, bankName string) (report protocol.BankSolvency, _ error) {
	stored, err := s.q.LastSolvencyCheck(ctx, bankName)
	if errors.Is(err, ErrNotFound) {
		return report, nil
	} else if err != nil {
		return report, err
	}
	err = json.Unmarshal(stored, &report)
	return report, err
}

// Solvency gives the last check of every chain's bank that is in use or owes anything. One that is too
// old, or was never made, is unchecked.
func (s *Store) Solvency(ctx context.Context) (protocol.Solvency, error) {
	rows, err := s.q.SolvencyChecks(ctx)
	if err != nil {
		return protocol.Solvency{}, err
	}
	banks := make([]protocol.BankSolvency, len(rows))
	for i, row := range rows {
		banks[i] = bank.NewReport(row.Name)
		if row.Result != nil {
			if err := json.Unmarshal(row.Result, &banks[i]); err != nil {
				return protocol.Solvency{}, err
			}
		}
		if !row.Fresh {
			banks[i] = bank.Outdated(banks[i])
		}
	}
	return protocol.Solvency{Banks: banks}, nil
}

// auditSolvency adds each chain's bank that is in use or owes anything.
func (s *Store) auditSolvency(ctx context.Context, audit *Audit, workers ChainChecker) error {
	inUse, err := s.Solvency(ctx)
	if err != nil {
		return err
	}
	checkAfresh := sync.OnceValues(func() ([]bank.Summary, error) { return workers.CheckSolvency(ctx) })
	for _, last := range inUse.Banks {
		debts, err := s.Debts(ctx, last.Bank)
		if err != nil {
			return err
		}
		// Where the books owe nothing, a recent sweep will do, so such an audit needs no worker.
		summary := bank.Check{Report: last}.Summary()
		if len(debts) > 0 || last.Status != protocol.Solvent {
			summaries, failure := checkAfresh()
			summary = summaryOf(last.Bank, summaries, failure)
		}
		audit.addSolvency(summary)
	}
	return nil
}

// summaryOf finds a bank in a worker's answer. One that is not there is unchecked.
func summaryOf(bankName string, summaries []bank.Summary, failure error) bank.Summary {
	i := slices.IndexFunc(summaries, func(s bank.Summary) bool { return s.Bank == bankName })
	if i >= 0 {
		return summaries[i]
	}
	if failure == nil {
		failure = errors.New("the worker that answered has no settings for this bank")
	}
	return bank.FailedCheck(bankName, protocol.BankSolvency{}, failure).Summary()
}

func (a *Audit) addSolvency(summary bank.Summary) {
	a.Solvency = append(a.Solvency, summary)
	a.OK = a.OK && summary.Status == protocol.Solvent
	for _, finding := range summary.Findings {
		if finding.Status != protocol.SolvencyUnchecked {
			message := fmt.Sprintf("the %s bank is %s at %s: %s", summary.Bank, finding.Status, finding.Address, finding.Message)
			a.Problems = append(a.Problems, Problem{Check: "solvency", Message: message})
		}
	}
}

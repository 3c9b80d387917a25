package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// leg is one transfer of a house operation.
type leg struct {
	from, to account
	amount   int64
}

func legsOf(op bank.Operation) ([]leg, error) {
	switch op.Kind {
	case bank.Deposit:
		return []leg{{bankroll(op.PlayerID), pool(op.TableID), op.Amount}}, nil
	case bank.CashOut:
		return []leg{{pool(op.TableID), bankroll(op.PlayerID), op.Amount}}, nil
	case bank.SetAside:
		return []leg{{pool(op.TableID), claims(op.PlayerID), op.Amount}}, nil
	case bank.PayClaim:
		return []leg{{claims(op.PlayerID), bankroll(op.PlayerID), op.Amount}}, nil
	case bank.Escape:
		return legsToClaims(pool(op.TableID), op), nil
	case bank.Hold:
		return []leg{{pool(op.TableID), hold(op.ID), op.Amount}}, nil
	case bank.ReleaseHold:
		legs, rest := legsToClaims(hold(op.ID), op), op.Amount
		for _, l := range legs {
			rest -= l.amount
		}
		return append(legs, leg{hold(op.ID), houseAccount, rest}), nil
	case bank.CollectRake:
		return []leg{{pool(op.TableID), houseAccount, op.Amount}}, nil
	case bank.CloseTable:
		return nil, nil
	default:
		return nil, fmt.Errorf("the house bank knows no operation %q", op.Kind)
	}
}

func legsToClaims(from account, op bank.Operation) (legs []leg) {
	for _, share := range op.Shares {
		legs = append(legs, leg{from, claims(share.PlayerID), share.Amount})
	}
	return legs
}

// PostHouseOperation enters an operation in the ledger unless it is settled, and says how it ended.
func (s *Store) PostHouseOperation(ctx context.Context, op bank.Operation) (state bank.State, err error) {
	err = s.inTx(ctx, func(q *db.Queries) error {
		state, err = post(ctx, q, op)
		return err
	})
	return state, err
}

func post(ctx context.Context, q *db.Queries, op bank.Operation) (bank.State, error) {
	legs, err := legsOf(op)
	if err != nil {
		return "", err
	}
	if state, err := lockOperation(ctx, q, op); err != nil || state.Settled() {
		return state, err
	}
	outcome, err := judge(ctx, q, op)
	if err != nil {
		return "", err
	}
	state, fresh, err := decide(ctx, q, op, outcome)
	if err != nil || !fresh || state != bank.Final {
		return state, err
	}
	for i, l := range legs {
		if l.amount == 0 {
			continue
		}
		if err := l.to.open(ctx, q); err != nil {
			return "", err
		}
		if err := transfer(ctx, q, string(op.Kind), fmt.Sprint(op.ID, ":", i), l.from, l.to, l.amount); err != nil {
			return "", err
		}
	}
	if op.Kind == bank.Escape || op.Kind == bank.Hold || op.Kind == bank.CloseTable {
		err = q.DeactivateHousePool(ctx, op.TableID)
	}
	return state, err
}

// judge says how an operation would end now, and locks what that depends on.
func judge(ctx context.Context, q *db.Queries, op bank.Operation) (bank.State, error) {
	switch op.Kind {
	case bank.CloseTable:
		balance, err := pool(op.TableID).lock(ctx, q)
		if err != nil || balance == 0 {
			return bank.Final, err
		}
		// A deposit may have landed since the pool was closed.
		if state, err := houseState(ctx, q, op); err != nil || state.Settled() {
			return state, err
		}
		return "", fmt.Errorf("the pool of table %s still holds %d", op.TableID, balance)
	case bank.Deposit:
		if balance, err := bankroll(op.PlayerID).lock(ctx, q); err != nil || balance < op.Amount {
			return bank.Short, err
		}
	default:
	}
	return bank.Final, nil
}

// lockOperation says how an operation stands, which then holds until the transaction ends.
func lockOperation(ctx context.Context, q *db.Queries, op bank.Operation) (bank.State, error) {
	if err := q.LockHouseOperation(ctx, db.LockHouseOperationParams{Kind: string(op.Kind), ID: op.ID}); err != nil {
		return "", err
	}
	return houseState(ctx, q, op)
}

// payHouseClaims redeems all of a player's claims at once, which the house bank needs no workflow for.
func payHouseClaims(ctx context.Context, q *db.Queries, playerID string) error {
	paid, err := q.PayHouseClaims(ctx, playerID)
	for _, row := range paid {
		if _, err := post(ctx, q, claimOf(row).Payment); err != nil {
			return err
		}
	}
	return err
}

// decide stores an operation's outcome unless it has one, and returns the one that stands.
func decide(ctx context.Context, q *db.Queries, op bank.Operation, outcome bank.State) (state bank.State, fresh bool, err error) {
	rows, err := q.DecideHouseOperation(ctx, db.DecideHouseOperationParams{Kind: string(op.Kind), ID: op.ID, Outcome: string(outcome)})
	if err != nil || rows == 1 {
		return outcome, true, err
	}
	state, err = houseState(ctx, q, op)
	return state, false, err
}

func houseState(ctx context.Context, q *db.Queries, op bank.Operation) (bank.State, error) {
	outcome, err := q.HouseOperation(ctx, db.HouseOperationParams{Kind: string(op.Kind), ID: op.ID})
	if errors.Is(err, ErrNotFound) {
		return bank.Waiting, nil
	}
	return bank.State(outcome), err
}

// HouseOperation says how an operation stands.
func (s *Store) HouseOperation(ctx context.Context, op bank.Operation) (bank.State, error) {
	return houseState(ctx, s.q, op)
}

// CancelHouseOperation makes sure that an operation which is not in the ledger never will be.
func (s *Store) CancelHouseOperation(ctx context.Context, op bank.Operation) (bank.State, error) {
	state, _, err := decide(ctx, s.q, op, bank.Cancelled)
	if err == nil {
		return state, nil
	}
	// An operation that fails because its own row cannot be written must not hold up a seat or an escape.
	err = s.inTx(ctx, func(q *db.Queries) error {
		state, err = lockOperation(ctx, q, op)
		if err != nil || state.Settled() {
			return err
		}
		state = bank.Cancelled
		return q.InsertHouseCancellation(ctx, db.InsertHouseCancellationParams{Kind: string(op.Kind), ID: op.ID})
	})
	return state, err
}

// ReadHousePool reads a pool and the operations on it from one snapshot.
func (s *Store) ReadHousePool(ctx context.Context, tableID string, ops []bank.Operation) (reading bank.Reading, err error) {
	err = s.inSnapshot(ctx, func(q *db.Queries) error {
		for _, op := range ops {
			state, err := houseState(ctx, q, op)
			if err != nil {
				return err
			}
			reading.Included = append(reading.Included, state == bank.Final)
		}
		if reading.Inactive, err = q.HousePoolInactive(ctx, tableID); err != nil {
			return err
		}
		reading.Pool, err = pool(tableID).balance(ctx, q)
		return err
	})
	return reading, err
}

package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pitboss-poker/pitboss/internal/admin"
	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// Refusals of a resolution.
var (
	ErrResolved = errors.New("the hold has been resolved already")
	ErrBadSplit = errors.New("split")
)

// Holds lists the holds, the open ones first.
func (s *Store) Holds(ctx context.Context, page Page) ([]admin.Hold, error) {
	return s.holds(ctx, db.HoldsParams{MaxRows: page.Limit, SkipRows: page.Offset})
}

// Hold reads one hold.
func (s *Store) Hold(ctx context.Context, id string) (admin.Hold, error) {
	if !IsID(id) {
		return admin.Hold{}, ErrNotFound
	}
	holds, err := s.holds(ctx, db.HoldsParams{ID: &id, MaxRows: 1})
	if err != nil || len(holds) == 0 {
		return admin.Hold{}, cmp.Or(err, ErrNotFound)
	}
	return holds[0], nil
}

func (s *Store) holds(ctx context.Context, which db.HoldsParams) ([]admin.Hold, error) {
	rows, err := s.q.Holds(ctx, which)
	if err != nil {
		return nil, err
	}
	holds := make([]admin.Hold, len(rows))
	for i, row := range rows {
		escape, err := readEscape(ctx, s.q, db.Escape{ID: row.ID})
		if err != nil {
			return nil, err
		}
		holds[i] = admin.Hold{
			ID: row.ID, TableID: row.TableID, Status: row.Status, Owed: row.Owed, Pool: row.Pool, Stacks: escape.Split, Split: []admin.Share{},
			OpenedAt: row.OpenedAt, ResolvedBy: orZero(row.ResolvedBy), Resolution: orZero(row.Resolution), ResolvedAt: row.ResolvedAt,
		}
		shares, err := s.q.HoldShares(ctx, row.ID)
		if err != nil {
			return nil, err
		}
		for _, share := range shares {
			holds[i].Split = append(holds[i].Split, admin.Share(share))
		}
	}
	return holds, nil
}

// Resolve stores an operator's split of a hold, with the outbox row that has the bank carry it out.
func (s *Store) Resolve(ctx context.Context, holdID string, split []admin.Share, who, why string) error {
	return s.inTx(ctx, func(q *db.Queries) error {
		hold, err := q.BeginResolving(ctx, db.BeginResolvingParams{ID: holdID, Who: who, Why: why})
		if errors.Is(err, ErrNotFound) {
			return ErrResolved
		} else if err != nil {
			return err
		}
		left := hold.Pool
		for _, share := range split {
			if share.Amount < 0 || share.Amount > left {
				return fmt.Errorf("%w must have no negative amount, and add up to no more than the pool of %d", ErrBadSplit, hold.Pool)
			}
			left -= share.Amount
			if err := addHoldShare(ctx, q, hold, share); err != nil {
				return err
			}
		}
		return enqueue(ctx, q, jobFor(ResolveHoldJob, holdID, time.Now()))
	})
}

func addHoldShare(ctx context.Context, q *db.Queries, hold db.Hold, share admin.Share) error {
	player := cmp.Or(share.PlayerID, share.Name)
	playerID, err := q.FormerPlayer(ctx, db.FormerPlayerParams{Player: player, TableID: hold.TableID})
	if errors.Is(err, ErrNotFound) || Refused(err) {
		return fmt.Errorf("%w names %.64q, who never had a seat at that table", ErrBadSplit, player)
	} else if err != nil || share.Amount == 0 {
		return err
	}
	rows, err := q.InsertHoldShare(ctx, db.InsertHoldShareParams{HoldID: hold.ID, PlayerID: playerID, Amount: share.Amount})
	if err == nil && rows == 0 {
		return fmt.Errorf("%w names %q twice", ErrBadSplit, player)
	}
	return err
}

// Release is the operation that carries out the resolution of a hold.
func Release(hold admin.Hold) bank.Operation {
	return bank.Operation{Kind: bank.ReleaseHold, ID: hold.ID, TableID: hold.TableID, Amount: hold.Pool, Shares: bankShares(hold.Split)}
}

// FinishResolving makes claims of a split that the bank has carried out, once.
func (s *Store) FinishResolving(ctx context.Context, holdID string) error {
	return s.inTx(ctx, func(q *db.Queries) error {
		if rows, err := q.FinishResolving(ctx, holdID); err != nil || rows == 0 {
			return err
		}
		return q.ReleaseHeldClaims(ctx, holdID)
	})
}

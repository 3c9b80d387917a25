package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store/db"
	"github.com/pitboss-poker/pitboss/internal/table"
)

// recordHand checks that the hand conserves chips and began from the stored stacks.
func (w *writer) recordHand(ctx context.Context, c table.RecordHand) error {
	h := c.Hand
	stacks := db.SettleStacksParams{TableID: w.TableID, HandID: h.ID, NextHandID: c.NextHandID}
	history := db.InsertHandParams{
		ID: h.ID, TableID: w.TableID, Number: h.Number, StartedAt: h.StartedAt, EndedAt: h.EndedAt, Rake: h.Record.Rake,
		Record: mustJSON(h.Record), Names: mustJSON(h.Names),
		BigBlindPlayerID: h.BigBlindPlayerID, ResultSeq: h.ResultSeq, ResultHandSeq: h.ResultHandSeq,
	}
	surplus := h.Record.Rake
	for _, s := range c.Seats {
		surplus += s.EndStack - s.StartStack
		stacks.SeatIds = append(stacks.SeatIds, s.SeatID)
		stacks.StartStacks = append(stacks.StartStacks, s.StartStack)
		stacks.EndStacks = append(stacks.EndStacks, s.EndStack)
		stacks.Won = append(stacks.Won, s.Won)
		stacks.TimedOutHands = append(stacks.TimedOutHands, s.TimedOutHands)
		history.PlayerIds = append(history.PlayerIds, s.PlayerID)
		history.Seats = append(history.Seats, s.Index)
		history.Profits = append(history.Profits, s.EndStack-s.StartStack)
		history.Acks = append(history.Acks, string(mustJSON(s.Acks)))
	}
	if surplus != 0 {
		return fmt.Errorf("%w: hand %s ends with %+d chips", ErrInvariant, h.ID, surplus)
	}
	rows, err := w.q.SettleStacks(ctx, stacks)
	if err := expectRows(int64(len(c.Seats)), rows, err, "matching the starting stacks of hand "+h.ID); err != nil {
		return err
	}
	if h.Record.Rake > 0 {
		if err := w.q.InsertHouseRow(ctx, db.InsertHouseRowParams{HandID: h.ID, TableID: w.TableID, Amount: h.Record.Rake}); err != nil {
			return err
		}
	}
	return w.q.InsertHand(ctx, history)
}

// mustJSON is for the store's own types, which always encode.
func mustJSON(value any) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}

func playedHand(row db.Hand) (*table.PlayedHand, error) {
	h := &table.PlayedHand{
		ID: row.ID, TableID: row.TableID, Number: row.Number, StartedAt: row.StartedAt, EndedAt: row.EndedAt,
		BigBlindPlayerID: row.BigBlindPlayerID, ResultSeq: row.ResultSeq, ResultHandSeq: row.ResultHandSeq,
	}
	if err := errors.Join(json.Unmarshal(row.Record, &h.Record), json.Unmarshal(row.Names, &h.Names)); err != nil {
		return nil, fmt.Errorf("hand %s: %w", row.ID, err)
	}
	return h, nil
}

// OwnHand is a hand from a player's history. It holds only the cards that they may see.
type OwnHand struct {
	*table.PlayedHand
	Seat         int
	TournamentID string
}

// Period selects the hands begun from Since and before Until. Either may be nil.
type Period struct{ Since, Until *time.Time }

// Hands yields a player's hands, newest first. It reads a few at a time and holds no connection
// in between, so a slow download costs nothing.
func (s *Store) Hands(ctx context.Context, playerID string, page Page, period Period) iter.Seq2[OwnHand, error] {
	const batch = 200
	return func(yield func(OwnHand, error) bool) {
		next := db.HandsOfPlayerParams{PlayerID: playerID, Before: math.MaxInt64, SkipRows: page.Offset, Since: period.Since, Until: period.Until}
		for left := page.Limit; left > 0; left -= batch {
			next.MaxRows = min(left, batch)
			rows, err := s.q.HandsOfPlayer(ctx, next)
			if err != nil {
				yield(OwnHand{}, err)
				return
			}
			for _, row := range rows {
				hand, err := playedHand(row.Hand)
				if err == nil {
					hand.Record = hand.Record.SeenBy(row.Seat)
				}
				if !yield(OwnHand{hand, row.Seat, orZero(row.TournamentID)}, err) || err != nil {
					return
				}
				next.Before, next.SkipRows = row.Hand.Ordinal, 0
			}
			if len(rows) < batch {
				return
			}
		}
	}
}

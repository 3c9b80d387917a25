package store

import (
	"context"
	"slices"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store/db"
	"github.com/pitboss-poker/pitboss/internal/tournament"
	"github.com/pitboss-poker/pitboss/protocol"
)

const (
	// callTime is how long a start waits for entrants' cash hands and cash-outs. It outlasts a hand
	// that two players drag out, or a rival at the cash table could keep an entrant from the event.
	callTime = 20 * time.Minute
	// callLook is how often the workflow looks whether they are free.
	callLook = time.Second
	// latestStart is how long after its time an event may still start. By then its entrants have
	// given up on it, and whoever stayed would win by the blinds.
	latestStart = 10 * time.Minute
)

// StartTournament takes an event that is due as far toward its first hand as it can go: it calls
// the entrants, and draws the seats once none has another. It returns the cash tables that have
// yet to be asked to let an entrant go.
func (s *Store) StartTournament(ctx context.Context, id string) (cashTableIDs []string, err error) {
	err = s.ifDue(ctx, id, tournament.Start, func(e *event, now time.Time) error {
		if e.missedStart(slowerClock(now)) {
			e.CancelReason = new(protocol.CancelMissedStart)
			return nil
		}
		coming, err := e.refundAbsentees(ctx, now)
		if err != nil {
			return err
		}
		short := e.sitAndGo() && !e.full() && !e.begun()
		switch {
		case short && now.Before(e.StartsAt):
			return nil // It has lost an entrant before anybody was disturbed, so it waits for another.
		case short || e.Registered < minEntrants:
			e.CancelReason = new(protocol.CancelNotFilled)
			return nil
		}
		if err := e.call(ctx, now); err != nil {
			return err
		}
		if len(coming) == 0 {
			return e.draw(ctx, now)
		}
		cashTableIDs = tablesToAsk(coming)
		return nil
	})
	return cashTableIDs, err
}

// missedStart is false of an event whose row does not say when its entrants expected it.
func (e *event) missedStart(now time.Time) bool {
	switch {
	case !e.Scheduled && e.FilledAt == nil:
		return false
	case e.SeatsBy != nil:
		return now.Sub(*e.SeatsBy) > latestStart
	case e.Scheduled:
		return now.Sub(e.StartsAt) > latestStart
	case e.full():
		return now.Sub(*e.FilledAt) > latestStart
	default:
		return false
	}
}

// refundAbsentees refunds the entrants who cannot come, and returns those who are still at a cash table.
func (e *event) refundAbsentees(ctx context.Context, now time.Time) (coming []db.EntrantsElsewhereRow, err error) {
	if err := e.q.LockEntrantsBankrolls(ctx, e.ID); err != nil {
		return nil, err
	}
	elsewhere, err := e.q.EntrantsElsewhere(ctx, e.ID)
	if err != nil {
		return nil, err
	}
	for _, entrant := range elsewhere {
		if !entrant.Detained && !e.callOver(now) {
			coming = append(coming, entrant)
			continue
		}
		if err := e.refund(ctx, entrant.PlayerID); err != nil {
			return nil, err
		}
		if err := e.q.InsertAbsentee(ctx, db.InsertAbsenteeParams{TournamentID: e.ID, PlayerID: entrant.PlayerID}); err != nil {
			return nil, err
		}
	}
	return coming, nil
}

// call keeps the entrants from taking any other seat.
func (e *event) call(ctx context.Context, now time.Time) error {
	if e.begun() {
		return nil
	}
	e.SeatsBy = new(now.Add(callTime))
	return e.q.CallEntries(ctx, e.ID)
}

func (e *event) callOver(now time.Time) bool { return e.SeatsBy != nil && !now.Before(*e.SeatsBy) }

// onlyWaiting reports whether all that holds up a start is entrants who are leaving their tables already.
func (e *event) onlyWaiting(ctx context.Context, now time.Time) (bool, error) {
	elsewhere, err := e.q.EntrantsElsewhere(ctx, e.ID)
	needsStep := func(entrant db.EntrantsElsewhereRow) bool { return entrant.Detained || !entrant.Leaving }
	return len(elsewhere) > 0 && !slices.ContainsFunc(elsewhere, needsStep) && !e.callOver(now), err
}

func tablesToAsk(coming []db.EntrantsElsewhereRow) (tableIDs []string) {
	for _, entrant := range coming {
		if !entrant.Leaving {
			tableIDs = append(tableIDs, *entrant.TableID)
		}
	}
	slices.Sort(tableIDs)
	return slices.Compact(tableIDs)
}

// CalledAt lists the players of a cash table whom a tournament has called.
func (s *Store) CalledAt(ctx context.Context, tableID string) (playerIDs []string, err error) {
	if !IsID(tableID) {
		return nil, nil
	}
	return s.q.CalledAt(ctx, tableID)
}

package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/pitboss-poker/pitboss/internal/store/db"
	"github.com/pitboss-poker/pitboss/internal/table"
	"github.com/pitboss-poker/pitboss/internal/telemetry"
	"github.com/pitboss-poker/pitboss/protocol"
)

// maxHostedTournaments is how many that are not over one player may have made.
const maxHostedTournaments = 20

// event is a tournament's row, within the transaction that read it.
type event struct {
	db.Tournament
	q      *db.Queries
	levels []protocol.Level
}

func eventOf(q *db.Queries, row db.Tournament, err error) (*event, error) {
	if err != nil {
		return nil, err
	}
	e := &event{Tournament: row, q: q}
	if err := json.Unmarshal(row.Levels, &e.levels); err != nil || len(e.levels) == 0 {
		return nil, errors.Join(fmt.Errorf("%w: the levels of tournament %s cannot be read", ErrInvariant, row.ID), err)
	}
	return e, nil
}

// changeTournament runs a change with the event locked.
func (s *Store) changeTournament(ctx context.Context, id string, change func(*event) error) error {
	if !IsID(id) {
		return ErrNotFound
	}
	return s.lanes.run(ctx, id, func() error {
		return s.inTx(ctx, func(q *db.Queries) error {
			row, err := q.LockTournament(ctx, id)
			e, err := eventOf(q, row, err)
			if err != nil {
				return err
			}
			return change(e)
		})
	})
}

func (e *event) save(ctx context.Context) error {
	return e.q.SaveTournament(ctx, db.SaveTournamentParams{
		ID: e.ID, State: e.State, CancelReason: e.CancelReason, Registered: e.Registered, PlayersLeft: e.PlayersLeft, Prizes: e.Prizes,
		Level: e.Level, LevelEndsAt: e.LevelEndsAt, PausedAt: e.PausedAt, Heats: e.Heats, Round: e.Round,
	})
}

// saveAndWake is for a change that the event's workflow must hear of.
func (e *event) saveAndWake(ctx context.Context) error {
	if err := e.save(ctx); err != nil {
		return err
	}
	job := jobFor(TournamentJob, e.ID, e.StartsAt)
	return e.q.InsertWake(ctx, db.InsertWakeParams{Kind: string(job.Kind), SubjectID: e.ID, WorkflowID: job.WorkflowID, Trace: mustJSON(telemetry.Pack(ctx))})
}

func (e *event) registering() bool { return e.State == string(protocol.Registering) }

func (e *event) full() bool { return e.Entrants != nil && e.Registered == *e.Entrants }

// decided means that it is won or called off.
func (e *event) decided() bool {
	return e.CancelReason != nil || !e.registering() && e.PlayersLeft == 1
}

// pay moves nothing for a freeroll, or a place with no prize.
func (e *event) pay(ctx context.Context, reason, entryID string, from, to account, amount int64) error {
	if amount == 0 {
		return nil
	}
	return transfer(ctx, e.q, reason, entryID, from, to, amount)
}

// NewTournament is what is fixed when an event is made.
type NewTournament struct {
	Name, HostID         string
	BuyIn, StartingStack int64
	Seats                int
	Entrants             *int
	StartsAt             time.Time
	Levels               []protocol.Level
	Payouts              []int64
}

// CreateTournament stores an event, with the outbox row that starts its workflow, and returns its id.
func (s *Store) CreateTournament(ctx context.Context, t NewTournament) (string, error) {
	id := uuid.NewString()
	return id, s.inTx(ctx, func(q *db.Queries) error {
		if err := q.LockPlayer(ctx, t.HostID); err != nil {
			return err
		}
		if count, err := q.CountHostedTournaments(ctx, t.HostID); err != nil {
			return err
		} else if count >= maxHostedTournaments {
			return protocol.Errorf(protocol.CodeTooManyTournaments, "you may host %d tournaments at a time", maxHostedTournaments)
		}
		err := q.InsertTournament(ctx, db.InsertTournamentParams{
			ID: id, Name: t.Name, HostID: t.HostID, BuyIn: t.BuyIn, StartingStack: t.StartingStack, Seats: t.Seats,
			Entrants: t.Entrants, StartsAt: t.StartsAt, Levels: mustJSON(t.Levels), Payouts: append([]int64{}, t.Payouts...),
		})
		if err != nil {
			return err
		}
		if err := prizeFund(id).open(ctx, q); err != nil {
			return err
		}
		return enqueue(ctx, q, jobFor(TournamentJob, id, t.StartsAt))
	})
}

// Enter registers a player and takes their buy-in. It changes nothing for one who is in already.
func (s *Store) Enter(ctx context.Context, tournamentID, playerID string) error {
	return s.changeTournament(ctx, tournamentID, func(e *event) error {
		funds, entered, err := lockEntry(ctx, e.q, playerID)
		if err != nil || entered == e.ID {
			return err
		}
		if err := e.admit(ctx, playerID, funds, entered); err != nil {
			return err
		}
		entryID := uuid.NewString()
		if err := e.q.InsertEntry(ctx, db.InsertEntryParams{ID: entryID, TournamentID: e.ID, PlayerID: playerID}); err != nil {
			return err
		}
		if err := e.pay(ctx, "entry", entryID, bankroll(playerID), prizeFund(e.ID), e.BuyIn); err != nil {
			return err
		}
		if e.Registered++; e.full() {
			return e.saveAndWake(ctx)
		}
		return e.save(ctx)
	})
}

// lockEntry returns a player's bankroll, and the event that they are in, if any. Entering and
// sitting down both begin with it, so that they cannot both succeed.
func lockEntry(ctx context.Context, q *db.Queries, playerID string) (funds int64, tournamentID string, err error) {
	if funds, err = bankroll(playerID).lock(ctx, q); err != nil {
		return 0, "", err
	}
	tournamentID, err = liveEntry(ctx, q, playerID)
	return funds, tournamentID, err
}

func liveEntry(ctx context.Context, q *db.Queries, playerID string) (string, error) {
	id, err := q.LiveEntry(ctx, playerID)
	if errors.Is(err, ErrNotFound) {
		return "", nil
	}
	return id, err
}

func (e *event) admit(ctx context.Context, playerID string, funds int64, entered string) error {
	now, err := e.q.Now(ctx)
	switch {
	case err != nil:
		return err
	case !e.registering() || e.decided() || e.full() || !now.Before(e.StartsAt):
		return protocol.Errorf(protocol.CodeRegistrationClosed, "the tournament takes no more entries")
	case entered != "":
		return protocol.Errorf(protocol.CodeAlreadySeated, "you are in tournament %s", entered)
	case e.Registered == protocol.MaxEntrants:
		return protocol.Errorf(protocol.CodeRegistrationClosed, "the tournament has its %d entrants", protocol.MaxEntrants)
	}
	if seat, err := e.q.SeatOfPlayer(ctx, playerID); err == nil {
		return table.AlreadySeated(seat.TableID, *seat.Seat)
	} else if !errors.Is(err, ErrNotFound) {
		return err
	}
	if funds < e.BuyIn {
		return protocol.Errorf(protocol.CodeInsufficientFunds, "the buy-in is %d, and your bankroll %d", e.BuyIn, funds)
	}
	return nil
}

// Withdraw takes a player's entry back and refunds it. It changes nothing for one who has none.
func (s *Store) Withdraw(ctx context.Context, tournamentID, playerID string) error {
	return s.changeTournament(ctx, tournamentID, func(e *event) error {
		if !e.registering() {
			return protocol.Errorf(protocol.CodeRegistrationClosed, "the tournament is %s", e.State)
		}
		entryID, err := e.q.DeleteEntry(ctx, db.DeleteEntryParams{TournamentID: e.ID, PlayerID: playerID})
		if errors.Is(err, ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		if err := e.pay(ctx, "refund", entryID, prizeFund(e.ID), bankroll(playerID), e.BuyIn); err != nil {
			return err
		}
		e.Registered--
		return e.save(ctx)
	})
}

// ErrNotHost refuses what only an event's host may do.
var ErrNotHost = errors.New("only the tournament's host may start it")

// StartShort makes a sit-and-go full with those who have entered. A scheduled event is refused,
// since its entrants were told when to be there.
func (s *Store) StartShort(ctx context.Context, tournamentID, hostID string) error {
	return s.changeTournament(ctx, tournamentID, func(e *event) error {
		switch {
		case e.HostID != hostID:
			return ErrNotHost
		case e.CancelReason != nil:
			return protocol.Errorf(protocol.CodeIllegalTransition, "the tournament was called off")
		case e.Entrants == nil:
			return protocol.Errorf(protocol.CodeIllegalTransition, "a tournament without `entrants` starts at its time")
		case e.full():
			return nil
		case e.Registered < 2:
			return protocol.Errorf(protocol.CodeIllegalTransition, "a tournament needs two entrants")
		}
		if err := e.q.CloseEntries(ctx, e.ID); err != nil {
			return err
		}
		return e.saveAndWake(ctx)
	})
}

// CancelTournament calls an event off. No further hand is dealt, and its workflow refunds the entries.
func (s *Store) CancelTournament(ctx context.Context, id, reason string) error {
	return s.changeTournament(ctx, id, func(e *event) error {
		if e.CancelReason != nil {
			return nil
		}
		if e.decided() {
			return protocol.Errorf(protocol.CodeIllegalTransition, "the tournament has been won")
		}
		e.CancelReason = &reason
		return e.saveAndWake(ctx)
	})
}

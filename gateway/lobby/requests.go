package lobby

import (
	"context"

	"github.com/pitboss-poker/pitboss/gateway/room"
	"github.com/pitboss-poker/pitboss/internal/store"
	"github.com/pitboss-poker/pitboss/internal/table"
	"github.com/pitboss-poker/pitboss/protocol"
)

// NoSeat is the refusal of a request that needs a seat.
func NoSeat() *protocol.Error { return protocol.Errorf(protocol.CodeNotAtTable, "you have no seat") }

// askOwnTable gives a command to the room in which a player sits.
func (l *Lobby) askOwnTable(ctx context.Context, playerID string, command table.Command) table.Answer {
	if r := l.RoomOf(playerID); r != nil {
		return r.Do(ctx, command)
	}
	return table.Answer{Refusal: NoSeat()}
}

func unseated(a table.Answer) bool {
	return a.Refusal != nil && a.Refusal.Code == protocol.CodeNotAtTable
}

func (l *Lobby) tell(playerID string, m protocol.Message) {
	if client := l.Client(playerID); client != nil {
		client.Tell(m)
	}
}

// Join is the errand of join_lobby. One sent behind a leave_table waits for the seat to be freed.
func (l *Lobby) Join(player table.Player, buyIn int64) Errand {
	return func(ctx context.Context) *protocol.Error {
		answer := l.askOwnTable(ctx, player.ID, table.Refill{PlayerID: player.ID, Joining: true})
		if !unseated(answer) && !answer.Passed {
			return answer.Refusal
		}
		return l.enqueue(&entry{ctx: ctx, sit: table.Sit{Player: player, BuyIn: buyIn}})
	}
}

// Leave is the errand of leave_table. It also gives up a place in the queue.
func (l *Lobby) Leave(playerID string, cause protocol.LeaveCause) Errand {
	return func(ctx context.Context) *protocol.Error {
		l.mu.Lock()
		l.dequeue(l.entries[playerID])
		l.mu.Unlock()
		return l.askOwnTable(ctx, playerID, table.Leave{PlayerID: playerID, Cause: cause}).Refusal
	}
}

// Rebuy is the errand of a rebuy, by socket or REST. It fills in result, and confirms on the
// player's socket either way.
func (l *Lobby) Rebuy(playerID string, result *protocol.RebuyConfirmed) Errand {
	return func(ctx context.Context) *protocol.Error {
		answer := l.askOwnTable(ctx, playerID, table.Refill{PlayerID: playerID})
		if !unseated(answer) && !answer.Passed {
			result.NewStack, result.ChipBalance = answer.Stack, answer.Bankroll
			return answer.Refusal
		}
		refusal := l.query(ctx, func(ctx context.Context) (err error) {
			result.ChipBalance, err = l.store.Grant(ctx, playerID)
			return err
		})
		if refusal == nil {
			l.tell(playerID, result)
		}
		return refusal
	}
}

// SetAutoRebuy is the errand of set_auto_rebuy, by socket or REST.
func (l *Lobby) SetAutoRebuy(playerID string, enabled bool) Errand {
	return func(ctx context.Context) *protocol.Error {
		refusal := l.query(ctx, func(ctx context.Context) error { return l.store.SetAutoRebuy(ctx, playerID, enabled) })
		if refusal == nil {
			// If this fails the table is being rebuilt, and reads the preference as it loads.
			l.askOwnTable(ctx, playerID, table.Profile{PlayerID: playerID, AutoRebuy: &enabled})
			l.tell(playerID, &protocol.AutoRebuySet{Enabled: enabled})
		}
		return refusal
	}
}

// RoomToResync finds the room that answers a resync_request. A player's own needs no database.
func (l *Lobby) RoomToResync(ctx context.Context, playerID, tableID string) (*room.Room, *protocol.Error) {
	if r := l.RoomOf(playerID); r != nil && r.ID() == tableID {
		return r, nil
	}
	if store.IsID(tableID) {
		if refusal := l.query(ctx, func(ctx context.Context) error { return l.hearOfLostSeat(ctx, playerID, tableID) }); refusal != nil {
			return nil, refusal
		}
	}
	r, refusal := l.Find(ctx, tableID)
	if refusal != nil && refusal.Code == protocol.CodeTableClosed {
		refusal.Code = protocol.CodeTableNotFound // The code on which bots end a recovery.
	}
	return r, refusal
}

func (l *Lobby) hearOfLostSeat(ctx context.Context, playerID, tableID string) error {
	cause, err := l.store.HearOfLostSeat(ctx, playerID, tableID)
	if cause != "" {
		return &protocol.Error{Code: protocol.CodeNotAtTable, Message: "your seat was freed while you were away", Cause: cause}
	}
	return err
}

package table

import (
	"slices"
	"time"

	"github.com/pitboss-poker/pitboss/protocol"
)

// Write is one transaction. The driver retries it until it is known to have committed or to have
// been refused.
type Write struct {
	// Ticket is that of the command that caused it, if any.
	Ticket   Ticket
	Revision int64
	SeqLimit int64
	At       time.Time
	Changes  []Change
}

// Receipt is what only the database could know of a write.
type Receipt struct {
	// Paid is what a [BuyIn] moved, and Bankroll what it left.
	Paid      int64 `json:"paid,omitempty"`
	Bankroll  int64 `json:"bankroll,omitempty"`
	AutoRebuy bool  `json:"auto_rebuy,omitempty"`
}

// Change is one part of a [Write]. The table applies the same changes to its memory once they
// have committed, so the two cannot drift apart.
type Change interface{ mirror(*Table, Receipt) }

// AddSeat stores a reserved seat with no chips.
type AddSeat struct {
	SeatID string
	Index  int
	Player Player
	BuyIn  int64
}

func (c AddSeat) mirror(t *Table, _ Receipt) {
	t.addSeat(Seat{ID: c.SeatID, Index: c.Index, Player: c.Player, State: protocol.StateReserved, BuyIn: c.BuyIn})
}

// MoveSeat is the only change of a seat's state.
type MoveSeat struct {
	SeatID   string
	Player   Player
	From, To protocol.SeatState
	SitOut   SitOutCause
	// Unheard marks a seat that is gone while its player was not there to be told.
	Unheard bool
}

func (c MoveSeat) mirror(t *Table, _ Receipt) {
	s := t.seatByID(c.SeatID)
	s.State, s.SitOut = c.To, c.SitOut
}

// BuyIn moves up to Amount from a bankroll to a seat at a lobby table.
type BuyIn struct {
	SeatID, PlayerID string
	Amount           int64
	// MayGrant first tops up a bankroll that has run low.
	MayGrant bool
}

func (c BuyIn) mirror(t *Table, r Receipt) {
	s := t.seatByID(c.SeatID)
	s.Stack += r.Paid
	s.AutoRebuy = r.AutoRebuy
}

// PayOut moves the whole stack of a seat at a lobby table to its player's bankroll.
type PayOut struct {
	SeatID, PlayerID string
	Amount           int64
}

func (c PayOut) mirror(t *Table, _ Receipt) { t.seatByID(c.SeatID).Stack -= c.Amount }

// MarkLeaving stores that a seat is to be freed.
type MarkLeaving struct {
	SeatID string
	Cause  protocol.LeaveCause
}

func (c MarkLeaving) mirror(t *Table, _ Receipt) { t.seatByID(c.SeatID).Leaving = c.Cause }

// OpenWindow stores a window, with the outbox row that starts its workflow.
type OpenWindow struct{ Window Window }

func (c OpenWindow) mirror(t *Table, _ Receipt) { t.windows = append(t.windows, c.Window) }

// CloseWindow stores how a window ended.
type CloseWindow struct {
	WindowID string
	Outcome  Outcome
}

func (c CloseWindow) mirror(t *Table, _ Receipt) {
	t.windows = slices.DeleteFunc(t.windows, func(w Window) bool { return w.ID == c.WindowID })
}

// RecordHand stores a hand and the stacks that it left.
type RecordHand struct {
	Hand       PlayedHand
	NextHandID string
	Seats      []SeatResult
}

// SeatResult is what a hand did to one seat.
type SeatResult struct {
	SeatID, PlayerID     string
	Index                int
	StartStack, EndStack int64
	Won                  bool
	TimedOutHands        int
	Acks                 []Ack
}

func (c RecordHand) mirror(t *Table, _ Receipt) {
	t.lastHand, t.nextHandID = &c.Hand, c.NextHandID
	for _, result := range c.Seats {
		s := t.seatByID(result.SeatID)
		s.Stack, s.TimedOutHands = result.EndStack, result.TimedOutHands
	}
}

// MoveStatus is the only change of a table's status.
type MoveStatus struct {
	From, To protocol.TableStatus
	Reason   string
	// NextHandID retires the id of any hand that the change voids.
	NextHandID string
}

func (c MoveStatus) mirror(t *Table, _ Receipt) {
	t.status, t.reason, t.nextHandID = c.To, c.Reason, c.NextHandID
}

// Release gives up a table between hands, so that its next owner voids nothing.
type Release struct{}

func (Release) mirror(t *Table, _ Receipt) { t.released = true }

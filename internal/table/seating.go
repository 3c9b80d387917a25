package table

import (
	"slices"

	"github.com/pitboss-poker/pitboss/protocol"
)

// Sit seats a player at a lobby table, paying from their bankroll.
type Sit struct {
	Player Player
	Link   Link
	BuyIn  int64
	// Carried is the stack of a player being moved here, which they sit with in place of BuyIn.
	Carried int64
}

func (c Sit) apply(t *Table) {
	t.inTurn(func() {
		index := slices.Index(t.seats, nil)
		if s := t.seatOf(c.Player.ID); s != nil {
			t.refuseAlreadySeated(s)
			return
		}
		if index < 0 || !t.open() || t.draining != nil {
			t.refuse(protocol.CodeUnavailable, "the table has no seat to give")
			return
		}
		id := t.entropy.ID()
		payment := BuyIn{SeatID: id, PlayerID: c.Player.ID, Amount: c.BuyIn, MayGrant: true}
		if c.Carried > 0 {
			payment.Amount, payment.MayGrant = c.Carried, false
		}
		t.write([]Change{
			AddSeat{SeatID: id, Index: index, Player: c.Player, BuyIn: c.BuyIn},
			payment,
			MoveSeat{SeatID: id, Player: c.Player, From: protocol.StateReserved, To: protocol.StateSeated},
		}, func(Receipt) {
			s := t.seats[index]
			s.link = c.Link
			t.dealAt = t.now // As on the original wire, a newcomer cuts the pause short.
			t.welcome(s)
			t.succeed()
		})
	})
}

func (t *Table) refuseAlreadySeated(s *seat) { t.answer(Answer{Refusal: AlreadySeated(t.id, s.Index)}) }

// AlreadySeated is the refusal of a second seat. It names the first.
func AlreadySeated(tableID string, seat int) *protocol.Error {
	return &protocol.Error{Code: protocol.CodeAlreadySeated, Message: "you already have a seat", TableID: tableID, Seat: &seat}
}

func (t *Table) welcome(s *seat) {
	t.announceExcept(s, &protocol.PlayerJoined{Player: t.player(s)})
	t.showTable(s)
}

// showTable sends what a player gets on joining.
func (t *Table) showTable(s *seat) {
	joined := &protocol.TableJoined{Seat: s.Index}
	for other := range t.occupied() {
		joined.Players = append(joined.Players, t.player(other))
	}
	t.tell(s, joined)
	t.showState(s)
	t.tell(s, t.gameState())
}

func (s *seat) moveTo(state protocol.SeatState, cause SitOutCause) MoveSeat {
	return MoveSeat{SeatID: s.ID, Player: s.Player, From: s.State, To: state, SitOut: cause}
}

// Leave gives up a player's seat: at once between hands, and otherwise when the hand ends.
type Leave struct {
	PlayerID string
	Cause    protocol.LeaveCause
}

func (c Leave) apply(t *Table) {
	t.withSeat(c.PlayerID, func(s *seat) {
		if s.Leaving != "" {
			t.refuse(protocol.CodeLeavePending, "you leave when this hand ends")
			return
		}
		t.standUp(s, c.Cause, t.closeWindows(s, "", Withdrawn), t.succeed)
	})
}

// standUp frees a seat in one write with the given changes. A seat in the hand is only marked.
func (t *Table) standUp(s *seat, cause protocol.LeaveCause, changes []Change, then func()) {
	if t.participant(s) != nil {
		t.write(append(changes, MarkLeaving{s.ID, cause}), func(Receipt) {
			t.tell(s, &protocol.LeaveScheduled{Seat: s.Index})
			then()
		})
		return
	}
	stack, gone := s.Stack, s.moveTo(protocol.StateGone, "")
	gone.Unheard = s.link == nil
	if stack > 0 {
		gone.From = protocol.StateCashingOut
		changes = append(changes, s.moveTo(protocol.StateCashingOut, ""), PayOut{s.ID, s.Player.ID, stack})
	}
	t.write(append(changes, gone), func(Receipt) {
		t.releaseHeld(s)
		t.announce(&protocol.PlayerLeft{
			Seat: s.Index, Name: s.Player.Name, Reason: leaveReason(s, cause), Cause: cause, Stack: stack,
		})
		t.seats[s.Index] = nil
		then()
	})
}

// leaveReason keeps to the three reasons that existing bots know.
func leaveReason(s *seat, cause protocol.LeaveCause) string {
	switch {
	case cause == protocol.CauseBusted:
		return protocol.ReasonBusted
	case cause == protocol.CauseDisconnected, cause == protocol.CauseTimedOut && s.link == nil:
		return protocol.ReasonDisconnected
	default:
		return protocol.ReasonLeft
	}
}

// freeLeaver frees one seat whose leaving waited for a hand, and reports whether there was one.
func (t *Table) freeLeaver() bool {
	s := t.findSeat(func(s *seat) bool { return s.Leaving != "" && t.participant(s) == nil })
	if s == nil || !t.open() {
		return false
	}
	t.standUp(s, s.Leaving, t.closeWindows(s, "", Withdrawn), func() {})
	return true
}

// Disband stands up the only player at a lobby table and closes it, so that they can be moved.
type Disband struct{ PlayerID string }

func (c Disband) apply(t *Table) {
	t.withSeat(c.PlayerID, func(s *seat) {
		if !s.readyToPlay() || t.findSeat(func(other *seat) bool { return other != s }) != nil {
			t.refuse(protocol.CodeUnavailable, "the player is no longer waiting alone")
			return
		}
		carried := Answer{Stack: s.Stack, BuyIn: s.BuyIn}
		closing := MoveStatus{From: t.status, To: protocol.StatusClosed, Reason: ReasonTooFewPlayers, NextHandID: t.nextHandID}
		t.standUp(s, protocol.CauseMoved, t.closeWindows(s, "", Withdrawn), func() {
			t.write([]Change{closing}, func(Receipt) {
				t.tell(s, &protocol.TableClosed{Reason: t.reason})
				t.answer(carried)
			})
		})
	})
}

package table

import "github.com/pitboss-poker/pitboss/protocol"

// Reasons that a table gives for its own status.
const (
	// ReasonInvariant freezes a table whose memory and stored state disagree.
	ReasonInvariant = "invariant_broken"
	// ReasonTooFewPlayers closes a lobby table whose last player was moved.
	ReasonTooFewPlayers = "insufficient_players"
)

// requireOpen refuses the command unless the table is open.
func (t *Table) requireOpen() bool {
	switch {
	case t.open():
		return true
	case t.status == protocol.StatusClosed:
		t.refuse(protocol.CodeTableClosed, "the table is closed")
	default:
		t.refuse(protocol.CodeTableFrozen, "the table is frozen; your chips are safe")
	}
	return false
}

// Break freezes an open table whose driver found it at fault.
type Break struct{ Cause error }

func (c Break) apply(t *Table) {
	if t.open() {
		t.breakDown(c.Cause)
	}
}

func (t *Table) moveStatus(to protocol.TableStatus, reason string) {
	t.write([]Change{MoveStatus{From: t.status, To: to, Reason: reason, NextHandID: t.entropy.ID()}}, func(Receipt) {
		t.broken = ""
		t.announce(&protocol.TableStateChanged{Status: t.status, Reason: t.statusReason()})
		if t.hand != nil {
			t.voidHand("table_frozen")
		}
		t.announce(t.gameState())
		t.succeed()
	})
}

func (t *Table) statusReason() *string {
	if t.reason == "" {
		return nil
	}
	return new(t.reason)
}

func (t *Table) gameState() *protocol.GameState {
	state := &protocol.GameState{
		Settings: protocol.GameSettings{
			Name: t.rules.Name, Kind: string(t.rules.Kind), Seats: t.rules.Seats,
			SmallBlind: t.rules.SmallBlind, BigBlind: t.rules.BigBlind,
			MinBuyIn: t.rules.MinBuyIn, MaxBuyIn: t.rules.MaxBuyIn,
			BustRebuyWindowSeconds: t.timing.BustRebuyWindow.Seconds(),
			TableStatus:            t.status, TableStatusReason: t.statusReason(),
		},
		Seats: []protocol.GameSeat{},
	}
	for s := range t.occupied() {
		state.Seats = append(state.Seats, s.Public())
	}
	return state
}

// Drain lets the hand in play finish, deals no other, and then releases the table.
type Drain struct{}

func (Drain) apply(t *Table) { t.draining, t.rosterChanged = new(t.ticket), true }

func (t *Table) release() {
	t.ticket = *t.draining
	t.write([]Change{Release{}}, func(Receipt) { t.succeed() })
	t.ticket = 0
}

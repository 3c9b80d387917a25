package client

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/pitboss-poker/pitboss/protocol"
)

// A decision is the one answer to one turn token.
type decision struct {
	token   string
	turn    Turn
	offered menu

	cancel context.CancelFunc
	chosen chan Move
	// idle is closed once this call of Decide and all earlier ones have returned.
	idle chan struct{}

	// action is the exact payload, kept for retries. It is nil while Decide runs.
	action *protocol.Action
	sent   bool
	// open is whether the server may still be waiting for the action.
	open bool
}

func (d *decision) moves() <-chan Move {
	if d == nil {
		return nil
	}
	return d.chosen
}

func (d *decision) unresolved() bool { return d != nil && d.open && d.action != nil }

func (d *decision) choose(move Move) {
	move = d.offered.legal(&d.turn, move)
	d.action = &protocol.Action{
		HandID: d.turn.HandID, TurnToken: d.token, ClientActionID: rand.Text(),
		Action: move.Action, Amount: protocol.Amount(move.Amount),
	}
}

// answeredBy allows for an empty id, since a rejection need not name the action.
func (d *decision) answeredBy(id string) bool {
	return d.unresolved() && d.sent && (id == "" || id == d.action.ClientActionID)
}

func (s *session) endTurn() {
	if s.decision != nil {
		s.decision.open = false
		s.decision.cancel()
	}
}

// offerLiveTurn joins your_turn to the snapshot before it, which has the cards and the bets.
func (s *session) offerLiveTurn(m protocol.Message) {
	turn, ok := m.(*protocol.YourTurn)
	if !ok {
		return
	}
	state := s.snapshot
	if !s.seated || state == nil || state.Hero == nil || len(state.Hero.HoleCards) == 0 ||
		state.HandID != turn.HandID || state.Pot != turn.Pot || len(state.Board) != len(turn.CommunityCards) {
		s.sit(turn.Seat)
		s.startRecovery()
		return
	}
	s.offerTurn(state, turn.TurnToken, turn.ValidActions, localDeadline(turn.Deadline, turn.TS))
}

// resumeTurn settles the turn by a resync snapshot.
func (s *session) resumeTurn(state *protocol.TableState) {
	hero, d := state.Hero, s.decision
	switch {
	case hero.TurnToken != "" && len(hero.ValidActions) > 0:
		s.offerTurn(state, hero.TurnToken, hero.ValidActions, localDeadline(hero.Deadline, state.TS))
	case d.unresolved() && d.sent && d.turn.HandID == state.HandID:
		// The replay did not say what became of the action. Sending it again will.
	default:
		s.endTurn()
	}
}

func (s *session) offerTurn(state *protocol.TableState, token string, offered menu, deadline time.Time) {
	if s.leave != staying {
		return // The server folds a player who is leaving.
	}
	previous := s.decision
	if previous != nil && previous.token == token && previous.turn.HandID == state.HandID {
		previous.open = true
		return
	}
	s.endTurn()
	ctx, cancel := s.turnContext(deadline)
	d := &decision{
		token: token, turn: newTurn(state, offered, deadline), offered: offered, open: true,
		cancel: cancel, chosen: make(chan Move, 1), idle: make(chan struct{}),
	}
	s.decision = d
	turn, decide := d.turn, s.bot.Decide
	go func() {
		defer close(d.idle)
		if previous != nil {
			<-previous.idle
		}
		if previous != nil && ctx.Err() != nil {
			d.chosen <- Move{} // The turn went by during the call before.
			return
		}
		d.chosen <- decide(ctx, &turn)
	}()
}

// followTurn closes the decision when a message shows that its turn is over.
func (s *session) followTurn(m protocol.Message) {
	if rejection, ok := m.(*protocol.ActionRejected); ok {
		s.rejected(rejection)
	}
	d, over := s.decision, false
	if d == nil {
		return
	}
	switch m := m.(type) {
	case *protocol.ActionAck:
		over = d.answeredBy(m.ClientActionID)
		// The connection has carried a whole turn, so it is a healthy one.
		s.reconnects.Reset()
		s.refusals.Reset()
	case *protocol.PlayerAction:
		over = m.Seat == s.seat && m.HandID == d.turn.HandID
	case *protocol.HandResult:
		over = m.HandID == d.turn.HandID
	case *protocol.HandVoided:
		over = m.HandID == d.turn.HandID
	}
	if over {
		s.endTurn()
	}
}

func (s *session) rejected(r *protocol.ActionRejected) {
	if r.Code == protocol.CodeUnavailable || r.Code == protocol.CodeRateLimited {
		s.askLater()
		return
	}
	s.result.Rejections++
	s.bot.Logger.Warn("action rejected", "code", r.Code, "reason", r.Reason)
	d := s.decision
	if !d.answeredBy(r.ClientActionID) {
		return
	}
	passive := d.action.Action == protocol.Check || d.action.Action == protocol.Fold
	switch {
	case r.Code == protocol.CodeNotAtTable || r.Code == protocol.CodeTableNotFound:
		s.recoveryFailed()
	case (r.Code == protocol.CodeInvalidAction || r.Code == protocol.CodeActionIDConflict) && !passive:
		d.choose(d.turn.CheckOrFold()) // The token is still good, and the table is waiting.
	default:
		s.endTurn()
	}
}

package client

import (
	"slices"
	"strings"

	"github.com/pitboss-poker/pitboss/protocol"
)

// receive takes one frame from the socket. An error ends the connection.
func (s *session) receive(frame []byte) error {
	m, err := protocol.DecodeServer(frame)
	if err != nil {
		s.bot.Logger.Warn("skipping a frame", "cause", err)
		return nil
	}
	switch m := m.(type) {
	case *protocol.ResyncResponse:
		s.resynced(m, frame)
	case *protocol.Error:
		return s.refused(m)
	default:
		if s.admit(m, frame) {
			s.apply(m)
			s.offerLiveTurn(m)
		}
	}
	return nil
}

// admit reports whether a live message is to be applied now.
func (s *session) admit(m protocol.Message, frame []byte) bool {
	header := headerOf(m)
	if header == nil {
		return true
	}
	if header.TableID != s.table {
		if _, joined := m.(*protocol.TableJoined); s.seated && !joined {
			return false // A straggler from the table before.
		}
		s.finishRecovery(nil)
		s.table, s.mark, s.seated = header.TableID, 0, false
	}
	if header.TableSeq <= s.mark {
		return false
	}
	switch m := m.(type) {
	case *protocol.TableClosed:
		s.finishRecovery(nil)
	case *protocol.TableState:
		if !s.trust(m, frame) {
			return false
		}
	}
	if s.recovery != nil {
		s.recovery.hold(m)
		return false
	}
	return true
}

// headerOf returns nil for a message that no table numbered.
func headerOf(m protocol.Message) *protocol.Envelope {
	if e, ok := m.(protocol.Enveloped); ok && e.Header().TableID != "" {
		return e.Header()
	}
	return nil
}

// apply takes a message, live or replayed, into the session's state, unless it did so before.
func (s *session) apply(m protocol.Message) {
	if header := headerOf(m); header != nil {
		if header.TableSeq <= s.mark {
			return
		}
		s.mark = header.TableSeq
	}
	if s.tally.repeats(m) || s.repeatsDeposit(m) {
		return
	}
	if err := s.seater.observe(m); err != nil && s.leave == staying {
		s.failure = err
		s.startLeaving()
	}
	s.followEntry(m)
	s.followSeat(m)
	s.followTurn(m)
	if s.bot.OnMessage != nil {
		s.bot.OnMessage(m)
	}
	if hand, played := s.tally.observe(m, s.seat); played {
		s.count(hand)
	}
}

// repeatsDeposit reports an answer to a deposit that was heard before.
func (s *session) repeatsDeposit(m protocol.Message) bool {
	const remembered = 8
	answer := m.MessageType()
	switch m := m.(type) {
	case *protocol.DepositPending:
		answer += m.RequestID
	case *protocol.DepositCredited:
		answer += m.RequestID
	case *protocol.DepositClaimed:
		answer += m.RequestID
	default:
		return false
	}
	if slices.Contains(s.deposits, answer) {
		return true
	}
	s.deposits = append(s.deposits[max(0, len(s.deposits)-remembered):], answer)
	return false
}

func (s *session) followSeat(m protocol.Message) {
	switch m := m.(type) {
	case *protocol.Connected:
		s.greet(m)
	case *protocol.TableJoined:
		s.sit(m.Seat)
		s.refusals.Reset()
	case *protocol.SeatReserved:
		s.sit(m.Seat)
	case *protocol.ReservationReleased:
		s.stand(false)
	case *protocol.DepositClaimed:
		s.claimID = m.ClaimID
	case *protocol.TableState:
		s.snapshot = m
	case *protocol.TableStateChanged:
		s.asked = nil // What a freeze refused may work now.
	case *protocol.SeatStateChanged:
		if m.Seat == s.seat && m.State == protocol.StateCashingOut {
			s.leaveStored()
		}
	case *protocol.LeaveScheduled:
		s.leaveStored()
	case *protocol.PlayerLeft:
		if m.Seat == s.seat {
			s.stand(m.Cause == protocol.CauseMoved)
		}
	case *protocol.TableClosed:
		if s.seated {
			s.stand(true)
		}
	}
}

func (s *session) greet(m *protocol.Connected) {
	s.greeted, s.everGreeted, s.asked = true, true, nil
	s.leave = min(s.leave, leaveWanted)
	if m.TableID != "" {
		s.recoverSeat(m.TableID, m.Seat)
	}
	s.seater.restart(s.seated)
}

func (s *session) sit(seat int) {
	if !s.seated || (s.seat != seat && s.seat != noSeat) {
		s.endTurn()
		s.tally.newSeat()
		s.leave = min(s.leave, leaveWanted)
	}
	s.seated, s.seat = true, seat
}

// stand notes that the seat is gone. If the server may be finding the player another, a bot that
// is leaving has to say so once more.
func (s *session) stand(requeued bool) {
	s.seated, s.seat, s.snapshot, s.asked, s.entrant = false, noSeat, nil, nil, false
	s.retry.Reset(s.client.timing.answer)
	s.endTurn()
	s.seater.restart(false)
	switch {
	case s.leave == staying:
	case requeued:
		s.leave = leaveWanted
	default:
		s.leave = leaveConfirmed
	}
}

func (s *session) leaveStored() {
	if s.leave == leaveWanted {
		s.leave = leaveScheduled
	}
}

func (s *session) count(hand Hand) {
	if s.bot.Hands > 0 && s.result.Hands == s.bot.Hands {
		return // Dealt before the leave reached the table.
	}
	s.result.Hands++
	s.result.Net += hand.Net
	if s.bot.OnHand != nil {
		s.bot.OnHand(hand)
	}
	if s.result.Hands == s.bot.Hands {
		s.startLeaving()
	}
}

func (s *session) refused(e *protocol.Error) error {
	s.apply(e)
	switch e.Code {
	case protocol.CodeAuthFailed:
		return ErrAuthFailed
	case protocol.CodeRateLimited, protocol.CodeUnavailable:
		if strings.Contains(e.Message, "connection attempt") {
			return errThrottled
		}
		if s.greeted {
			s.askLater()
		}
	case protocol.CodeAlreadySeated:
		if e.TableID == "" && e.TournamentID != "" {
			break // The event will seat the player.
		}
		if e.TableID == "" {
			return e // A new connection begins by looking the seat up.
		}
		if !s.seated || e.TableID != s.table {
			s.recoverSeat(e.TableID, e.Seat)
		}
	case protocol.CodeNotAtTable, protocol.CodeTableNotFound, protocol.CodeTableClosed:
		s.recoveryFailed()
		if s.leave != staying {
			s.leave = leaveConfirmed
		}
	case protocol.CodeLeavePending:
		s.leaveStored()
	case protocol.CodeDepositInFlight:
		s.askLater()
	case protocol.CodeAlreadyInLobby, protocol.CodeCannotRebuy, protocol.CodeNoChips, protocol.CodeNoBlindRequest:
	default:
		s.bot.Logger.Warn("request refused", "code", e.Code, "message", e.Message)
	}
	return nil
}

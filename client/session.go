package client

import (
	"context"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/pitboss-poker/pitboss/protocol"
)

const noSeat = -1

// A session is one call of Play. It outlives its connections, and one goroutine owns it.
//
// Messages from the server only change its state. What to send follows from that state (see
// need), so a reconnect, a refusal and a lost answer are all mended alike: by asking again.
type session struct {
	client *Client
	bot    Bot
	seater seater
	result Result
	// turnContext makes the context of a call of Decide, from that of Play.
	turnContext func(deadline time.Time) (context.Context, context.CancelFunc)

	reconnects           *backoff.ExponentialBackOff
	greeted, everGreeted bool

	// asked is the request last sent. It is sent again when retry fires, if still needed.
	asked    protocol.Message
	retry    *time.Timer
	refusals *backoff.ExponentialBackOff

	// table is the one whose frames are followed, and mark its highest applied table_seq.
	table  string
	mark   int64
	seated bool
	seat   int
	// entrant means that the seat is in a tournament.
	entrant  bool
	snapshot *protocol.TableState
	recovery *recovery
	// doubted is the last hand in which a snapshot failed its hash.
	doubted *protocol.HandID

	tally    tally
	decision *decision
	leave    leaveStage
	// failure is why the seater made the bot leave.
	failure error

	// deposits are the latest answers to deposits, which come again whenever one is repeated.
	deposits []string
	// claimID is a claim that one of them became, until it is redeemed.
	claimID string
	// unpaid has the error of a payment that failed.
	unpaid chan error
}

type leaveStage int

const (
	staying leaveStage = iota
	leaveWanted
	leaveScheduled
	leaveConfirmed
)

func newSession(ctx context.Context, c *Client, bot Bot, seater seater) *session {
	return &session{
		client: c, bot: bot, seater: seater, seat: noSeat, unpaid: make(chan error, 1),
		reconnects: c.newBackOff(), refusals: c.newBackOff(), retry: time.NewTimer(c.timing.answer),
		turnContext: func(deadline time.Time) (context.Context, context.CancelFunc) {
			return context.WithDeadline(ctx, deadline)
		},
	}
}

// serve runs the session over one link, until the bot has left or the link or ctx ends.
func (s *session) serve(ctx context.Context, l *link) error {
	s.greeted = false
	s.retry.Reset(s.client.timing.answer)
	leave, wishes := s.bot.Leave, s.seater.wishes()
	for s.leave != leaveConfirmed {
		// Checked before asking: a move from a Decide that was cut short must not be played.
		if ctx.Err() != nil {
			s.sayFarewell(l)
			return ctx.Err()
		}
		s.redeemClaim(ctx)
		s.pay(ctx)
		s.ask(l)
		var err error
		select {
		case frame, open := <-l.frames:
			if !open {
				return l.err
			}
			err = s.receive(frame)
		case move := <-s.decision.moves():
			s.decision.choose(move)
		case <-s.retry.C:
			err = s.askAgain(ctx)
		case failure := <-s.unpaid:
			if s.leave == staying {
				s.failure = failure
				s.startLeaving()
			}
		case <-leave:
			leave = nil
			s.startLeaving()
		case out, open := <-wishes:
			if open {
				s.seater.wish(out)
			} else {
				wishes = nil
			}
		case <-ctx.Done():
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// redeemClaim holds up no turn: a deposit becomes a claim only once its seat is gone.
func (s *session) redeemClaim(ctx context.Context) {
	if s.claimID == "" {
		return
	}
	if _, err := s.client.Redeem(ctx, s.claimID); err != nil {
		s.bot.Logger.Warn("a deposit remains a claim", "claim", s.claimID, "cause", err)
	}
	s.claimID = ""
}

// pay holds up no turn, and outlives the link.
func (s *session) pay(ctx context.Context) {
	payment := s.seater.payment()
	if payment == nil || s.leave != staying {
		return
	}
	go func() {
		if err := payment(ctx); err != nil {
			select {
			case s.unpaid <- fmt.Errorf("pay a deposit: %w", err):
			default: // The first failure is enough.
			}
		}
	}()
}

// need returns the most urgent request that has had no answer, or nil. The pointer stays the same
// for as long as the request does.
func (s *session) need() protocol.Message {
	switch {
	case !s.greeted:
		return nil
	case s.recovery != nil:
		return s.recovery.request
	case s.leave == leaveWanted:
		return leaveTable
	case s.leave != staying:
		return nil
	case s.decision.unresolved():
		return s.decision.action
	}
	return s.seater.request()
}

var leaveTable = &protocol.LeaveTable{}

func (s *session) ask(l *link) {
	request := s.need()
	if request != nil && request != s.asked {
		l.send(request)
		s.retry.Reset(s.client.timing.answer)
		if _, acted := request.(*protocol.Action); acted {
			s.decision.sent = true
		}
	}
	s.asked = request
}

// askLater puts off the request now needed, for longer after each refusal in a row.
func (s *session) askLater() {
	s.asked = s.need()
	s.retry.Reset(s.refusals.NextBackOff())
}

func (s *session) askAgain(ctx context.Context) error {
	if !s.greeted {
		return errNoGreeting
	}
	s.asked = nil
	if s.leave == leaveWanted && !s.seated {
		s.leave = leaveConfirmed // At most a lobby place is left, and it goes with the socket.
	}
	if s.awaited() != "" && !s.seated {
		s.retry.Reset(s.client.timing.answer)
		return s.lookUpSeat(ctx)
	}
	if s.seatWindowOver() {
		return s.lookUpSeat(ctx)
	}
	return nil
}

func (s *session) startLeaving() {
	s.leave = max(s.leave, leaveWanted)
	s.endTurn()
}

// sayFarewell gives up the seat after the context has ended. It waits until the server has stored the
// wish, since a frame sent just before closing can be lost, but not for the hand to end.
func (s *session) sayFarewell(l *link) {
	if s.bot.KeepSeat {
		return
	}
	s.startLeaving()
	timeout := time.After(s.client.timing.farewell)
	for {
		s.finishRecovery(nil)
		if s.leave != leaveWanted {
			return
		}
		s.ask(l)
		select {
		case frame, open := <-l.frames:
			if !open || s.receive(frame) != nil {
				return
			}
		case <-s.retry.C:
			s.asked = nil
		case <-timeout:
			return
		}
	}
}

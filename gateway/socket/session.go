package socket

import (
	"context"
	"errors"
	"time"

	"github.com/pitboss-poker/pitboss/gateway/lobby"
	"github.com/pitboss-poker/pitboss/internal/ratelimit"
	"github.com/pitboss-poker/pitboss/internal/table"
	"github.com/pitboss-poker/pitboss/protocol"
)

const (
	messagesPerSecond = 20
	floodSpan         = 5 * time.Second
	floodWarnAt       = 10
	floodKickAt       = 20
)

// session is a player's connection.
type session struct {
	*conn
	server *Server
	player table.Player
	// busy is full while a message is being handled, by the reader or by a room. Taking them one
	// at a time keeps the answers in order, and stops one client from filling a room's inbox.
	// Whoever handles the message owns the two windows below.
	busy           chan struct{}
	messages       ratelimit.Window
	invalidActions ratelimit.Window
}

func newSession(server *Server, c *conn, player table.Player) *session {
	return &session{
		conn: c, server: server, player: player, busy: make(chan struct{}, 1),
		messages:       ratelimit.Window{Limit: messagesPerSecond, Span: time.Second},
		invalidActions: ratelimit.Window{Limit: floodKickAt, Span: floodSpan},
	}
}

// Tell implements [lobby.Client].
func (s *session) Tell(m protocol.Message) {
	frame, err := protocol.Encode(m)
	if err != nil {
		s.server.Log.Error("cannot encode a message", "error", err)
		return
	}
	s.Send(frame)
}

// Reject implements [lobby.Client].
func (s *session) Reject(ctx context.Context, refusal *protocol.Error) {
	s.sendRejection(ctx, refusal.Code, refusal)
}

func (s *session) rejectAction(ctx context.Context, a *protocol.Action, refusal *protocol.Error) {
	s.sendRejection(ctx, refusal.Code, &protocol.ActionRejected{
		Code: refusal.Code, Reason: refusal.Message, Details: protocol.RejectionDetails{Code: refusal.Code}, ClientActionID: a.ClientActionID,
	})
}

// sendRejection is the one way by which a coded rejection reaches a socket.
func (s *session) sendRejection(ctx context.Context, code protocol.Code, m protocol.Message) {
	s.server.Log.DebugContext(ctx, "rejected a message", "player_id", s.player.ID, "code", code)
	s.Tell(m)
}

func (s *session) receive(ctx context.Context, frame []byte) {
	s.busy <- struct{}{}
	message, err := protocol.DecodeClient(frame)
	action, isAction := message.(*protocol.Action)
	if s.server.RateLimits && s.messages.Full(time.Now()) {
		s.finish(ctx, protocol.Errorf(protocol.CodeRateLimited, "over %d messages a second; this one was discarded", messagesPerSecond))
		return
	}
	if isAction {
		s.act(ctx, action)
		return
	}
	s.messages.Add(time.Now())
	if refusal, invalid := errors.AsType[*protocol.Error](err); invalid {
		s.finish(ctx, refusal)
	} else if request, ok := message.(*protocol.ResyncRequest); ok {
		s.resync(ctx, request)
	} else {
		s.runErrand(ctx, s.errandFor(message))
		s.finish(ctx, nil)
	}
}

// finish ends the handling of a message.
func (s *session) finish(ctx context.Context, refusal *protocol.Error) {
	if refusal != nil {
		s.Reject(ctx, refusal)
	}
	<-s.busy
}

func (s *session) errandFor(message protocol.Message) lobby.Errand {
	l, id := s.server.Lobby, s.player.ID
	switch m := message.(type) {
	case *protocol.JoinLobby:
		return l.Join(s.player, m.Chips())
	case *protocol.LeaveTable:
		return l.Leave(id, protocol.CauseRequested)
	case *protocol.Rebuy:
		return l.Rebuy(id, &protocol.RebuyConfirmed{})
	case *protocol.SetAutoRebuy:
		return l.SetAutoRebuy(id, *m.Enabled)
	default:
		return func(context.Context) *protocol.Error {
			return protocol.Errorf(protocol.CodeUnknownMessage, "this server does not take %s", m.MessageType())
		}
	}
}

func (s *session) runErrand(ctx context.Context, errand lobby.Errand) {
	s.server.Lobby.Run(ctx, s.player.ID, errand, func(refusal *protocol.Error) {
		if refusal != nil {
			s.Reject(ctx, refusal)
		}
	})
}

func (s *session) resync(ctx context.Context, request *protocol.ResyncRequest) {
	r, refusal := s.server.Lobby.RoomToResync(ctx, s.player.ID, request.TableID)
	if refusal != nil {
		s.finish(ctx, refusal)
		return
	}
	command := table.Resync{PlayerID: s.player.ID, Link: s, After: request.LastTableSeq}
	r.Submit(ctx, command, func(a table.Answer) { s.finish(ctx, a.Refusal) })
}

func (s *session) act(ctx context.Context, action *protocol.Action) {
	answered := func(a table.Answer) {
		if a.Refusal != nil {
			s.rejectAction(ctx, action, a.Refusal)
		}
		s.charge(ctx, a)
		s.finish(ctx, nil)
	}
	if r := s.server.Lobby.RoomOf(s.player.ID); r != nil {
		r.Submit(ctx, table.Act{PlayerID: s.player.ID, Action: *action}, answered)
	} else {
		answered(table.Answer{Refusal: lobby.NoSeat()})
	}
}

// charge counts an action against the limits. An accepted one is free. One that a table found
// invalid counts toward a flood. Any other, and any past a flood kick, is a message like the rest.
func (s *session) charge(ctx context.Context, a table.Answer) {
	if !s.server.RateLimits || a.Refusal == nil && !a.Replayed {
		return
	}
	now := time.Now()
	if a.Replayed || blameless(a.Refusal.Code) || s.invalidActions.Full(now) {
		s.messages.Add(now)
		return
	}
	s.invalidActions.Add(now)
	switch s.invalidActions.Count(now) {
	case floodWarnAt:
		s.Reject(ctx, protocol.Errorf(protocol.CodeFloodWarning, "%d invalid actions within %s; %d cost the seat", floodWarnAt, floodSpan, floodKickAt))
	case floodKickAt:
		s.Reject(ctx, protocol.Errorf(protocol.CodeFloodKick, "%d invalid actions within %s; you lose your seat", floodKickAt, floodSpan))
		s.runErrand(ctx, s.server.Lobby.Leave(s.player.ID, protocol.CauseFlood))
	}
}

func blameless(code protocol.Code) bool {
	return code == protocol.CodeNotAtTable || code == protocol.CodeUnavailable || code == protocol.CodeTableFrozen
}

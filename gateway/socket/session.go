package socket

import (
	"context"
	"errors"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/pitboss-poker/pitboss/gateway/lobby"
	"github.com/pitboss-poker/pitboss/gateway/wsconn"
	"github.com/pitboss-poker/pitboss/internal/ratelimit"
	"github.com/pitboss-poker/pitboss/internal/table"
	"github.com/pitboss-poker/pitboss/internal/telemetry"
	"github.com/pitboss-poker/pitboss/protocol"
)

const (
	messagesPerSecond = 20
	floodSpan         = 5 * time.Second
	floodWarnAt       = 10
	floodKickAt       = 20
)

const errorCode = attribute.Key("error.code")

// session is a player's connection.
type session struct {
	*wsconn.Conn
	server *Server
	player table.Player
	serial int64
	// busy is full while a message is being handled, by the reader or by a room. Taking them one
	// at a time keeps the answers in order, and stops one client from filling a room's inbox.
	// Whoever handles the message owns the two windows below.
	busy           chan struct{}
	messages       ratelimit.Window
	invalidActions ratelimit.Window
}

func newSession(server *Server, c *wsconn.Conn, player table.Player, serial int64) *session {
	return &session{
		Conn: c, server: server, player: player, serial: serial, busy: make(chan struct{}, 1),
		messages:       ratelimit.Window{Limit: messagesPerSecond, Span: time.Second},
		invalidActions: ratelimit.Window{Limit: floodKickAt, Span: floodSpan},
	}
}

// Serial implements [lobby.Client].
func (s *session) Serial() int64 { return s.serial }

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
	telemetry.Mark(ctx, "table.rejection", nil, telemetry.PlayerID.String(s.player.ID), errorCode.String(string(code)))
	telemetry.Rejections.Add(ctx, 1, metric.WithAttributes(errorCode.String(string(code))))
	s.Tell(m)
}

func (s *session) receive(ctx context.Context, frame []byte) {
	s.busy <- struct{}{}
	message, err := protocol.DecodeClient(frame)
	name := "socket.invalid"
	if err == nil {
		name = "socket." + message.MessageType()
	}
	ctx, _ = telemetry.Start(ctx, name, telemetry.PlayerID.String(s.player.ID))
	action, isAction := message.(*protocol.Action)
	if s.server.RateLimits && s.messages.Full(time.Now()) {
		s.finish(ctx, protocol.Errorf(protocol.CodeRateLimited, "over %d messages a second; this one was discarded", messagesPerSecond))
		time.Sleep(wsconn.FloodPause)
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
		s.server.Lobby.Run(ctx, s.player.ID, s.errandFor(message), func(refusal *protocol.Error) { s.conclude(ctx, refusal) })
		<-s.busy
	}
}

// finish ends the handling of a message, and lets the next one in.
func (s *session) finish(ctx context.Context, refusal *protocol.Error) {
	s.conclude(ctx, refusal)
	<-s.busy
}

// conclude sends a message's refusal, if it has one, and ends its span.
func (s *session) conclude(ctx context.Context, refusal *protocol.Error) {
	if refusal != nil {
		s.Reject(ctx, refusal)
	}
	trace.SpanFromContext(ctx).End()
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
	case *protocol.ReserveSeat:
		return l.Reserve(s.player, m)
	case *protocol.Deposit:
		return l.Deposit(id, m)
	case *protocol.SitOut:
		return l.AtOwnTable(id, table.SitOut{PlayerID: id})
	case *protocol.SitIn:
		return l.AtOwnTable(id, table.SitOut{PlayerID: id, Back: true})
	case *protocol.SetAdvisor:
		return l.AtOwnTable(id, table.SetAdvisor{PlayerID: id, Advisor: m.Advisor})
	case *protocol.PostBlind:
		return l.AtOwnTable(id, table.PostBlind{PlayerID: id, Accept: *m.Accept})
	default:
		return func(context.Context) *protocol.Error {
			return protocol.Errorf(protocol.CodeUnknownMessage, "this server does not take %s", m.MessageType())
		}
	}
}

func (s *session) resync(ctx context.Context, request *protocol.ResyncRequest) {
	command := table.Resync{PlayerID: s.player.ID, Link: s, After: request.LastTableSeq}
	s.server.Lobby.Resync(ctx, request.TableID, command, func(a table.Answer) { s.finish(ctx, a.Refusal) })
}

func (s *session) act(ctx context.Context, action *protocol.Action) {
	s.server.Lobby.Act(ctx, table.Act{PlayerID: s.player.ID, Action: *action}, func(a table.Answer) {
		if a.Refusal != nil {
			s.rejectAction(ctx, action, a.Refusal)
		}
		s.charge(ctx, a)
		s.finish(ctx, nil)
	})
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
		s.server.Lobby.Run(ctx, s.player.ID, s.server.Lobby.Leave(s.player.ID, protocol.CauseFlood), func(*protocol.Error) {})
	}
}

func blameless(code protocol.Code) bool {
	return code == protocol.CodeNotAtTable || code == protocol.CodeUnavailable || code == protocol.CodeTableFrozen
}

package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/pitboss-poker/pitboss/protocol"
)

func tournamentPath(id string) string { return "/api/tournaments/" + url.PathEscape(id) }

// CreateTournament makes an event, without entering the player. Bad settings get an [HTTPError]
// with status 422 that names each field.
func (c *Client) CreateTournament(ctx context.Context, settings protocol.NewTournament) (protocol.Tournament, error) {
	body, err := json.Marshal(settings)
	if err != nil {
		return protocol.Tournament{}, fmt.Errorf("encode the tournament's settings: %w", err)
	}
	return call[protocol.Tournament](ctx, c, http.MethodPost, "/api/tournaments", body)
}

// Tournament returns an event with its standings.
func (c *Client) Tournament(ctx context.Context, id string) (protocol.Tournament, error) {
	return call[protocol.Tournament](ctx, c, http.MethodGet, tournamentPath(id), nil)
}

// Tournaments returns up to 100 events: those not over, and then the newest.
func (c *Client) Tournaments(ctx context.Context) ([]protocol.TournamentSummary, error) {
	list, err := call[protocol.TournamentList](ctx, c, http.MethodGet, "/api/tournaments", nil)
	return list.Tournaments, err
}

// Enter registers the player for an event and pays its buy-in, once however often it is called.
func (c *Client) Enter(ctx context.Context, tournamentID string) (protocol.Tournament, error) {
	return call[protocol.Tournament](ctx, c, http.MethodPost, tournamentPath(tournamentID)+"/register", nil)
}

// Withdraw takes the player's entry back, with a refund, before the event starts.
func (c *Client) Withdraw(ctx context.Context, tournamentID string) (protocol.Tournament, error) {
	return call[protocol.Tournament](ctx, c, http.MethodPost, tournamentPath(tournamentID)+"/unregister", nil)
}

// StartTournament starts a sit-and-go that the player made, with those who have entered.
func (c *Client) StartTournament(ctx context.Context, id string) (protocol.Tournament, error) {
	return call[protocol.Tournament](ctx, c, http.MethodPost, tournamentPath(id)+"/start", nil)
}

// CancelTournament calls off an event that the player made, before it starts, and refunds its entries.
func (c *Client) CancelTournament(ctx context.Context, id string) (protocol.Tournament, error) {
	return call[protocol.Tournament](ctx, c, http.MethodPost, tournamentPath(id)+"/cancel", nil)
}

// Forfeit takes the player out of a running event for good, once any hand of theirs has ended. They
// give up their chips, and finish behind everybody who is still in.
func (c *Client) Forfeit(ctx context.Context, tournamentID string) (protocol.Tournament, error) {
	return call[protocol.Tournament](ctx, c, http.MethodPost, tournamentPath(tournamentID)+"/forfeit", nil)
}

// Entry plays the seats that a tournament gives a player who has entered it with [Client.Enter].
// [Client.Play] returns nil once the player is out or the event is over, and at once if they are not
// in it. Leaving only sits them out, and a later Play sits them in again. See [Client.Forfeit].
type Entry struct{ TournamentID string }

func (e Entry) start() (seater, error) {
	if e.TournamentID == "" {
		return nil, errors.New("the entry has no TournamentID")
	}
	return &entrySeater{Entry: e}, nil
}

type entrySeater struct {
	Entry
	pending protocol.Message
	// arrived means that the seat is this event's, and not one that the player holds until it starts.
	arrived bool
}

func (e *entrySeater) request() protocol.Message { return e.pending }

func (*entrySeater) payment() func(context.Context) error { return nil }

func (*entrySeater) wishes() <-chan bool { return nil }

func (*entrySeater) wish(bool) {}

func (e *entrySeater) restart(seated bool) {
	e.pending = nil
	e.arrived = e.arrived && seated
}

// observe sits the player in whenever a snapshot has them out, as after timeouts or an earlier Play.
func (e *entrySeater) observe(m protocol.Message) error {
	if status, ok := m.(*protocol.TournamentStatus); ok {
		e.arrived = status.TournamentID == e.TournamentID
	}
	if state, ok := m.(*protocol.TableState); ok && state.Hero != nil && e.arrived {
		if own := seatAt(state, state.Hero.Seat); own.Status != protocol.SeatAway || own.Stack == 0 {
			e.pending = nil
		} else if e.pending == nil {
			e.pending = &protocol.SitIn{}
		}
	}
	return nil
}

// awaited is the tournament whose seats the session plays, or "".
func (s *session) awaited() string {
	if e, ok := s.seater.(*entrySeater); ok {
		return e.TournamentID
	}
	return ""
}

// followEntry ends an [Entry] when a table says that it is over. One that ends while the player has
// no seat or no connection is noticed by looking the seat up.
func (s *session) followEntry(m protocol.Message) {
	over := false
	switch m := m.(type) {
	case *protocol.TournamentStatus:
		s.entrant = true
	case *protocol.SeatStateChanged:
		if s.entrant && s.leave == leaveWanted && m.Seat == s.seat && m.State == protocol.StateSittingOut {
			s.leave = leaveConfirmed // That is all that leave_table does in a tournament.
		}
	case *protocol.PlayerLeft:
		over = m.Seat == s.seat && m.Cause != protocol.CauseMoved
	case *protocol.TableClosed:
		over = s.seated
	}
	entry, isEntry := s.seater.(*entrySeater)
	if over && isEntry && entry.arrived {
		s.stand(false)
		s.leave = leaveConfirmed
	}
}

// Package lobby knows who is connected and where they sit, runs each player's slow requests in
// order, and matches players onto lobby tables.
package lobby

import (
	"context"
	"log/slog"
	"sync"

	"github.com/gorilla/websocket"

	"github.com/pitboss-poker/pitboss/gateway/room"
	"github.com/pitboss-poker/pitboss/internal/store"
	"github.com/pitboss-poker/pitboss/internal/table"
	"github.com/pitboss-poker/pitboss/protocol"
)

// Client is a player's connection. None of its methods blocks.
type Client interface {
	table.Link
	// Tell sends a message that no table numbers.
	Tell(protocol.Message)
	Reject(context.Context, *protocol.Error)
	Close(code int, reason string)
}

// Lobby is safe for concurrent use. It never waits for a room or the database with its lock held.
type Lobby struct {
	store *store.Store
	rooms *room.Keeper
	log   *slog.Logger

	mu      sync.Mutex
	clients map[string]Client
	seats   map[string]place
	tables  map[*room.Room]*listing
	// errands holds, for each player who has any, the slow requests that wait their turn.
	errands map[string][]func()
	queue   []*entry
	entries map[string]*entry
	// opening means that a table is being made for the queue.
	opening bool
}

type place struct {
	room *room.Room
	seat int
}

// New returns a lobby with nobody in it.
func New(s *store.Store, rooms *room.Keeper, log *slog.Logger) *Lobby {
	return &Lobby{
		store: s, rooms: rooms, log: log,
		clients: map[string]Client{}, seats: map[string]place{}, tables: map[*room.Room]*listing{},
		errands: map[string][]func(){}, entries: map[string]*entry{},
	}
}

// Welcomes reports whether a player may connect. A stopping gateway takes only those whose hand
// it is finishing.
func (l *Lobby) Welcomes(playerID string) bool {
	return !l.rooms.Stopping() || l.RoomOf(playerID) != nil
}

// Attach greets a new connection and makes it the player's only one.
func (l *Lobby) Attach(ctx context.Context, player table.Player, client Client) {
	l.mu.Lock()
	greeting := &protocol.Connected{AgentID: player.ID, Name: player.Name}
	at, seated := l.seats[player.ID]
	if seated {
		greeting.TableID, greeting.Seat = at.room.ID(), &at.seat
	}
	client.Tell(greeting)
	if displaced := l.clients[player.ID]; displaced != nil {
		displaced.Close(protocol.CloseDisplaced, "a newer connection took over")
	}
	l.clients[player.ID] = client
	l.mu.Unlock()

	if seated {
		at.room.Relink(ctx, player.ID)
	}
}

// Detach follows the end of a connection. One that was displaced changes nothing.
func (l *Lobby) Detach(ctx context.Context, playerID string, client Client) {
	l.mu.Lock()
	if l.clients[playerID] != client {
		l.mu.Unlock()
		return
	}
	delete(l.clients, playerID)
	l.dequeue(l.entries[playerID])
	r := l.seats[playerID].room
	l.mu.Unlock()

	if r != nil {
		r.Relink(ctx, playerID)
	}
}

// Client returns a player's connection, or nil.
func (l *Lobby) Client(playerID string) Client {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.clients[playerID]
}

// LinkOf implements [room.Host].
func (l *Lobby) LinkOf(playerID string) table.Link { return l.Client(playerID) }

// RoomOf returns the room in which a player sits, or nil.
func (l *Lobby) RoomOf(playerID string) *room.Room {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.seats[playerID].room
}

// Publish implements [room.Host].
func (l *Lobby) Publish(r *room.Room, roster *table.Roster) {
	l.mu.Lock()
	defer l.mu.Unlock()
	t := l.tables[r]
	if t == nil {
		t = newListing(r)
		l.tables[r] = t
	}
	if t.sameAs(roster) {
		return
	}
	l.unseatAll(t)
	t.update(roster)
	for _, o := range roster.Occupants {
		l.seats[o.Player.ID] = place{r, o.Seat}
		if e := l.entries[o.Player.ID]; e != nil && e.table == t {
			l.dequeue(e)
		}
	}
	l.match()
}

// Withdraw implements [room.Host]. Players still seated are made to reconnect, so that they
// resync with whichever room comes next.
func (l *Lobby) Withdraw(r *room.Room) {
	l.mu.Lock()
	defer l.mu.Unlock()
	t := l.tables[r]
	if t == nil {
		return
	}
	for _, o := range t.Occupants {
		if client := l.clients[o.Player.ID]; client != nil {
			client.Close(websocket.CloseServiceRestart, "the table is restarting; reconnect")
		}
	}
	l.unseatAll(t)
	t.Open = false
	delete(l.tables, r)
}

func (l *Lobby) unseatAll(t *listing) {
	for _, o := range t.Occupants {
		if l.seats[o.Player.ID].room == t.room {
			delete(l.seats, o.Player.ID)
		}
	}
}

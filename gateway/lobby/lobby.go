// Package lobby knows who is connected and where they sit, runs each player's slow requests in
// order, and matches players onto lobby tables.
//
// Each gateway's lobby knows that of the whole cluster: package peer tells it of the others'
// connections and rooms. It queues, moves and closes only the players connected here.
package lobby

import (
	"log/slog"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/pitboss-poker/pitboss/gateway/room"
	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store"
)

// Lobby is safe for concurrent use. It never waits for a room or the database with its lock held.
type Lobby struct {
	store *store.Store
	rooms *room.Keeper
	log   *slog.Logger
	// tokenRules say which deposits of tokens reach a table.
	tokenRules bank.TokenRules
	// closed ends every wait for a table.
	closed <-chan struct{}

	mu sync.Mutex
	// clients are the connections to this gateway, and distant those to others.
	clients map[string]Client
	distant map[string][]Client
	tables  map[string]*listing
	// seats lists the tables that say a player sits at them, the latest last. There are two when
	// the news of a move overtakes itself on its way from two gateways.
	seats map[string][]*listing
	// revoked has, for players whose keys were replaced, the serial below which their connections are refused.
	revoked *simplelru.LRU[string, int64]

	connectionFollowers map[ConnectionFollower]bool
	roomFollowers       map[RoomFollower]bool

	// errands holds, for each player who has any, the slow requests that wait their turn.
	errands map[string][]func()
	queue   []*entry
	entries map[string]*entry
	// opening means that a table is being made for the queue.
	opening bool
}

// New returns a lobby with nobody in it, which serves until closed is.
func New(s *store.Store, rooms *room.Keeper, tokenRules bank.TokenRules, log *slog.Logger, closed <-chan struct{}) *Lobby {
	revoked, _ := simplelru.NewLRU[string, int64](rememberedRevocations, nil) // Fails only for a size under 1.
	return &Lobby{
		store: s, rooms: rooms, tokenRules: tokenRules, log: log, closed: closed, revoked: revoked,
		clients: map[string]Client{}, distant: map[string][]Client{}, tables: map[string]*listing{}, seats: map[string][]*listing{},
		connectionFollowers: map[ConnectionFollower]bool{}, roomFollowers: map[RoomFollower]bool{},
		errands: map[string][]func(){}, entries: map[string]*entry{},
	}
}

// follow adds a follower once catchUp has told it how things stand.
func follow[F comparable](l *Lobby, followers map[F]bool, f F, catchUp func()) (stop func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	catchUp()
	followers[f] = true
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(followers, f)
	}
}

package admission

import (
	"context"
	"crypto/sha256"
	"errors"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/pitboss-poker/pitboss/internal/store"
)

const (
	rememberedKeys = 50_000
	// strangersAtOnce is half of a pool of the default size.
	strangersAtOnce = 2
)

// Keys looks up API keys. That comes before any rate limit, since a limit is counted by player, so
// the lookups take turns: one at a time for a key and, for keys that have not been right here before,
// two at a time for an address. Only the database ever says that a key is right.
type Keys struct {
	// Store is the pool on which the keys are looked up.
	Store *store.Store
	// owners has the players of the keys that were right, by the keys' hashes.
	owners           *lru.Cache[string, string]
	byKey, byAddress *Turns
}

// NewKeys returns keys that are looked up on that store.
func NewKeys(s *store.Store) *Keys {
	owners, _ := lru.New[string, string](rememberedKeys) // Fails only for a size under 1.
	return &Keys{Store: s, owners: owners, byKey: NewTurns(1), byAddress: NewTurns(strangersAtOnce)}
}

func hashOf(key string) string {
	sum := sha256.Sum256([]byte(key))
	return string(sum[:])
}

// Player returns [store.ErrNotFound] for a key that is not current.
func (k *Keys) Player(ctx context.Context, key, address string) (store.Player, error) {
	done, err := k.byKey.Take(ctx, hashOf(key))
	if err != nil {
		return store.Player{}, err
	}
	defer done()
	return k.lookUp(ctx, key, address)
}

// Arrive is [Keys.Player] for a new connection, which it numbers. The key is checked after the number
// is drawn. So if the key is replaced later, any number drawn after that is higher than this one.
func (k *Keys) Arrive(ctx context.Context, key, address string) (store.Player, store.Arrival, error) {
	done, err := k.byKey.Take(ctx, hashOf(key))
	if err != nil {
		return store.Player{}, store.Arrival{}, err
	}
	defer done()
	playerID, known := k.owners.Get(hashOf(key))
	if !known {
		owner, err := k.lookUp(ctx, key, address)
		if err != nil {
			return store.Player{}, store.Arrival{}, err
		}
		playerID = owner.ID
	}
	arrival, err := k.Store.Arrive(ctx, playerID)
	if err != nil {
		return store.Player{}, store.Arrival{}, err
	}
	player, err := k.lookUp(ctx, key, address)
	if err != nil {
		return store.Player{}, store.Arrival{}, err
	}
	return player, arrival, nil
}

func (k *Keys) lookUp(ctx context.Context, key, address string) (store.Player, error) {
	hash := hashOf(key)
	if !k.owners.Contains(hash) {
		done, err := k.byAddress.Take(ctx, address)
		if err != nil {
			return store.Player{}, err
		}
		defer done()
	}
	player, err := k.Store.PlayerByKey(ctx, key)
	if err == nil {
		k.owners.Add(hash, player.ID)
	} else if errors.Is(err, store.ErrNotFound) {
		k.owners.Remove(hash)
	}
	return player, err
}

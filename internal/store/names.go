package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// MaxNames is how many names one player may ever have. Nobody else can use them, so without a
// limit one player could take every good one.
const MaxNames = 10

// Refusals of a name, beside [ErrNameTaken].
var (
	ErrNameReserved = errors.New("that name is reserved for the house")
	ErrTooManyNames = fmt.Errorf("a player may use %d names in all; go back to one that you have had", MaxNames)
)

var (
	// The house has these words alone or with a number, as in dealer2.
	houseWords = []string{"administrator", "dealer", "floor", "moderator", "official", "operator", "root", "server", "staff", "support", "system"}
	// It has these with any further words too, as in house_shark9.
	housePrefixes = []string{"admin", "house", "pitboss"}

	// blur is coarser than the database's look_of_name, since no innocent name is near these few words.
	blur = strings.NewReplacer("i", "l", "1", "l", "0", "o", "rn", "m")
)

// reserved reports whether a player with this name would pass for the house.
func reserved(name string) bool {
	name = strings.Trim(strings.ToLower(name), "_")
	firstWord, _, _ := strings.Cut(name, "_")
	return readsAsAny(name, houseWords) || readsAsAny(firstWord, housePrefixes)
}

// readsAsAny ignores a number at the end of the text.
func readsAsAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		// The number is blurred with the rest, and so may have become l and o.
		rest, found := strings.CutPrefix(blur.Replace(text), blur.Replace(word))
		return found && strings.Trim(text[len(text)-len(rest):], "_0123456789") == ""
	})
}

// claimName makes a name the player's for good, with its other cases and its look-alikes.
func claimName(ctx context.Context, q *db.Queries, playerID, name string, house bool) error {
	if err := q.LockName(ctx, name); err != nil {
		return err
	}
	standing, err := q.NameStanding(ctx, db.NameStandingParams{PlayerID: playerID, Name: name})
	switch {
	case err != nil:
		return err
	case standing.Own:
		return nil
	case reserved(name) && !house:
		return ErrNameReserved
	case standing.Taken:
		return ErrNameTaken
	case standing.NamesUsed >= MaxNames:
		return ErrTooManyNames
	}
	return q.KeepName(ctx, db.KeepNameParams{PlayerID: playerID, Name: name})
}

// claimNewName is claimName for a player who has a name already. Their row is locked, so that
// renames at the same moment cannot pass the limit together.
func claimNewName(ctx context.Context, q *db.Queries, playerID, name string) error {
	player, err := q.LockNameOfPlayer(ctx, playerID)
	if err != nil {
		return err
	}
	// During an upgrade, a gateway that keeps no names may have given the player their present one.
	if err := q.KeepName(ctx, db.KeepNameParams{PlayerID: playerID, Name: player.Name}); err != nil {
		return err
	}
	return claimName(ctx, q, playerID, name, player.House)
}

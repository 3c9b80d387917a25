package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/pitboss-poker/pitboss/internal/store/db"
	"github.com/pitboss-poker/pitboss/protocol"
)

// The house bank's terms.
const (
	OpeningBankroll = 5000
	// A player whose chips total less than GrantBelow may be granted GrantChips.
	GrantBelow = 1000
	GrantChips = 1500
)

type account struct{ kind, owner string }

func issuer(playerID string) account   { return account{"issuer", playerID} }
func bankroll(playerID string) account { return account{"bankroll", playerID} }
func pool(tableID string) account      { return account{"pool", tableID} }

func (a account) open(ctx context.Context, q *db.Queries) error {
	return q.OpenAccount(ctx, db.OpenAccountParams{Kind: a.kind, OwnerID: a.owner})
}

// transfer moves chips once under the key that reason and subject make.
func transfer(ctx context.Context, q *db.Queries, reason, subject string, from, to account, amount int64) error {
	const bothAccounts = 2
	key := reason + ":" + subject
	rows, err := q.Transfer(ctx, db.TransferParams{
		Key: key, Reason: reason, Amount: amount,
		DebitKind: from.kind, DebitOwner: from.owner, CreditKind: to.kind, CreditOwner: to.owner,
	})
	return expectRows(bothAccounts, rows, err, "transfer "+key)
}

func openBankroll(ctx context.Context, q *db.Queries, playerID string) error {
	for _, a := range []account{issuer(playerID), bankroll(playerID)} {
		if err := a.open(ctx, q); err != nil {
			return err
		}
	}
	return transfer(ctx, q, "opening", playerID, issuer(playerID), bankroll(playerID), OpeningBankroll)
}

// grant needs the bankroll locked.
func grant(ctx context.Context, q *db.Queries, playerID string) error {
	count, err := q.CountGrant(ctx, db.CountGrantParams{ID: playerID, Chips: GrantChips})
	if err != nil {
		return err
	}
	return transfer(ctx, q, "grant", fmt.Sprint(playerID, ":", count), issuer(playerID), bankroll(playerID), GrantChips)
}

// Grant is the rebuy of a player with no seat. It returns their new bankroll, or refuses with a
// [*protocol.Error]. A grant lifts the bankroll above the limit, so a retry moves nothing.
func (s *Store) Grant(ctx context.Context, playerID string) (balance int64, err error) {
	err = s.inTx(ctx, func(q *db.Queries) error {
		funds, err := q.LockBankroll(ctx, playerID)
		if err != nil {
			return err
		}
		if _, err := q.SeatOfPlayer(ctx, playerID); err == nil {
			return protocol.Errorf(protocol.CodeCannotRebuy, "you still have a seat")
		} else if !errors.Is(err, ErrNotFound) {
			return err
		}
		if funds.Balance >= GrantBelow {
			return protocol.Errorf(protocol.CodeCannotRebuy, "your bankroll is %d; a rebuy needs it under %d", funds.Balance, GrantBelow)
		}
		balance = funds.Balance + GrantChips
		return grant(ctx, q, playerID)
	})
	return balance, err
}

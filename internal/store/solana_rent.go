package store

import (
	"context"

	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// solanaRentGrantsInADay bounds what any number of wallets can take, at about 0.002 SOL each.
const solanaRentGrantsInADay = 10

// GrantSolanaRent reports whether an operation may make a wallet's token account at the operator's cost.
// The wallet can close the account and keep its rent, so only one operation ever may for each wallet.
func (s *Store) GrantSolanaRent(ctx context.Context, custody SolanaAccount, wallet, operationID string) (granted bool, err error) {
	err = s.inTx(ctx, func(q *db.Queries) error {
		if err := q.LockSolanaRentGrants(ctx); err != nil {
			return err
		}
		grant := db.InsertSolanaRentGrantParams{Custody: custody.Key(), Wallet: wallet, OperationID: operationID, InADay: solanaRentGrantsInADay}
		if err := q.InsertSolanaRentGrant(ctx, grant); err != nil {
			return err
		}
		granted, err = q.HasSolanaRentGrant(ctx, db.HasSolanaRentGrantParams{Custody: grant.Custody, Wallet: wallet, OperationID: operationID})
		return err
	})
	return granted, err
}

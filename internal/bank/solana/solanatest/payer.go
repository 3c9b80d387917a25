package solanatest

import (
	"context"

	"github.com/pitboss-poker/pitboss/protocol"
)

// Payer is a player's wallet for one token, with the methods that a wallet has on any chain.
type Payer struct {
	Keys  Wallet
	Token *Token
}

// Address is the wallet's, and not that of its token account.
func (p Payer) Address() string { return p.Keys.Address }

// Sign is [Wallet.Sign].
func (p Payer) Sign(message string) (string, error) { return p.Keys.Sign(message), nil }

// Pay is [Token.Pay].
func (p Payer) Pay(_ context.Context, payment protocol.Payment) error {
	return p.Token.Pay(p.Keys, payment)
}

// Balance is [Token.Balance].
func (p Payer) Balance(context.Context) (int64, error) { return p.Token.Balance(p.Keys.Address), nil }

package bank

import (
	"context"
	"errors"
)

// The reasons for which a [Drafter] gives no transaction. The player reads their texts.
var (
	// ErrPaid means that a payment for the deposit is on the chain, final or not.
	ErrPaid = errors.New("the deposit has been paid")
	// ErrTooFewTokens means that the wallet cannot send the amount.
	ErrTooFewTokens = errors.New("the wallet has too few tokens")
)

// Drafter is a [Chain] whose transactions go stale within a minute or so, as Solana's do. What a
// wallet signs can then be no part of the stored payment, and is made when the player is ready.
type Drafter interface {
	// DraftDeposit returns the unsigned transaction that pays a [Deposit] for which [Chain.Payment] has
	// answered. The player's wallet pays the fee and is the only signer. It is in the chain's wire
	// format, with zeros for the signature.
	DraftDeposit(ctx context.Context, deposit Operation) ([]byte, error)
}

package bank

import (
	"context"
	"errors"
	"math/big"

	"github.com/pitboss-poker/pitboss/protocol"
)

// ErrDepositsStopped is wrapped by the error of [Chain.Payment] when the table's vault or token account
// must take no deposit. The deposit is then called off, and its player is told so.
var ErrDepositsStopped = errors.New("deposits are stopped")

// ReserveReader is the part of a [Chain] that says whether its tokens are really there.
type ReserveReader interface {
	// Reserves reads every vault or token account that takes deposits, owes anything by the bank's
	// own counters, or keeps one of the debts. It moves nothing. One that cannot be read is listed
	// with Unchecked set, so that it hides no other. An error means that none could be read.
	//
	// Each is read at a block that has every operation which any worker had called [Final] before
	// the call. The caller allows for what the books have in flight.
	Reserves(ctx context.Context, debts []Debt) ([]Reserve, error)
}

// DebtKind says which of a bank's counters should cover a debt.
type DebtKind string

// The kinds of debt.
const (
	// PoolDebt is a table's seats and uncollected rake. Its counter is [Reading].Pool, in units.
	PoolDebt DebtKind = "pool"
	// ClaimDebt is a player's unpaid claims from one table. Its counter is all that the player may
	// claim from that reserve, from any table, with what they took themselves ahead of [PayClaim].
	ClaimDebt DebtKind = "claim"
	// HoldDebt is an unresolved hold.
	HoldDebt DebtKind = "hold"
)

// Debt names something that Pitboss's books owe at a chain's table.
type Debt struct {
	Kind    DebtKind
	TableID string
	// PlayerID is set for a claim, and HoldID for a hold.
	PlayerID, HoldID string
}

// Reserve is one vault or token account at one block. Amounts are in the token's smallest units, and
// nil is 0.
type Reserve struct {
	// Network, Token and Decimals are as in [protocol.BankInfo].
	Network, Token string
	Decimals       int
	// Address is where anyone can look up the tokens.
	Address string
	// TableID is set if it holds only that table's pool.
	TableID string
	// Shared means that every table of the bank depends on it, as on the account that keeps all claims.
	// Trouble in any other stops deposits only at the tables whose pools it keeps.
	Shared bool
	// Current means that new tables will use it.
	Current bool
	// Counters has a key for each of the debts that it keeps, also when it is Unchecked or Reset. A
	// table that the bank has never touched may be left out. Here nil is no amount: it means that
	// the debt's owners can have taken it without the operator, so that there is nothing to compare.
	Counters map[Debt]*big.Int

	// Unchecked says why it could not be read. It is never shown to the public, and the fields after
	// it do not count if it is set.
	Unchecked error
	// Reset means that it was on a chain that is no longer there, so that it has nothing.
	Reset bool
	// Block is the block's number, or the slot.
	Block int64
	// Owed is by the bank's own counters. It leaves out whatever the chain may have paid by that block,
	// and whatever came later, so that in an honest system Tokens is never less.
	Owed Owed
	// Tokens is its balance, as the token itself gives it.
	Tokens *big.Int
	// Incomplete says why it may owe more than Owed, if it may. Whatever is wrong with it still counts,
	// and otherwise it is unchecked.
	Incomplete error
	// Immovable says why the tokens cannot be paid out, if they cannot. It is shown to the public, so
	// it is a fixed sentence and never a node's words.
	Immovable string
	// Terms are those of an EVM vault.
	Terms *protocol.VaultTerms
}

// IsShort reports whether it holds less than it owes.
func (r Reserve) IsShort() bool { return r.Owed.Total().Cmp(orZero(r.Tokens)) > 0 }

// Owed is what a reserve owes, by kind. No token is counted twice.
type Owed struct {
	// Pools is the players' money at tables, and Rake the part of the tables' money that the bank knows
	// to be the house's.
	Pools, Rake   *big.Int
	Claims, Holds *big.Int
	// Waiting is the payments that have arrived, and are in no pool or claim yet.
	Waiting *big.Int
}

// Total is the sum of all kinds.
func (o Owed) Total() *big.Int {
	total := new(big.Int)
	for _, part := range []*big.Int{o.Pools, o.Rake, o.Claims, o.Holds, o.Waiting} {
		if part != nil {
			total.Add(total, part)
		}
	}
	return total
}

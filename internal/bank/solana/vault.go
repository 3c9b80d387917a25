package solana

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	sol "github.com/gagliardetto/solana-go"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store"
)

const mainnet = "5eykt4UsFv8P8NJdTREpY1vzqKqZKvdpKuc147dw2N9d"

// publicClusters are mainnet, devnet and testnet.
var publicClusters = []string{mainnet, "EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG", "4uhcVJyU9pJkvQyS88uRDiswHXSCkY3zQawwpjk2NsNY"}

// vault is a table's token account, for the length of one call.
type vault struct {
	*Bank
	// books are as they were when the call began.
	books   store.SolanaVault
	seed    string
	address sol.PublicKey
}

// vault makes sure that the node is caught up, and has the chain that the table's money is on.
func (b *Bank) vault(ctx context.Context, tableID string) (*vault, error) {
	genesis, err := b.node.genesis(ctx)
	if err != nil {
		return nil, err
	}
	books, err := b.store.SolanaVault(ctx, tableID, genesis, b.custody.String())
	switch {
	case err != nil:
		return nil, err
	case books.Reset:
		return nil, bank.ErrReset
	case books.Genesis == genesis:
		return b.vaultOf(books)
	case books.Genesis == mainnet || slices.Contains(publicClusters, genesis):
		// A genesis hash is a cluster's only name. A reset makes a new one, and mainnet has none.
		return nil, fmt.Errorf("table %s is on %s, but the node serves %s", tableID, network(books.Genesis), network(genesis))
	}
	if err := b.store.ResetSolanaVault(ctx, tableID); err != nil {
		return nil, err
	}
	return nil, bank.ErrReset
}

func (b *Bank) vaultOf(books store.SolanaVault) (*vault, error) {
	if books.Custody != b.custody.String() {
		return nil, fmt.Errorf("table %s was opened with another Solana key or mint", books.TableID)
	}
	digest := sha256.Sum256([]byte(b.mint.String() + books.TableID))
	seed := hex.EncodeToString(digest[:sol.MaxSeedLength/2])
	address, err := sol.CreateWithSeed(b.operator, seed, sol.TokenProgramID)
	return &vault{b, books, seed, address}, err
}

func (v *vault) units(chips int64) (int64, error) {
	units := bank.Units(chips, v.books.UnitsPerChip)
	if chips < 0 || !units.IsInt64() {
		return 0, fmt.Errorf("%d chips are %s units, which no Solana vault can hold", chips, units)
	}
	return units.Int64(), nil
}

// Read implements [bank.Bank].
func (b *Bank) Read(ctx context.Context, tableID string, inFlight []bank.Operation) (bank.Reading, error) {
	v, err := b.vault(ctx, tableID)
	if errors.Is(err, bank.ErrReset) {
		return bank.Reading{Reset: true, Included: make([]bool, len(inFlight))}, nil
	} else if err != nil {
		return bank.Reading{}, err
	}
	books, _, err := v.reconcile(ctx, inFlight)
	if err != nil {
		return bank.Reading{}, err
	}
	return bank.Reading{Pool: books.Chips(), Inactive: books.Inactive, Included: books.Included}, nil
}

// reconcile brings the books up to the chain, and checks them against the account's balance at one
// slot. What the account lacks counts as missing. Unexplained is what it has beyond the books, for
// want of history.
func (v *vault) reconcile(ctx context.Context, ops []bank.Operation) (books store.SolanaSnapshot, unexplained int64, err error) {
	if !v.books.OnChain() {
		books, err = v.store.SolanaSnapshot(ctx, v.books.TableID, 0, ops)
		return books, 0, err
	}
	known, err := v.store.LastSolanaSlot(ctx, v.books.TableID)
	if err != nil {
		return books, 0, err
	}
	found, slot, err := v.node.account(ctx, v.address, v.commitment, known)
	if err != nil {
		return books, 0, err
	}
	if _, err := v.readHistory(ctx, slot); err != nil {
		return books, 0, err
	}
	if books, err = v.store.SolanaSnapshot(ctx, v.books.TableID, slot, ops); err != nil || !books.OnChain() {
		return books, 0, err
	}
	var balance int64
	if token, ok := found.token(); ok && token.Owner == v.operator && token.Mint == v.mint {
		balance = int64(token.Amount)
	}
	if balance >= books.HeldThen {
		return books, balance - books.HeldThen, nil
	}
	if slices.ContainsFunc(books.Unsettled, func(op store.SolanaOperation) bool { return op.State == bank.Pending }) {
		return books, 0, fmt.Errorf("the vault of table %s holds less than the node's history explains, and a payment from it is under way", books.TableID)
	}
	books.Missing += books.HeldThen - balance
	return books, 0, nil
}

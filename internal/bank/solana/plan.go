package solana

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	sol "github.com/gagliardetto/solana-go"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/solana/spl"
	"github.com/pitboss-poker/pitboss/internal/store"
)

var errUnpayable = errors.New("the payee cannot be paid")

var knownKinds = map[bank.Kind]bool{
	bank.Deposit: true, bank.CashOut: true, bank.SetAside: true, bank.PayClaim: true, bank.Escape: true,
	bank.Hold: true, bank.ReleaseHold: true, bank.CollectRake: true, bank.CloseTable: true,
}

// plan is what an operation does on the chain, if anything, and to the books. It pays one account at
// most, so no payee shares a transaction with another, and its size does not grow with the table.
type plan struct {
	instructions []sol.Instruction
	store.SolanaEffect
}

func (v *vault) plan(ctx context.Context, op bank.Operation, stored store.SolanaOperation) (p plan, err error) {
	units, err := v.units(op.Amount)
	if err != nil {
		return p, err
	}
	shares, shared, err := v.shares(op)
	if err != nil {
		return p, err
	}
	custodian := v.custodian.PublicKey()
	switch op.Kind {
	case bank.CashOut:
		p.FromPool = units
		p.instructions, err = v.payPlayer(ctx, v.address, op.PlayerID, units)
	case bank.PayClaim:
		p.Debit = store.SolanaShare{OwnerID: op.PlayerID, Units: units}
		p.instructions, err = v.payPlayer(ctx, v.custody, op.PlayerID, units)
	case bank.SetAside:
		p.FromPool, p.Credits = units, []store.SolanaShare{{OwnerID: op.PlayerID, Units: units}}
		p.instructions, err = v.pay(ctx, v.address, custodian, units)
	case bank.Escape:
		p.FromPool, p.Credits, p.Deactivates = shared, shares, true
		p.instructions, err = v.pay(ctx, v.address, custodian, shared)
	case bank.Hold:
		p.FromPool, p.Credits, p.Deactivates = units, []store.SolanaShare{{OwnerID: op.ID, Units: units}}, true
		p.instructions, err = v.pay(ctx, v.address, custodian, units)
	case bank.ReleaseHold:
		if shared > units {
			return p, fmt.Errorf("the shares of hold %s add up to more than its %d chips", op.ID, op.Amount)
		}
		p.Debit, p.Credits = store.SolanaShare{OwnerID: op.ID, Units: units}, shares
		if p.instructions, err = v.pay(ctx, v.custody, v.house, units-shared); errors.Is(err, errUnpayable) {
			p.Debit.Units, p.OwedToHouse, err = shared, units-shared, nil // The players do not wait for the house.
		}
	case bank.CollectRake:
		p.FromPool = units
		p.instructions, err = v.pay(ctx, v.address, v.house, units)
	case bank.CloseTable:
		// What keeps the account open now is left to the sweep.
		if p, err = v.planClosing(ctx); errors.Is(err, errUnpayable) || errors.Is(err, errNotEmpty) {
			p, err = plan{}, nil
		}
		p.Deactivates = true
	case store.SolanaCloseVault:
		p, err = v.planClosing(ctx)
	case store.SolanaOpenVault:
		p.instructions, err = v.opening(ctx)
	case store.SolanaLatePayment:
		p.FromLate, p.Credits = stored.Units, []store.SolanaShare{{OwnerID: stored.PlayerID, Units: stored.Units}}
		p.instructions, err = v.pay(ctx, v.address, custodian, stored.Units)
	case store.SolanaHouseShare:
		p.Debit = store.SolanaShare{OwnerID: op.ID, Units: stored.Units}
		p.instructions, err = v.pay(ctx, v.custody, v.house, stored.Units)
	default:
		err = fmt.Errorf("the Solana bank signs nothing for a %s", op.Kind)
	}
	return p, err
}

func (v *vault) shares(op bank.Operation) (shares []store.SolanaShare, total int64, err error) {
	for _, share := range op.Shares {
		units, err := v.units(share.Amount)
		if total += units; err != nil || total < 0 {
			return nil, 0, cmp.Or(err, fmt.Errorf("the shares of %s %s are more than a Solana vault can hold", op.Kind, op.ID))
		}
		shares = append(shares, store.SolanaShare{OwnerID: share.PlayerID, Units: units})
	}
	return shares, total, nil
}

func (v *vault) payPlayer(ctx context.Context, from sol.PublicKey, playerID string, units int64) ([]sol.Instruction, error) {
	address, err := v.store.Wallet(ctx, playerID, bank.Solana)
	if err != nil {
		return nil, err
	}
	wallet, err := sol.PublicKeyFromBase58(address)
	if err != nil {
		return nil, err
	}
	return v.pay(ctx, from, wallet, units)
}

// pay moves tokens from the vault or from custody to a wallet's associated token account.
func (v *vault) pay(ctx context.Context, from, wallet sol.PublicKey, units int64) ([]sol.Instruction, error) {
	if units == 0 {
		return nil, nil
	}
	token, err := v.token(ctx, v.books.Genesis)
	if err != nil {
		return nil, err
	}
	to, owner := token.AccountOf(wallet), v.operator
	if from == v.custody {
		owner = v.custodian.PublicKey()
	}
	found, _, err := v.node.account(ctx, to, Confirmed, 0)
	if err != nil {
		return nil, err
	}
	if payee, exists := found.token(); exists && (payee.Frozen || payee.Owner != wallet) {
		return nil, fmt.Errorf("%w: the token account %s is frozen, or is no longer that of %s", errUnpayable, to, wallet)
	}
	return []sol.Instruction{token.EnsureAccountOf(wallet, v.operator), token.Transfer(from, to, owner, uint64(units))}, nil
}

func (v *vault) opening(ctx context.Context) ([]sol.Instruction, error) {
	token, err := v.token(ctx, v.books.Genesis)
	if err != nil {
		return nil, err
	}
	var rent uint64
	err = v.node.call(ctx, &rent, "getMinimumBalanceForRentExemption", spl.AccountSize)
	return token.OpenWithSeed(v.address, v.operator, v.seed, rent), err
}

var errNotEmpty = errors.New("the vault may hold a player's tokens")

// planClosing sweeps exactly what the books know to be nobody's. If anything else lands first, the
// account is not empty and the whole transaction fails.
func (v *vault) planClosing(ctx context.Context) (p plan, err error) {
	books, unexplained, err := v.reconcile(ctx, nil)
	if err != nil {
		return p, err
	}
	if books.Phase != store.VaultOpen || books.Chips() != 0 || books.Late != 0 || unexplained != 0 {
		return p, fmt.Errorf("%w: it is %s, with %d chips, %d units paid late and %d unexplained", errNotEmpty, books.Phase, books.Chips(), books.Late, unexplained)
	}
	p.Closes, p.Swept = true, books.Held()
	p.instructions, err = v.pay(ctx, v.address, v.house, p.Swept)
	p.instructions = append(p.instructions, spl.Close(v.address, v.operator))
	return p, err
}

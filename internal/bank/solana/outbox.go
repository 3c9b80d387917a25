package solana

import (
	"context"
	"errors"
	"fmt"
	"slices"

	sol "github.com/gagliardetto/solana-go"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/solana/spl"
	"github.com/pitboss-poker/pitboss/internal/store"
)

// computeLimit leaves room to make a payee's token account, which is by far the dearest step.
const computeLimit = 150_000

// advance takes the next step of an operation that the bank pays for. The chain would run the same
// payment twice if it were signed twice, so an operation has one transaction at a time, which is
// stored before it is sent.
func (v *vault) advance(ctx context.Context, op bank.Operation, stored store.SolanaOperation) (_ bank.State, err error) {
	state, unseen := stored.State, false
	switch state {
	case bank.Waiting:
		stored, err = v.begin(ctx, op, stored)
		state, unseen = stored.State, stored.State == bank.Pending
	case bank.Pending:
		state, unseen, err = v.follow(ctx, op, stored.SolanaTransaction)
	default:
	}
	if err != nil || !unseen {
		return state, err
	}
	if err = v.node.send(ctx, stored.Signed); err != nil {
		err = fmt.Errorf("%s %s is signed as %s, but not sent: %w", op.Kind, op.ID, stored.Signature, err)
	}
	return state, err
}

// chore advances an operation that the bank begins by itself.
func (v *vault) chore(ctx context.Context, kind bank.Kind, id string) error {
	op := bank.Operation{Kind: kind, ID: id, TableID: v.books.TableID}
	stored, err := v.store.SolanaOperation(ctx, op)
	if err == nil {
		_, err = v.advance(ctx, op, stored)
	}
	return err
}

func (v *vault) begin(ctx context.Context, op bank.Operation, stored store.SolanaOperation) (store.SolanaOperation, error) {
	p, err := v.plan(ctx, op, stored)
	if errors.Is(err, errUnpayable) && (op.Kind == bank.CashOut || op.Kind == bank.PayClaim) {
		v.log.InfoContext(ctx, "refusing a payment", "kind", op.Kind, "operation_id", op.ID, "table_id", op.TableID, "error", err)
		return v.store.EndSolanaOperation(ctx, op, bank.Refused)
	}
	var tx store.SolanaTransaction
	if err == nil && p.instructions != nil {
		tx, err = v.sign(ctx, op, p.instructions)
	}
	if err != nil {
		return stored, err
	}
	return v.store.BeginSolanaOperation(ctx, op, p.SolanaEffect, tx)
}

func (v *vault) sign(ctx context.Context, op bank.Operation, instructions []sol.Instruction) (store.SolanaTransaction, error) {
	latest, err := v.node.blockhash(ctx)
	if err != nil {
		return store.SolanaTransaction{}, err
	}
	// Without the memo, two equal payments on one blockhash would be one transaction.
	memo := spl.Memo(fmt.Sprintf("pitboss %s %s", op.Kind, op.ID))
	instructions = slices.Concat(spl.Budget(computeLimit, v.priorityFee), instructions, []sol.Instruction{memo})
	signature, signed, err := spl.Sign(instructions, latest.Value.Blockhash, v.key, v.custodian)
	return store.SolanaTransaction{
		Signature: signature.String(), Signed: signed, SignedSlot: latest.Context.Slot, LastValidHeight: latest.Value.LastValidBlockHeight,
	}, err
}

// follow records the end of an operation's transaction, if it has one. Unseen means that it is in no
// block, and worth sending again.
func (v *vault) follow(ctx context.Context, op bank.Operation, tx store.SolanaTransaction) (state bank.State, unseen bool, err error) {
	landed, _, err := v.node.status(ctx, tx.Signature)
	switch {
	case err != nil:
		return "", false, err
	case landed == nil:
		if expired, err := v.expired(ctx, tx); err != nil || !expired {
			return bank.Pending, true, err
		}
	case landed.Err == nil && landed.reached(v.commitment):
		_, err := v.store.SettleSolanaTransaction(ctx, op.TableID, tx.Signature, landed.Slot)
		return bank.Final, false, err
	case !landed.reached(Finalized):
		// Even a failure is not the end yet: on another fork the same bytes may succeed.
		return bank.Pending, false, nil
	}
	v.log.WarnContext(ctx, "a Solana transaction failed or expired", "kind", op.Kind, "operation_id", op.ID, "signature", tx.Signature, "landed", landed != nil)
	stored, err := v.store.RetireSolanaTransaction(ctx, op, tx.Signature)
	return stored.State, false, err
}

// expired reports whether a transaction is sure never to land. It takes a finalized height past the
// last valid one, and after that a search by a node that has every block in between.
func (v *vault) expired(ctx context.Context, tx store.SolanaTransaction) (bool, error) {
	var finalized struct{ AbsoluteSlot, BlockHeight int64 }
	if err := v.node.call(ctx, &finalized, "getEpochInfo", options{"commitment": Finalized}); err != nil || finalized.BlockHeight <= tx.LastValidHeight {
		return false, err
	}
	landed, searchedTo, err := v.node.status(ctx, tx.Signature)
	if err != nil || landed != nil {
		return false, err
	}
	var searchedFrom int64
	if err := v.node.call(ctx, &searchedFrom, "getFirstAvailableBlock"); err != nil {
		return false, err
	}
	if searchedFrom > tx.SignedSlot || searchedTo < finalized.AbsoluteSlot {
		return false, fmt.Errorf("the Solana node cannot say whether %s landed: it has slots %d to %d, and needs %d to %d",
			tx.Signature, searchedFrom, searchedTo, tx.SignedSlot, finalized.AbsoluteSlot)
	}
	return true, nil
}

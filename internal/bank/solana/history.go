package solana

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	sol "github.com/gagliardetto/solana-go"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store"
)

// longestRead is how long one call reads a backlog. The next carries on from there.
const longestRead = 5 * time.Second

// readHistory enters the vault's new transactions in the books, the oldest first, at least up to a
// slot. It returns the signature of the last.
func (v *vault) readHistory(ctx context.Context, minSlot int64) (cursor string, err error) {
	cursor = v.books.ReadUntil
	unread, err := v.node.history(ctx, v.address, cursor, v.commitment, minSlot)
	if err != nil {
		return "", err
	}
	end := time.Now().Add(longestRead)
	for left, landed := range slices.Backward(unread) {
		if time.Now().After(end) {
			return "", fmt.Errorf("%w: the vault of table %s has %d transactions left to read", bank.ErrNotReady, v.books.TableID, left+1)
		}
		if err := v.enter(ctx, landed); err != nil {
			return "", err
		}
		if err := v.store.MoveSolanaCursor(ctx, v.books.TableID, cursor, landed.Signature); err != nil {
			return "", err
		}
		cursor = landed.Signature
	}
	return cursor, nil
}

func (v *vault) enter(ctx context.Context, landed landing) error {
	if landed.Err != nil {
		return nil
	}
	if ours, err := v.store.SettleSolanaTransaction(ctx, v.books.TableID, landed.Signature, landed.Slot); err != nil || ours {
		return err
	}
	transfer, err := v.transfer(ctx, landed, v.commitment)
	if err != nil || transfer.Units == 0 {
		return err
	}
	return v.store.RecordSolanaTransfer(ctx, v.books.TableID, transfer)
}

func (v *vault) transfer(ctx context.Context, landed landing, commitment string) (store.SolanaTransfer, error) {
	var tx transaction
	which := options{"commitment": commitment, "encoding": "json", "maxSupportedTransactionVersion": 1}
	if err := v.node.call(ctx, &tx, "getTransaction", landed.Signature, which); err != nil {
		return store.SolanaTransfer{}, err
	}
	transfer, err := tx.transferAt(v.address.String(), v.mint.String())
	transfer.Signature, transfer.Slot = landed.Signature, landed.Slot
	return transfer, err
}

// transaction is what the bank needs of getTransaction's answer, for any version.
type transaction struct {
	Transaction struct {
		Message struct {
			AccountKeys  []string
			Instructions []struct {
				ProgramIDIndex uint8
				Data           sol.Base58
			}
		}
	}
	Meta *struct {
		PreTokenBalances, PostTokenBalances []tokenBalance
		LoadedAddresses                     struct{ Writable, Readonly []string }
	}
}

type tokenBalance struct {
	AccountIndex  uint8
	Mint, Owner   string
	UITokenAmount struct {
		Amount uint64 `json:",string"`
	}
}

// transferAt goes by balances rather than instructions, so it is right whichever program moved the tokens.
func (tx transaction) transferAt(vault, mint string) (transfer store.SolanaTransfer, err error) {
	if tx.Meta == nil {
		return transfer, fmt.Errorf("the Solana node has no balances for a transaction of %s", vault)
	}
	message := tx.Transaction.Message
	var keys [256]string
	copy(keys[:], slices.Concat(message.AccountKeys, tx.Meta.LoadedAddresses.Writable, tx.Meta.LoadedAddresses.Readonly))

	spent := map[string]int64{}
	for sign, balances := range map[int64][]tokenBalance{-1: tx.Meta.PreTokenBalances, +1: tx.Meta.PostTokenBalances} {
		for _, balance := range balances {
			switch change := sign * int64(balance.UITokenAmount.Amount); {
			case balance.Mint != mint:
			case keys[balance.AccountIndex] == vault:
				transfer.Units += change
			default:
				spent[balance.Owner] -= change
			}
		}
	}
	var senders []string
	for owner, units := range spent {
		if transfer.Units > 0 && units >= transfer.Units {
			senders = append(senders, owner)
		}
	}
	if len(senders) == 1 {
		transfer.Sender = senders[0]
	}
	for _, instruction := range message.Instructions {
		id, ok := strings.CutPrefix(strings.TrimSpace(string(instruction.Data)), referencePrefix)
		if ok && store.IsID(id) && keys[instruction.ProgramIDIndex] == sol.MemoProgramID.String() {
			transfer.DepositID = id
			break
		}
	}
	return transfer, nil
}

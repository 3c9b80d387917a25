package evm

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/safely"
	"github.com/pitboss-poker/pitboss/protocol"
)

const (
	widestLogSpan = 10_000
	// scanTime is how long a call goes on asking for logs. The next one starts where it stopped.
	scanTime     = 2 * time.Second
	latePerSweep = 16
	lateAtOnce   = 4
)

var depositedTopic = crypto.Keccak256Hash([]byte("Deposited(bytes16,bytes16,address,uint256)"))

// Payment implements [bank.Chain]. The vault refuses every payment but the one described.
func (b *Bank) Payment(ctx context.Context, deposit bank.Operation) (protocol.Payment, error) {
	if deposit.Kind != bank.Deposit || deposit.Amount <= 0 {
		return protocol.Payment{}, fmt.Errorf("a %s of %d cannot be paid in", deposit.Kind, deposit.Amount)
	}
	v, err := b.viewTable(ctx, deposit.TableID)
	if err != nil {
		return protocol.Payment{}, err
	}
	var operator common.Address
	if err := b.node.ask(ctx, call(v.head, b.vault, vaultABI.PackOperator(), vaultABI.UnpackOperator, &operator)); err != nil {
		return protocol.Payment{}, err
	}
	if operator != b.operator {
		return protocol.Payment{}, fmt.Errorf("the vault's operator is %s, but this worker has the key of %s", operator, b.operator)
	}
	t, err := b.termsOf(ctx, deposit)
	if err != nil {
		return protocol.Payment{}, err
	}
	if err := b.store.AddEVMInvitation(ctx, deposit, t.player.Hex()); err != nil {
		return protocol.Payment{}, err
	}
	invitation, err := b.invite(subjectOf(t.id), v.table, t.player, t.amount)
	if err != nil {
		return protocol.Payment{}, err
	}
	return protocol.Payment{
		Network: b.network(), ChainID: b.config.ChainID, Token: v.token().Hex(), Decimals: v.Decimals,
		From: t.player.Hex(), Destination: b.vault.Hex(), Units: t.amount.String(), Reference: deposit.ID,
		Calls: []protocol.EVMCall{
			{To: v.token().Hex(), Data: hexutil.Encode(tokenABI.PackApprove(b.vault, t.amount))},
			{To: b.vault.Hex(), Data: hexutil.Encode(vaultABI.PackDeposit(subjectOf(t.id), v.table, t.amount, invitation))},
		},
	}, nil
}

// invite signs the vault's Invitation under EIP-712, always with the same result.
func (b *Bank) invite(intent, table uuid.UUID, payer common.Address, amount *big.Int) ([]byte, error) {
	text := func(s string) []byte { return crypto.Keccak256([]byte(s)) }
	number := func(bytes []byte) []byte { return common.LeftPadBytes(bytes, 32) }
	domain := crypto.Keccak256(text("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)"),
		text("Pitboss Vault"), text("1"), number(big.NewInt(b.config.ChainID).Bytes()), number(b.vault[:]))
	invitation := crypto.Keccak256(text("Invitation(bytes16 intentId,bytes16 tableId,address payer,uint256 amount)"),
		common.RightPadBytes(intent[:], 32), common.RightPadBytes(table[:], 32), number(payer[:]), number(amount.Bytes()))
	return signHash(crypto.Keccak256([]byte("\x19\x01"), domain, invitation), b.key)
}

// LatePayments implements [bank.Chain]. It is also when the bank looks at its ether.
func (b *Bank) LatePayments(ctx context.Context) ([]bank.LatePayment, error) {
	v, err := b.viewCurrent(ctx)
	if err != nil {
		return nil, err
	}
	if err := b.watchEther(ctx, v); err != nil {
		return nil, err
	}
	if err := b.scan(ctx, v); err != nil {
		return nil, err
	}
	late, err := b.store.LateEVMInvitations(ctx, v.ID, latePerSweep)
	if err != nil {
		return nil, err
	}
	states := make([]bank.State, len(late))
	var returning errgroup.Group
	returning.SetLimit(lateAtOnce)
	for i, deposit := range late {
		returning.Go(func() (err error) {
			defer safely.Contain(ctx, b.config.Log, "the return of a late payment")
			if states[i], err = b.Advance(ctx, bank.Operation{Kind: returnDeposit, ID: deposit.ID, TableID: deposit.TableID}); err != nil {
				b.config.Log.WarnContext(ctx, "cannot return a late payment yet", "table_id", deposit.TableID, "error", err)
			}
			return nil
		})
	}
	_ = returning.Wait() // One that fails holds up no other.
	var returned []bank.LatePayment
	for i, d := range late {
		if states[i] == bank.Final {
			returned = append(returned, bank.LatePayment{ID: d.LateID, TableID: d.TableID, PlayerID: d.PlayerID, Wallet: d.Wallet, Amount: d.Amount})
		}
	}
	return returned, nil
}

// Acknowledge implements [bank.Chain].
func (b *Bank) Acknowledge(ctx context.Context, latePaymentID string) error {
	return b.store.AcknowledgeEVMInvitation(ctx, latePaymentID)
}

// scan notes the payments in final blocks. Providers limit a search in many ways and say so in many
// words, so any failure halves the span, and each success widens it a little.
func (b *Bank) scan(ctx context.Context, v view) error {
	for scanned, start := v.ScannedBlock, time.Now(); scanned < v.final.height() && time.Since(start) < scanTime; {
		span := b.logSpan.Load()
		to := min(scanned+span, v.final.height())
		paid, err := b.paidIn(ctx, scanned+1, to)
		if err != nil {
			b.logSpan.Store(max((to-scanned)/2, 1))
			if to == scanned+1 || ctx.Err() != nil {
				return err
			}
			continue
		}
		if err := b.store.RecordEVMLogs(ctx, v.ID, scanned, to, paid); err != nil {
			return err
		}
		b.logSpan.Store(min(span+span/4+1, widestLogSpan))
		scanned = to
	}
	return nil
}

func (b *Bank) paidIn(ctx context.Context, from, to int64) (intents []string, err error) {
	var last *block
	var logs []struct{ Topics []common.Hash }
	filter := map[string]any{"address": b.vault, "topics": []common.Hash{depositedTopic}, "fromBlock": hexutil.Uint64(from), "toBlock": hexutil.Uint64(to)}
	if err := b.node.ask(ctx, blockAt(&last, to), get(&logs, "eth_getLogs", filter)); err != nil {
		return nil, err
	}
	// Some nodes find no logs, and no fault, in blocks that they lack.
	if last == nil {
		return nil, fmt.Errorf("%w: it lacks block %d", ErrLagging, to)
	}
	for _, log := range logs {
		if len(log.Topics) < 2 {
			return nil, errors.New("the node gave a log that is not a deposit's")
		}
		intents = append(intents, uuid.UUID(log.Topics[1][:16]).String())
	}
	return intents, nil
}

package evm

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/google/uuid"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store"
	"github.com/pitboss-poker/pitboss/internal/telemetry"
)

// ErrLagging means that the node is behind the chain, so that what it says proves nothing.
var ErrLagging = errors.New("the node is lagging")

// view is the two blocks at which one call reads a vault, from a node that has the vault's chain
// and is not behind.
type view struct {
	store.EVMVault
	head, final *block
	table       uuid.UUID
}

func (v view) address() common.Address { return common.BytesToAddress(v.Address) }

func (v view) token() common.Address { return common.BytesToAddress(v.Token) }

// viewTable views a table's vault, which is the current one if the table has none yet.
func (b *Bank) viewTable(ctx context.Context, tableID string) (view, error) {
	table, err := uuid.Parse(tableID)
	if err != nil {
		return view{}, fmt.Errorf("table id %q: %w", tableID, err)
	}
	vault, err := b.store.EVMVaultOf(ctx, tableID)
	if errors.Is(err, store.ErrNotFound) {
		current, err := b.viewCurrent(ctx)
		if err == nil {
			err = b.store.BindEVMTable(ctx, tableID, current.ID)
		}
		if err != nil {
			return view{}, err
		}
		return b.viewTable(ctx, tableID)
	} else if err != nil {
		return view{}, err
	}
	v, err := b.view(ctx, vault)
	v.table = table
	return v, err
}

// viewCurrent views the configured vault on the history that the node has.
func (b *Bank) viewCurrent(ctx context.Context) (view, error) {
	for added := false; ; added = true {
		vaults, err := b.store.EVMVaults(ctx, b.config.ChainID)
		if err != nil {
			return view{}, err
		}
		var others []store.EVMVault
		for _, vault := range vaults {
			if common.BytesToAddress(vault.Address) != b.vault {
				others = append(others, vault)
				continue
			}
			v, err := b.view(ctx, vault)
			if !errors.Is(err, bank.ErrReset) {
				return v, err
			}
		}
		if added {
			return view{}, errors.New("the node changed chains while the vault was looked for")
		}
		if err := b.addVault(ctx, len(vaults)-len(others), others); err != nil {
			return view{}, fmt.Errorf("look for the vault: %w", err)
		}
	}
}

// viewAll views every stored vault on the history that the node has, the newest first. It does not
// look for the configured one, whose deployment may not be final yet.
func (b *Bank) viewAll(ctx context.Context) ([]view, error) {
	vaults, err := b.store.EVMVaults(ctx, b.config.ChainID)
	if err != nil {
		return nil, err
	}
	return b.viewEach(ctx, vaults)
}

// viewEach leaves out the vaults whose chain was reset.
func (b *Bank) viewEach(ctx context.Context, vaults []store.EVMVault) (views []view, _ error) {
	for _, vault := range vaults {
		v, err := b.view(ctx, vault)
		if errors.Is(err, bank.ErrReset) {
			continue
		} else if err != nil {
			return nil, err
		}
		views = append(views, v)
	}
	return views, nil
}

// addVault stores the configured vault. It shares its history with any of the others that the node has.
func (b *Bank) addVault(ctx context.Context, generation int, others []store.EVMVault) error {
	neighbours, err := b.viewEach(ctx, others)
	if err != nil {
		return err
	}
	history := uuid.NewString()
	if len(neighbours) > 0 {
		history = neighbours[0].History
	}
	genesis, head, err := b.ends(ctx)
	if err != nil {
		return err
	}
	final, err := b.finalBlock(ctx, head)
	if err != nil {
		return err
	}
	var token common.Address
	var version int
	if err := b.node.ask(ctx, assetAt(final, b.vault, &token), versionAt(final, b.vault, &version)); err != nil {
		return err
	}
	var decimals uint8
	if err := b.node.ask(ctx, call(final, token, tokenABI.PackDecimals(), tokenABI.UnpackDecimals, &decimals)); err != nil {
		return err
	}
	return b.store.AddEVMVault(ctx, store.NewEVMVault{
		ChainID: b.config.ChainID, Address: b.vault[:], Generation: generation, Version: version, History: history,
		Token: token[:], Decimals: int(decimals), GenesisHash: genesis.Hash[:], Block: final.height(), Hash: final.Hash[:],
	})
}

// view needs the vault to have been read before the node is asked, or the node could seem to lag.
func (b *Bank) view(ctx context.Context, vault store.EVMVault) (view, error) {
	if vault.ChainID != b.config.ChainID {
		return view{}, fmt.Errorf("the table is on chain %d, but this worker has chain %d", vault.ChainID, b.config.ChainID)
	}
	var first, known *block
	genesis, head, err := b.ends(ctx, blockAt(&first, vault.FirstBlock), blockAt(&known, vault.FinalBlock))
	switch {
	case err != nil:
		return view{}, err
	case genesis.differs(vault.GenesisHash) || first.differs(vault.FirstHash):
		return view{}, bank.ErrReset
	case known == nil || head.Number < known.Number:
		return view{}, fmt.Errorf("%w: it is at block %d, but block %d is final", ErrLagging, head.Number, vault.FinalBlock)
	}
	final, err := b.finalBlock(ctx, head)
	switch {
	case err != nil:
	case known.differs(vault.FinalHash):
		// The vault is still there, so only the tables whose pools have changed are broken.
		telemetry.Alarm(ctx, b.config.Log, "finality_broken", "the chain has replaced a block that counted as final", "block", vault.FinalBlock)
		err = b.store.RewindEVMVault(ctx, vault, final.height(), final.Hash[:])
		vault.ScannedBlock = vault.FirstBlock
	case final.Number > known.Number:
		err = b.store.RaiseEVMFinalBlock(ctx, vault.ID, final.height(), final.Hash[:])
	default:
		// Nodes learn of finality at different times, and what one worker called final stays so.
		final = known
	}
	return view{EVMVault: vault, head: head, final: final}, err
}

// ends returns the node's first and latest blocks, and asks whatever else in the same round trip.
func (b *Bank) ends(ctx context.Context, more ...query) (genesis, head *block, err error) {
	var served hexutil.Uint64
	err = b.node.ask(ctx, append(more, get(&served, "eth_chainId"), blockAt(&genesis, 0), get(&head, "eth_getBlockByNumber", "latest", false))...)
	switch {
	case err != nil:
	case int64(served) != b.config.ChainID:
		err = fmt.Errorf("the node serves chain %d, not %d", served, b.config.ChainID)
	case genesis == nil || head == nil:
		err = errors.New("the node lacks the chain's first or latest block")
	}
	return genesis, head, err
}

func (b *Bank) finalBlock(ctx context.Context, head *block) (final *block, err error) {
	if age := time.Since(time.Unix(int64(head.Time), 0)); b.config.MaxHeadAge > 0 && age > b.config.MaxHeadAge {
		return nil, fmt.Errorf("%w: its latest block is %s old", ErrLagging, age.Round(time.Second))
	}
	switch {
	case b.finalTag != "":
		err = b.node.ask(ctx, get(&final, "eth_getBlockByNumber", b.finalTag, false))
	case b.confirmations == 0:
		final = head
	default:
		err = b.node.ask(ctx, blockAt(&final, max(head.height()-b.confirmations, 0)))
	}
	switch {
	case err != nil:
		return nil, err
	case final == nil:
		return nil, fmt.Errorf("%w: it has no final block", ErrLagging)
	case final.Number > head.Number: // The chain has grown meanwhile.
		*head = *final
	}
	return final, nil
}

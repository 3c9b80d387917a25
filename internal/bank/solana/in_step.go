package solana

import (
	"context"
	"fmt"

	"github.com/pitboss-poker/pitboss/internal/bank"
)

// checkInStep returns [bank.ErrAhead] while the account that an operation draws on has transactions that
// the books lack. The zero operation stands for reading the table's pool.
func (v *vault) checkInStep(ctx context.Context, op bank.Operation) error {
	source := v.source(op.Kind)
	ahead, err := v.store.HasSolanaUnknown(ctx, source.account)
	if err == nil && ahead {
		err = fmt.Errorf("the token account %s: %w", source.address, bank.ErrAhead)
	}
	return err
}

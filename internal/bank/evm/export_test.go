package evm

import (
	"context"
	"time"
)

// UseClock makes the bank go by a test's clock in all that it shares and waits for.
func (b *Bank) UseClock(now func() time.Time) { b.heads.now = now }

// PushUnmined is what each sweep does for the configured vault.
func (b *Bank) PushUnmined(ctx context.Context) error {
	v, err := b.viewCurrent(ctx)
	if err != nil {
		return err
	}
	return b.pushUnmined(ctx, v)
}

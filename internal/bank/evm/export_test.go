package evm

import "time"

// UseClock makes the bank go by a test's clock in all that it shares and waits for.
func (b *Bank) UseClock(now func() time.Time) { b.heads.now = now }

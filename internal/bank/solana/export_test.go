package solana

import "time"

// SetClock gives a bank the clock by which its shared answers grow old.
func (b *Bank) SetClock(now func() time.Time) { b.pace.now = now }

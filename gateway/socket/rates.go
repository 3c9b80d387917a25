package socket

import (
	"sync"
	"time"

	"github.com/pitboss-poker/pitboss/internal/config"
	"github.com/pitboss-poker/pitboss/internal/ratelimit"
)

const floodSpan = 5 * time.Second

// rates counts what one socket has sent lately. Its reader and its player's room both use it.
type rates struct {
	mu             sync.Mutex
	messages       ratelimit.Window
	invalidActions ratelimit.Window
}

func newRates(limits config.Limits) rates {
	return rates{
		messages:       ratelimit.Window{Limit: limits.MessageRate, Span: time.Second},
		invalidActions: ratelimit.Window{Limit: limits.InvalidActionRate, Span: floodSpan},
	}
}

func (r *rates) tooManyMessages() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.messages.Full(time.Now())
}

func (r *rates) countMessage() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.messages.Add(time.Now())
}

// countInvalidAction returns how many there have been within floodSpan. One past the limit counts
// as a message instead, and returns 0, as all do when there is no limit.
func (r *rates) countInvalidAction() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	if _, counted := r.invalidActions.Take(now); !counted {
		r.messages.Add(now)
		return 0
	}
	return r.invalidActions.Count(now)
}

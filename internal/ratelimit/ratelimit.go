// Package ratelimit counts events in sliding windows. The protocol states its limits that way,
// and a token bucket would let twice the stated number through in the first window.
package ratelimit

import (
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Window remembers the last Limit events of the past Span. A Limit of 0 is none, and remembers
// nothing. It is not safe for concurrent use.
type Window struct {
	Limit int
	Span  time.Duration
	times []time.Time
}

// Count returns the number of events in the window, up to Limit.
func (w *Window) Count(now time.Time) int {
	for len(w.times) > 0 && now.Sub(w.times[0]) >= w.Span {
		w.times = w.times[1:]
	}
	return len(w.times)
}

// Full reports whether one more event would be over the limit.
func (w *Window) Full(now time.Time) bool { return w.Limit > 0 && w.Count(now) >= w.Limit }

// Add counts an event, over the limit or not.
func (w *Window) Add(now time.Time) {
	if w.Limit == 0 {
		return
	}
	if w.Full(now) {
		w.times = w.times[1:]
	}
	w.times = append(w.times, now)
}

// Take counts an event if the limit allows it. If not, it returns how long until it will.
func (w *Window) Take(now time.Time) (wait time.Duration, ok bool) {
	if w.Full(now) {
		return w.times[0].Add(w.Span).Sub(now), false
	}
	w.Add(now)
	return 0, true
}

// maxKeys bounds the memory of a [Keyed].
const maxKeys = 50_000

// Keyed is a window for each of many callers. A nil Keyed allows everything.
type Keyed struct {
	limit   int
	mu      sync.Mutex
	windows *simplelru.LRU[string, *Window]
}

// PerMinute returns a limit for each key, or nil for a limit of 0.
func PerMinute(limit int) *Keyed {
	if limit == 0 {
		return nil
	}
	windows, _ := simplelru.NewLRU[string, *Window](maxKeys, nil) // Fails only for a size under 1.
	return &Keyed{limit: limit, windows: windows}
}

// Take is [Window.Take] for one key.
func (k *Keyed) Take(key string, now time.Time) (wait time.Duration, ok bool) {
	if k == nil {
		return 0, true
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	window, known := k.windows.Get(key)
	if !known {
		k.forgetIdle(now)
		window = &Window{Limit: k.limit, Span: time.Minute}
		k.windows.Add(key, window)
	}
	return window.Take(now)
}

// forgetIdle frees the windows that have emptied. It needs the lock.
func (k *Keyed) forgetIdle(now time.Time) {
	for {
		_, oldest, exists := k.windows.GetOldest()
		if !exists || oldest.Count(now) > 0 {
			return
		}
		k.windows.RemoveOldest()
	}
}

// Wait returns how long until [Keyed.Take] will allow an event, and counts none.
func (k *Keyed) Wait(key string, now time.Time) time.Duration {
	if k == nil {
		return 0
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	window, known := k.windows.Get(key)
	if !known || !window.Full(now) {
		return 0
	}
	wait, _ := window.Take(now)
	return wait
}

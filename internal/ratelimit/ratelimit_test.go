package ratelimit

import (
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

var start = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func TestTakeAgreesWithCountingEveryEvent(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		w := Window{Limit: rapid.IntRange(1, 5).Draw(t, "limit"), Span: 10 * time.Second}
		var taken []time.Time
		now := start
		for _, seconds := range rapid.SliceOf(rapid.IntRange(0, 11)).Draw(t, "gaps") {
			now = now.Add(time.Duration(seconds) * time.Second)
			var recent []time.Time
			for _, at := range taken {
				if at.Add(w.Span).After(now) {
					recent = append(recent, at)
				}
			}
			require.Equal(t, len(recent), w.Count(now))
			wait, ok := w.Take(now)
			require.Equal(t, len(recent) < w.Limit, ok)
			if ok {
				taken = append(taken, now)
			} else {
				require.Equal(t, recent[0].Add(w.Span), now.Add(wait))
			}
		}
	})
}

func TestRefusalsDoNotPutOffTheNextEvent(t *testing.T) {
	t.Parallel()
	w := Window{Limit: 1, Span: time.Second}
	w.Add(start)
	wait, ok := w.Take(start.Add(time.Second - 1))
	assert.False(t, ok)
	assert.Equal(t, time.Nanosecond, wait)
	_, ok = w.Take(start.Add(time.Second))
	assert.True(t, ok)
}

func TestAddKeepsOnlyTheLatestEvents(t *testing.T) {
	t.Parallel()
	w := Window{Limit: 3, Span: time.Minute}
	for second := range 10 {
		w.Add(start.Add(time.Duration(second) * time.Second))
	}
	assert.Len(t, w.times, 3)
	assert.True(t, w.Full(start.Add(66*time.Second)))
	assert.Equal(t, 2, w.Count(start.Add(67*time.Second)))
}

func TestKeysHaveTheirOwnMinute(t *testing.T) {
	t.Parallel()
	limit := PerMinute(5)
	var allowed [2]atomic.Int64
	var callers sync.WaitGroup
	for i := range 40 {
		callers.Go(func() {
			if _, ok := limit.Take(strconv.Itoa(i%2), start); ok {
				allowed[i%2].Add(1)
			}
		})
	}
	callers.Wait()
	assert.Equal(t, []int64{5, 5}, []int64{allowed[0].Load(), allowed[1].Load()})
	wait, _ := limit.Take("0", start.Add(time.Second))
	assert.Equal(t, 59*time.Second, wait)
}

func TestIdleKeysAreForgottenFirst(t *testing.T) {
	t.Parallel()
	limit := PerMinute(1)
	limit.Take("busy", start)
	for i := range maxKeys + 10 {
		limit.Take(strconv.Itoa(i), start)
		if i%1000 == 0 {
			limit.Take("busy", start)
		}
	}
	assert.Equal(t, maxKeys, limit.windows.Len())
	_, ok := limit.Take("busy", start)
	assert.False(t, ok)
}

func TestLimitsThatAreOffAllowEverything(t *testing.T) {
	t.Parallel()
	limit := PerMinute(0)
	for range 3 {
		_, ok := limit.Take("key", start)
		assert.True(t, ok)
	}
}

package bank_test

import (
	"bytes"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank"
)

// provider answers every request alike.
type provider struct {
	status     int
	retryAfter string
	requests   int
}

func (p *provider) RoundTrip(*http.Request) (*http.Response, error) {
	p.requests++
	answer := httptest.NewRecorder()
	answer.Header().Set("Retry-After", p.retryAfter)
	answer.WriteHeader(p.status)
	return answer.Result(), nil
}

// waitAfterCall makes a call, and returns how long it was told to wait.
func waitAfterCall(t *testing.T, backoff *bank.Backoff) time.Duration {
	client := http.Client{Transport: backoff}
	response, err := client.Get("http://node.invalid")
	if throttled, is := errors.AsType[bank.ThrottledError](err); is {
		return throttled.Wait
	}
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	return 0
}

func TestANodeThatGoesOnRefusingIsCalledEverLess(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		node := &provider{status: http.StatusPaymentRequired}
		backoff := bank.NewBackoff(node, slog.New(slog.NewTextHandler(&log, nil)))
		for i, seconds := range []int{1, 2, 4, 8, 16, 32, 60, 60} {
			pause := time.Duration(seconds) * time.Second
			require.Equal(t, i > 6, bytes.Contains(log.Bytes(), []byte("alarm=node_throttled")))
			for range 100 {
				require.Equal(t, pause, waitAfterCall(t, backoff))
			}
			// The refusal of a call that was already under way does not lengthen the pause.
			require.Equal(t, bank.ThrottledError{Wait: pause}, backoff.Refused(t.Context(), 0))
			require.Equal(t, i+1, node.requests)
			time.Sleep(pause)
		}

		node.status = http.StatusOK
		require.Zero(t, waitAfterCall(t, backoff))
		time.Sleep(time.Minute)
		node.status = http.StatusTooManyRequests
		require.Equal(t, time.Second, waitAfterCall(t, backoff))
	})
}

func TestANodeIsLeftAloneForAsLongAsItAsks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for header, wait := range map[string]time.Duration{
			"30":    30 * time.Second,
			"86400": 10 * time.Minute,
			"soon":  time.Second,
			"-5":    time.Second,
			time.Now().Add(time.Minute).UTC().Format(http.TimeFormat): time.Minute,
		} {
			backoff := bank.NewBackoff(&provider{status: http.StatusTooManyRequests, retryAfter: header}, slog.Default())
			require.Equal(t, wait, waitAfterCall(t, backoff), header)
		}
	})
}

package wire_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestOnlyATrustedProxyNamesTheCaller(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t, limitsOn, "PITBOSS_TRUSTED_PROXIES=", "PITBOSS_ROUTE_RATES=GET /api/season/leaderboard=30", "PITBOSS_WRONG_KEY_RATE=10")
	restLimited := func(forwardedFor string) bool {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+s.Listen+"/api/season/leaderboard", nil)
		require.NoError(t, err)
		request.Header.Set("X-Forwarded-For", forwardedFor)
		request.Close = true
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		return response.StatusCode == http.StatusTooManyRequests
	}
	socketLimited := func(forwardedFor string) bool {
		return harness.Dial(t, socketURL(s), http.Header{"X-Forwarded-For": {forwardedFor}}).AwaitEnd() == protocol.CloseRateLimited
	}
	// exhaust uses up both limits, with a header that starts differently each time.
	exhaust := func(suffix string) {
		for i := range 31 {
			require.Equal(t, i == 30, restLimited(fmt.Sprint("198.51.100.", i, suffix)), "request %d", i)
		}
		for i := range 11 {
			require.Equal(t, i == 10, socketLimited(fmt.Sprint("198.51.100.", i, suffix)), "connection %d", i)
		}
	}
	exhaust("")
	s.RestartGateway("PITBOSS_TRUSTED_PROXIES=203.0.113.0/24")
	exhaust("")

	s.RestartGateway("PITBOSS_TRUSTED_PROXIES=203.0.113.0/24, 127.0.0.1/32")
	exhaust(", 192.0.2.1")
	for forwardedFor, limited := range map[string]bool{
		"192.0.2.1, 203.0.113.9": true, "192.0.2.1, 192.0.2.2": false, "2001:db8::1": false,
		"192.0.2.1:51234": true, "192.0.2.1:51234, 203.0.113.9:443": true, "[::ffff:192.0.2.1]:51234": true, "192.0.2.3:51234": false,
	} {
		assert.Equal(t, limited, restLimited(forwardedFor), forwardedFor)
		assert.Equal(t, limited, socketLimited(forwardedFor), forwardedFor)
	}

	refused := s.Command([]string{"gateway"}, "PITBOSS_TRUSTED_PROXIES=127.0.0.1/32,proxy").Run(t)
	assert.NotZero(t, refused.ExitCode)
	assert.Contains(t, refused.Stderr, `"proxy" is not a CIDR range`)
}

package cluster_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

// The test's own address is that of a trusted proxy, as an operator's often is.
func TestAChangeIsLoggedOnceWithItsTrueAddressAtEitherGateway(t *testing.T) {
	t.Parallel()
	const proxies = "PITBOSS_TRUSTED_PROXIES=127.0.0.0/8"
	owner := harness.NewServer(t, proxies)
	other := owner.AddGateway(proxies)
	other.AwaitPeers(1)
	host := owner.Register("")
	const name = "ann (admin key, from 203.0.113.7)"
	for _, gateway := range []*harness.Server{owner, other} {
		table := host.Host(harness.SmallStakes())
		header := http.Header{
			"X-Service-Key": {owner.ServiceKey}, "X-Pitboss-Ticket": {uuid.NewString()},
			"X-Pitboss-Caller": {"203.0.113.7"}, "X-Forwarded-For": {"203.0.113.7"}, "X-Real-Ip": {"203.0.113.7"},
		}
		if gateway == owner {
			header.Set("X-Pitboss-Forwarded", "1")
		}
		path := "/internal/table-state/" + table + "?operator=" + url.QueryEscape(name)
		frozen := gateway.CallInternal(http.MethodPost, path, header, "\ufeff"+`{"status": "frozen", "reason": "drill"}`)
		require.Equal(t, http.StatusOK, frozen.Status, string(frozen.Body))

		const logged = "SELECT who || ' ' || result FROM operator_actions WHERE what LIKE '%' || $1 || '%'"
		harness.Eventually(t, "the result to be logged", func() bool {
			return len(harness.Query[int](owner, "SELECT 1 FROM operator_actions WHERE result IS NULL")) == 0
		})
		require.Equal(t, []string{`"` + name + `" (service key, from 127.0.0.1) 200`}, harness.Query[string](owner, logged, table))
	}
}

func TestASpectatorsWrongKeysDoNotCountAgainstTheirGateway(t *testing.T) {
	t.Parallel()
	const limits = "PITBOSS_RATE_LIMITS=on"
	owner := harness.NewServer(t, limits)
	other := owner.AddGateway(limits)
	other.AwaitPeers(1)
	table := owner.Register("").Host(harness.SmallStakes())
	for range 15 {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+other.Listen+"/api/tables/"+table+"/events", http.NoBody)
		require.NoError(t, err)
		request.Header.Set("X-Admin-Key", uuid.NewString())
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		require.Equal(t, http.StatusOK, response.StatusCode)
	}
	require.Equal(t, http.StatusOK, other.SetTableState(table, protocol.StatusFrozen, "a drill").Status)
}

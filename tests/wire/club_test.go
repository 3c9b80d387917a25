package wire_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

// attempt opens a socket, and returns the code of the error that it begins with, or "" if it is let in.
func attempt(t *testing.T, s *harness.Server, key string) protocol.Code {
	t.Helper()
	first := harness.Next[protocol.Message](harness.Dial(t, socketURL(s), bearer(key)))
	if refusal, refused := first.(*protocol.Error); refused {
		return refusal.Code
	}
	return ""
}

func TestAClubBehindOneAddressNeedsNoSetting(t *testing.T) {
	t.Parallel()
	const members = 70
	s := harness.NewServer(t, limitsOn)
	a, b := headsUp(s, 2000)

	// One member's bot has a wrong key, and another's reconnects in a loop.
	looping := s.Register("")
	for range 60 {
		attempt(t, s, "wrong")
		attempt(t, s, looping.Key)
	}
	require.Equal(t, protocol.CodeRateLimited, attempt(t, s, "wrong"))
	require.Equal(t, protocol.CodeRateLimited, attempt(t, s, looping.Key))

	for range members {
		newcomer(s)
		stream, _ := spectateStream(t, s, a.TableID)
		require.Equal(t, http.StatusOK, stream.Status)
		// More than half a minute of the lobby's page, and of the standings.
		for _, path := range append(slices.Repeat([]string{"/api/tables?limit=60"}, 10), "/api/season/leaderboard?limit=100") {
			require.Equal(t, http.StatusOK, s.Call(http.MethodGet, path, "", nil).Status, path)
		}
	}
	for range 20 {
		a.Connect()
	}
	harness.PlayHand(t, []*harness.Player{a, b}, protocol.Fold)
}

func TestEachRateIsSetByItself(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t, limitsOn, "PITBOSS_PLAYER_CONNECTION_RATE=2", "PITBOSS_ADDRESS_CONNECTION_RATE=3", "PITBOSS_WRONG_KEY_RATE=1",
		"PITBOSS_MESSAGE_RATE=0", "PITBOSS_INVALID_ACTION_RATE=4", "PITBOSS_ROUTE_RATES=PATCH /api/me=0")
	a, b := headsUp(s, 2000)
	const limited = protocol.CodeRateLimited
	assert.Equal(t, []protocol.Code{protocol.CodeAuthFailed, limited}, []protocol.Code{attempt(t, s, "wrong"), attempt(t, s, "wrong")})
	chatty := newcomer(s)
	assert.Equal(t, limited, attempt(t, s, s.Register("").Key), "the address's fourth")
	a.Connect()
	assert.Equal(t, limited, attempt(t, s, a.Key), "the player's third")

	for range 30 {
		chatty.SendText(`{"type":"ping"}`)
		chatty.AwaitError(protocol.CodeUnknownMessage)
		require.Equal(t, http.StatusOK, s.Call(http.MethodPatch, "/api/me", chatty.Key, `{}`).Status)
	}
	const early = "not_your_turn"
	assert.Equal(t, []string{early, early, "flood_warning", early, early, "flood_kick"}, flood(t, b, nextTurn(a), 4))

	s.Gateway.Kill()
	for setting, complaint := range map[string]string{
		"PITBOSS_ROUTE_RATES=GET /api/table=5": `"GET /api/table", which is not a REST route`,
		"PITBOSS_ROUTE_RATES=GET /api/me=-1":   `"GET /api/me" in PITBOSS_ROUTE_RATES is -1`,
		"PITBOSS_MESSAGE_RATE=-1":              "PITBOSS_MESSAGE_RATE is -1",
	} {
		refused := s.Command([]string{"gateway"}, setting).Run(t)
		assert.NotZero(t, refused.ExitCode, setting)
		assert.Contains(t, refused.Stderr, complaint)
	}
}

func TestALongAnswerCountsAsSeveralRequests(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t, limitsOn, "PITBOSS_ROUTE_RATES=GET /api/tables=4")
	harness.Query[int](s, fmt.Sprintf(`INSERT INTO tables (id, name, kind, game_type, seats, small_blind, big_blind, min_buy_in, max_buy_in)
		SELECT gen_random_uuid(), repeat('x', %d), 'lobby', 'unattended', 6, 1, 2, 10, 20`, 130<<10))
	var statuses []int
	for range 3 {
		statuses = append(statuses, s.Call(http.MethodGet, "/api/tables", "", nil).Status)
	}
	assert.Equal(t, []int{http.StatusOK, http.StatusOK, http.StatusTooManyRequests}, statuses)
}

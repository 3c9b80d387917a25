package wire_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"sync"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

// figure reads the number that follows a pattern on an internal route, or 0.
func figure(s *harness.Server, path, pattern string) int {
	match := regexp.MustCompile(pattern + `(\d+)`).FindSubmatch(s.CallInternal(http.MethodGet, path, nil, nil).Body)
	if match == nil {
		return 0
	}
	n, _ := strconv.Atoi(string(match[1]))
	return n
}

func timesLimited(s *harness.Server, limit string) int {
	return figure(s, "/metrics", `pitboss_limited_total\{limit="`+limit+`".*\} `)
}

// stall sends the start of an HTTP request, and no more.
func stall(t *testing.T, s *harness.Server, start string) {
	t.Helper()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", s.Listen)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	_, err = io.WriteString(conn, start)
	require.NoError(t, err)
}

const (
	halfAHeader = "GET /ws HTTP/1.1\r\nHost: pitboss\r\nAuthoriz"
	halfABody   = "POST /api/register HTTP/1.1\r\nHost: pitboss\r\nContent-Length: 9000\r\n\r\n{"
)

func requireOnlySeatHoldersGetIn(t *testing.T, s *harness.Server, late, a, b *harness.Player) {
	t.Helper()
	assertRetryable(t, upgrade(t, s, late.Key), protocol.CodeOverloaded)
	stream, _ := spectateStream(t, s, a.TableID)
	assertRetryable(t, stream, protocol.CodeOverloaded)
	for _, path := range []string{"/api/register", "/api/tables", "/api/tournaments", "/api/tournaments/any/register"} {
		assertRetryable(t, s.Call(http.MethodPost, path, late.Key, `{}`), protocol.CodeOverloaded)
	}
	assert.True(t, a.ActiveGame().Playing)
	for _, p := range []*harness.Player{a, b} {
		p.Connect()
	}
	harness.PlayHand(t, []*harness.Player{a, b}, protocol.Fold)
}

func TestAnOverloadRefusesNewcomersWhileSeatHoldersPlay(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t, "PITBOSS_MAX_SOCKETS=3")
	late := s.Register("")
	a, b := headsUp(s, 2000)
	idle := newcomer(s)
	requireOnlySeatHoldersGetIn(t, s, late, a, b)
	idle.Close()
	harness.Eventually(t, "room for a newcomer", func() bool { return upgrade(t, s, late.Key).Status == http.StatusSwitchingProtocols })

	s.RestartGateway("PITBOSS_MAX_SOCKETS=0", "GOMEMLIMIT=2MiB") // Less than an idle gateway needs.
	stall(t, s, halfAHeader)
	requireOnlySeatHoldersGetIn(t, s, late, a, b)
	assert.Contains(t, s.Gateway.Log(), "short of memory")
	harness.Eventually(t, "the stalled request to be closed", func() bool { return timesLimited(s, "slow_request") > 0 })
}

func TestBadClientsUnderAMemoryCapDoNotDisturbATable(t *testing.T) {
	t.Parallel()
	const memoryCap, deafClients = 48 << 20, 100
	// With the rate limits off, which is the harder case.
	s := harness.NewServer(t, fmt.Sprint("GOMEMLIMIT=", memoryCap), "PITBOSS_PING_INTERVAL=1h", "PITBOSS_LOG_LEVEL=info")
	a, b := headsUp(s, 5000)
	raiseInTurn(120, a, b)
	a.Do(harness.Answer(nextTurn(a), protocol.Fold, 0))
	spectator := newcomer(s)
	spectator.Send(&protocol.ResyncRequest{TableID: a.TableID, LastTableSeq: new(int64(0))})
	harness.Next[*protocol.ResyncResponse](spectator.Socket)
	// Each stays under its own queue's cap, and together they ask for nearly twice the memory.
	replays := (900 << 10) / len(spectator.Frames()[1].Raw)

	var conns []*websocket.Conn
	for range deafClients + 20 {
		conn, response, err := websocket.DefaultDialer.DialContext(t.Context(), socketURL(s), bearer(s.Register("").Key))
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		require.NoError(t, conn.NetConn().(*net.TCPConn).SetReadBuffer(4096))
		conns = append(conns, conn)
	}
	askForReplay := func(conn *websocket.Conn) {
		_ = conn.WriteJSON(object{"type": "resync_request", "table_id": a.TableID, "last_table_seq": 0}) // It may be shed already.
	}
	var flooding sync.WaitGroup
	defer func() {
		for _, conn := range conns {
			_ = conn.Close()
		}
		flooding.Wait()
	}()
	for i, conn := range conns {
		switch {
		case i < deafClients:
			for range replays {
				askForReplay(conn)
			}
		case i < deafClients+2:
			flooding.Go(func() {
				for sent := 0; sent < 5000 && conn.WriteMessage(websocket.TextMessage, []byte("{")) == nil; sent++ {
					continue
				}
			})
		default:
			_, err := conn.NetConn().Write([]byte("\x81\xfe\x0f\xa0mask half of 4,000 bytes"))
			require.NoError(t, err)
			stall(t, s, halfAHeader)
			stall(t, s, halfABody)
		}
	}
	harness.Eventually(t, "most of those who never read to be dropped", func() bool {
		// Requests behind one that has waited long for its turn are refused, and fill no queue.
		for _, conn := range conns[:deafClients] {
			askForReplay(conn)
		}
		harness.PlayHand(t, []*harness.Player{a, b}, protocol.Fold)
		open := figure(s, "/metrics", `\npitboss_sockets\S* `)
		require.Positive(t, open)
		return open < deafClients/2
	})
	assert.Positive(t, timesLimited(s, "queued_bytes"))
	peak := figure(s, "/debug/pprof/heap?debug=1", "# HeapSys = ")
	t.Logf("the heap reached %d MiB", peak>>20)
	assert.True(t, peak > 0 && peak < memoryCap*5/4, "the heap reached %d MiB", peak>>20)
	for _, p := range []*harness.Player{a, b} {
		assert.Empty(t, received(t, p.Socket, "error", "action_rejected", "hand_voided", "player_left"))
	}
	assert.Equal(t, protocol.RolePlayer, a.Reconnect().Role)
	s.RequireCleanAudit()
}

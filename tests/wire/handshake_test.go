package wire_test

import (
	"net/http"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestAKeyReplacedDuringAHandshakeOpensNoSocket(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t)
	p := s.Register("")
	// A handshake reads the entries once it knows whose key it has.
	unlock := lockTable(t, s, "tournament_entries")
	var first []byte
	var dialing errgroup.Group
	dialing.Go(func() error {
		conn, response, err := websocket.DefaultDialer.DialContext(t.Context(), socketURL(s), bearer(p.Key))
		if err != nil {
			return err
		}
		defer response.Body.Close()
		defer conn.Close()
		_, first, err = conn.ReadMessage()
		return err
	})
	awaitBlockedQueries(t, s, 1)
	replaced := harness.Decode[object](t, s.Call(http.MethodPost, "/api/me/regenerate-key", p.Key, nil), http.StatusOK)
	unlock()
	require.NoError(t, dialing.Wait())
	assert.Subset(t, parse[object](t, first), object{"type": "error", "code": string(protocol.CodeAuthFailed)})

	p.Key = replaced["api_key"].(string)
	assert.Equal(t, p.ID, p.Connect().AgentID)
}

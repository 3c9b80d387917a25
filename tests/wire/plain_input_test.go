package wire_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestPlainInput(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t, oneHand)

	t.Run("text that is not UTF-8", func(t *testing.T) {
		p := newcomer(s)
		p.SendText("{\"type\":\"set_advisor\",\"advisor\":\"caf\xe9\"}")
		assert.Equal(t, websocket.CloseInvalidFramePayloadData, p.AwaitEnd())
		assertRefusal(t, s.Call(http.MethodPost, "/api/tables", p.Key, "{\"name\":\"caf\xe9\"}"), http.StatusBadRequest, "not valid UTF-8")
	})

	t.Run("ids are measured in bytes", func(t *testing.T) {
		p := newcomer(s)
		longest := strings.Repeat("🂡", protocol.MaxIDBytes/len("🂡"))
		p.Send(&protocol.Deposit{RequestID: longest, Amount: 100})
		p.AwaitError(protocol.CodeNotAtTable)
		tooLong := longest + "x"
		for field, message := range map[string]protocol.Message{
			"request_id":       &protocol.Deposit{RequestID: tooLong, Amount: 100},
			"client_action_id": &protocol.Action{Action: protocol.Fold, ClientActionID: tooLong},
			"table_id":         &protocol.ReserveSeat{TableID: tooLong},
		} {
			p.Send(message)
			assert.Contains(t, p.AwaitError(protocol.CodeInvalidMessage).Message, field+" is longer than 128 bytes")
		}
	})

	t.Run("a hand's own time, pasted into a URL", func(t *testing.T) {
		a, b := headsUp(s, 2000)
		result := harness.PlayHand(t, []*harness.Player{a, b}, protocol.Fold)
		startedAt := get[map[string][]object](t, s, "/api/me/hand-history", a.Key)["hands"][0]["started_at"].(string)
		require.Contains(t, startedAt, "+")
		for parameter, included := range map[string]bool{"start_date": true, "end_date": false} {
			export := s.Call(http.MethodGet, "/api/me/hand-history/export?"+parameter+"="+startedAt, a.Key, nil)
			require.Equal(t, http.StatusOK, export.Status, string(export.Body))
			assert.Equal(t, included, strings.Contains(string(export.Body), string(result.HandID)), parameter)
		}
	})
}

package cluster_test

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/pitboss-poker/pitboss/client"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func beginStop(t *testing.T, s *harness.Server) {
	t.Helper()
	require.NoError(t, syscall.Kill(s.Gateway.PID(), syscall.SIGTERM))
	s.Gateway.Await("the gateway to turn unready", func() bool {
		return s.Call(http.MethodGet, "/readyz", "", nil).Status == http.StatusServiceUnavailable
	})
}

func TestAStoppingGatewayFinishesItsHandAndHandsTheTableOver(t *testing.T) {
	t.Parallel()
	a, b := pair(t)
	near, far := across(t, a, b)
	absent := b.SitDown(buyIn)[0]
	absent.Close()
	deadline := func() []time.Time {
		return harness.Query[time.Time](b, `SELECT w.deadline FROM windows w JOIN table_players s ON s.id = w.seat_id
			WHERE s.player_id = $1 AND w.closed_at IS NULL`, absent.ID)
	}
	harness.Eventually(t, "the absent player's window", func() bool { return len(deadline()) == 1 })
	before := deadline()
	actor, turn := harness.AwaitTurn(t, near, far)

	beginStop(t, a)
	actor.Do(harness.Answer(turn, protocol.Fold, 0))
	require.Equal(t, turn.HandID, harness.PlayHand(t, []*harness.Player{near, far}).HandID)
	require.Zero(t, a.Gateway.Wait())

	// The lease has a minute to run, and the player at the other gateway keeps their socket.
	require.Empty(t, voidedIn(t, near.At(b).Reconnect()))
	harness.PlayHand(t, []*harness.Player{near, far}, protocol.Fold)
	require.Empty(t, harness.All[*protocol.HandVoided](far.Socket))
	require.Equal(t, "b", ownerOf(b, near.TableID))
	require.Equal(t, before, deadline())
	b.RequireCleanAudit()
}

func TestAHandThatOutlastsTheDrainLimitIsVoid(t *testing.T) {
	t.Parallel()
	a, b := pair(t, shortLease, "PITBOSS_DRAIN_TIMEOUT=100ms")
	near, far := across(t, a, b)
	_, turn := harness.AwaitTurn(t, near, far)

	a.Gateway.Stop()

	far.AwaitEnd()
	require.Equal(t, []protocol.HandID{turn.HandID}, voidedIn(t, far.Reconnect()))
	b.RequireCleanAudit()
}

func TestARollingRestartUnderLoadVoidsNoHandAndCostsNoSeat(t *testing.T) {
	t.Parallel()
	const bots = 12
	a, b := pair(t, "PITBOSS_HAND_PAUSE=20ms", "PITBOSS_LOG_LEVEL=info")
	gateways := []*harness.Server{a, b, a.AddGateway("PITBOSS_HAND_PAUSE=20ms", "PITBOSS_LOG_LEVEL=info")}
	address := harness.NewBalancer(gateways...)
	ctx, cancel := context.WithTimeout(t.Context(), 3*harness.Patience)
	defer cancel()
	leave := make(chan struct{})
	var playing errgroup.Group
	var hands [bots]atomic.Int64
	var mishaps atomic.Pointer[protocol.Message]
	for i := range bots {
		c, err := client.New(address, a.Register("").Key)
		require.NoError(t, err)
		playing.Go(func() error {
			_, err := c.Play(ctx, client.Bot{
				Decide: func(_ context.Context, turn *client.Turn) client.Move {
					if rand.N(20) == 0 {
						return turn.AllIn()
					}
					return turn.CheckOrCall()
				},
				OnHand: func(client.Hand) { hands[i].Add(1) },
				OnMessage: func(m protocol.Message) {
					rejection, rejected := m.(*protocol.ActionRejected)
					if _, voided := m.(*protocol.HandVoided); voided || rejected && rejection.Code != protocol.CodeUnavailable {
						mishaps.Store(&m)
					}
				},
				Leave: leave, Logger: slog.New(slog.DiscardHandler),
			})
			return err
		})
	}
	everyonePlaysOn := func() {
		for i := range hands {
			before := hands[i].Load()
			harness.Eventually(t, "every bot to play on", func() bool { return hands[i].Load() > before+1 })
		}
	}
	seats := func() []string {
		return harness.Query[string](a, "SELECT id::text FROM table_players WHERE state <> 'gone' ORDER BY id")
	}
	everyonePlaysOn()
	before := seats()
	require.Len(t, before, bots)

	for _, gateway := range append(gateways, a) {
		gateway.Gateway.Stop()
		gateway.RestartGateway()
		everyonePlaysOn()
	}

	require.Equal(t, before, seats())
	close(leave)
	require.NoError(t, playing.Wait())
	require.Nil(t, mishaps.Load())
	require.Positive(t, harness.Query[int](a, "SELECT max(epoch) - 1 FROM tables")[0], "no table moved")
	a.RequireCleanAudit()
}

// Package client_test runs the Go client against real processes.
package client_test

import (
	"context"
	"log/slog"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/client"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

const bankroll = 5000

// A run is a call of Play or Watch on a goroutine of its own, with all that it has heard.
type run struct {
	t     *testing.T
	ended chan struct{}
	err   error

	mu    sync.Mutex
	heard []protocol.Message
}

func start(t *testing.T, do func(context.Context, *run) error) *run {
	r := &run{t: t, ended: make(chan struct{})}
	go func() {
		defer close(r.ended)
		r.err = do(t.Context(), r)
	}()
	t.Cleanup(func() { <-r.ended })
	return r
}

func (r *run) hear(m protocol.Message) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.heard = append(r.heard, m)
}

func (r *run) wait() error {
	r.t.Helper()
	harness.Eventually(r.t, "the client to return", func() bool {
		select {
		case <-r.ended:
			return true
		default:
			return false
		}
	})
	return r.err
}

func all[T protocol.Message](r *run) (messages []T) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, m := range r.heard {
		if m, ok := m.(T); ok {
			messages = append(messages, m)
		}
	}
	return messages
}

// nth waits for the nth message of a type, counting from 1.
func nth[T protocol.Message](r *run, n int) (m T) {
	r.t.Helper()
	harness.Eventually(r.t, m.MessageType(), func() bool { return len(all[T](r)) >= n })
	return all[T](r)[n-1]
}

func (r *run) awaitHands(more int) {
	r.t.Helper()
	nth[*protocol.HandResult](r, len(all[*protocol.HandResult](r))+more)
}

type bot struct {
	*run
	*client.Client
	player *harness.Player
	leave  chan struct{}
	result client.Result
}

func connect(t *testing.T, address string, player *harness.Player) *client.Client {
	c, err := client.New(address, player.Key)
	require.NoError(t, err)
	return c
}

func play(t *testing.T, address string, player *harness.Player, seating client.Hosted, decide func(*client.Turn) client.Move) *bot {
	b := &bot{Client: connect(t, address, player), player: player, leave: make(chan struct{})}
	b.run = start(t, func(ctx context.Context, r *run) (err error) {
		b.result, err = b.Play(ctx, client.Bot{
			Decide:  func(_ context.Context, turn *client.Turn) client.Move { return decide(turn) },
			Seating: seating, Leave: b.leave, OnMessage: r.hear, Logger: slog.New(slog.NewTextHandler(t.Output(), nil)),
		})
		return err
	})
	return b
}

// requireSquare checks that the bot has no seat, and that its own count of chips is the server's.
func (b *bot) requireSquare() {
	b.t.Helper()
	require.False(b.t, b.player.ActiveGame().Playing)
	require.Equal(b.t, bankroll+b.result.Net, b.player.Standing().ChipBalance)
}

func (b *bot) finish() {
	b.t.Helper()
	close(b.leave)
	require.NoError(b.t, b.wait())
	b.requireSquare()
}

// open starts a gateway and a worker, and has a host make a table through the client.
func open(t *testing.T, settings ...string) (server *harness.Server, worker *harness.Process, host *client.Client, table string) {
	server = harness.NewServer(t, append([]string{"PITBOSS_HAND_PAUSE=50ms"}, settings...)...)
	worker = server.StartWorker()
	host = connect(t, server.Address, server.Register(""))
	info, err := host.CreateTable(t.Context(), harness.SmallStakes())
	require.NoError(t, err)
	return server, worker, host, info.TableID
}

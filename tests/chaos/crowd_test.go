package chaos_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/client"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/checks"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

const (
	botCount       = 12
	escapeInterval = 12 * time.Second
	hostedBuyIn    = 300
)

// crowd is the load: bots on the Go client, a spectator, and an operator who escapes tables.
type crowd struct {
	*cluster
	witness *checks.Witness
	host    *client.Client
	// hosted has the ids of the hosted tables that bots go to.
	hosted [2]atomic.Value
	// backlog sends bots to the lobby, which needs no workflow, while a busy machine catches up.
	backlog atomic.Bool

	// restless ends when the bots are to stay where they are.
	restless context.Context
	settle   context.CancelFunc
	// vanish drops every connection without a word.
	vanish func()
}

func startCrowd(t *testing.T, on *cluster, witness *checks.Witness) *crowd {
	c := &crowd{cluster: on, witness: witness}
	register := func(name, via string) *client.Client {
		registered, err := client.Register(t.Context(), c.balancer, name)
		require.NoError(t, err)
		player, err := client.New(via, registered.APIKey)
		require.NoError(t, err)
		return player
	}
	c.host = register("host", c.balancer)
	for i := range c.hosted {
		harness.Eventually(t, "a hosted table", func() bool { return c.openTable(t.Context(), i) == nil })
	}

	ctx, cancel := context.WithCancel(t.Context())
	var people sync.WaitGroup
	c.restless, c.settle = context.WithCancel(ctx)
	c.vanish = func() { cancel(); people.Wait() }
	t.Cleanup(c.vanish)
	for i := range botCount {
		name := fmt.Sprint("bot", i+1)
		b := &bot{crowd: c, number: i, dice: rand.New(rand.NewPCG(*seed, uint64(100+i)))}
		b.client = register(name, startTap(t, name, c.balancer, witness))
		people.Go(func() { b.live(ctx) })
	}
	if long() {
		var entrants []*client.Client
		for i := range entrantCount {
			name := fmt.Sprint("entrant", i+1)
			entrants = append(entrants, register(name, startTap(t, name, c.balancer, witness)))
		}
		people.Go(func() { c.holdTournaments(ctx, entrants) })
	}
	people.Go(func() { c.operate(c.restless) })
	people.Go(func() { c.spectate(ctx) })
	return c
}

func sleep(ctx context.Context, wait time.Duration) bool {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

func (c *crowd) openTable(ctx context.Context, slot int) error {
	settings := harness.SmallStakes()
	settings.RakePercent = 5
	opened, err := c.host.CreateTable(ctx, settings)
	if err == nil {
		c.hosted[slot].Store(opened.TableID)
	}
	return err
}

// operate replaces the hosted tables in turn, and escapes the old one under its players.
func (c *crowd) operate(ctx context.Context) {
	for turn := 0; sleep(ctx, escapeInterval); turn++ {
		slot, gateway := turn%len(c.hosted), c.gateways[turn%len(c.gateways)]
		old := c.hosted[slot].Load().(string)
		if c.openTable(ctx, slot) != nil {
			continue
		}
		request, _ := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+gateway.env.InternalListen+"/escape/"+old, nil)
		request.Header.Set("X-Admin-Key", c.adminKey)
		// If this fails, the table empties and the reaper closes it.
		if response, err := http.DefaultClient.Do(request); err == nil {
			_ = response.Body.Close()
		}
	}
}

// spectate is one newcomer after another. Each registers and watches the busiest table for a while,
// resuming whenever the stream breaks.
func (c *crowd) spectate(ctx context.Context) {
	for number := 1; sleep(ctx, 500*time.Millisecond); number++ {
		visit, cancel := context.WithTimeout(ctx, 8*time.Second)
		_, _ = client.Register(visit, c.balancer, fmt.Sprint("newcomer", number)) // The audit judges what it leaves.
		if tables, _ := c.host.Tables(visit); len(tables) > 0 {
			rail, lastID := c.witness.Watch(), ""
			for sleep(visit, 200*time.Millisecond) {
				lastID = c.follow(visit, rail, tables[0].TableID, lastID)
			}
		}
		cancel()
	}
}

func (c *crowd) follow(ctx context.Context, rail *checks.Conn, tableID, lastID string) string {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+c.balancer+"/api/tables/"+tableID+"/events", nil)
	request.Header.Set("Last-Event-ID", lastID)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return lastID
	}
	defer response.Body.Close()
	for lines := bufio.NewReader(response.Body); ; {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return lastID
		}
		if frame, isData := bytes.CutPrefix(line, []byte("data: ")); isData {
			rail.Receive(frame)
			lastID = fmt.Sprint(checks.Frame(frame).Int("table_seq"))
		}
	}
}

// bot pays one visit to a table after another.
type bot struct {
	*crowd
	client *client.Client
	number int
	dice   *rand.Rand
	visits sync.WaitGroup
}

func (b *bot) live(ctx context.Context) {
	defer b.visits.Wait()
	for refused := false; sleep(ctx, 50*time.Millisecond); {
		var seating client.Seating = client.Lobby{}
		// Even bots prefer a hosted table. The lobby takes those who are broke, or whose table is gone.
		if strays := b.dice.IntN(5) == 0; (b.number%2 == 0) != strays && !refused && !b.backlog.Load() {
			b.redeemClaims(ctx)
			tableID := b.hosted[b.number/2%len(b.hosted)].Load().(string)
			seating = client.Hosted{TableID: tableID, BuyIn: hostedBuyIn, TopUpBelow: hostedBuyIn / 3, Advisor: "dice"}
		}
		refused = b.visit(ctx, seating) != nil
	}
}

func (b *bot) redeemClaims(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	claims, _ := b.client.Claims(ctx)
	for _, claim := range claims {
		if claim.Status == protocol.ClaimClaimable {
			_, _ = b.client.Redeem(ctx, claim.ClaimID) // The next visit asks again.
		}
	}
}

// visit plays for a while, and then ends in one of the ways that players do. It returns the
// error of a client that gave up sooner.
func (b *bot) visit(ctx context.Context, seating client.Seating) error {
	playing, hangUp := context.WithCancel(ctx)
	leave, ended := make(chan struct{}), make(chan error, 1)
	b.visits.Go(func() {
		defer hangUp()
		_, err := b.client.Play(playing, client.Bot{Decide: decide, Seating: seating, Leave: leave, KeepSeat: true, Logger: slog.New(slog.DiscardHandler)})
		ended <- err
	})
	stay, ending := between(b.dice, 3*time.Second, 20*time.Second), b.dice.IntN(8)
	if !sleep(playing, stay) || b.restless.Err() != nil {
		return <-ended
	}
	switch ending {
	case 0: // Away for longer than the seat is held.
		hangUp()
		sleep(ctx, disconnectWindow+time.Second)
	case 1, 2: // Back at once.
		hangUp()
	case 3, 4: // The next visit's socket takes over from this one.
		time.AfterFunc(time.Second, hangUp)
	default:
		close(leave)
		sleep(playing, 10*time.Second)
		hangUp()
	}
	return nil
}

// decide is unseeded, as the cards are.
func decide(ctx context.Context, turn *client.Turn) client.Move {
	switch roll := rand.IntN(200); {
	case roll == 0:
		<-ctx.Done()
		return turn.Fold()
	case roll < 7:
		return turn.AllIn()
	case roll < 30:
		return turn.RaiseTo(turn.MinRaise)
	case roll < 110:
		return turn.Fold()
	default:
		return turn.CheckOrCall()
	}
}

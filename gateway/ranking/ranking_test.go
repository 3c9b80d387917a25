package ranking

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/store"
)

// ladder is players of whom the nth has a score of n, and has played n%10 hands.
func ladder(players int) (standings []store.Standing) {
	for n := range int64(players) {
		standings = append(standings, store.Standing{ID: uuid.NewString(), Name: fmt.Sprint(n), Score: n, HandsPlayed: n % 10, HandsWon: n % 2})
	}
	return standings
}

func rankingOf(standings []store.Standing) (r *Ranking, reads *atomic.Int64) {
	reads = new(atomic.Int64)
	return New(func(_ context.Context, take func(store.Standing)) error {
		reads.Add(1)
		for _, s := range standings {
			take(s)
		}
		return nil
	}), reads
}

func boardOf(t *testing.T, r *Ranking) *Board {
	t.Helper()
	board, err := r.Board(t.Context())
	require.NoError(t, err)
	return board
}

func TestOnlyASmallBoardIsReadForARequest(t *testing.T) {
	for players, wantReads := range map[int]int64{fewPlayers: 5, fewPlayers + 1: 1} {
		r, reads := rankingOf(ladder(players))
		for range 5 {
			require.EqualValues(t, players, boardOf(t, r).Players())
		}
		require.Equal(t, wantReads, reads.Load(), "%d players", players)
	}
}

func TestALargerBoardIsRenewedLessOften(t *testing.T) {
	for players, wantRenewals := range map[int]int64{fewPlayers: 0, 1000: 20, 10_000: 4} {
		synctest.Test(t, func(t *testing.T) {
			r, reads := rankingOf(ladder(players))
			go r.Keep(t.Context(), slog.New(slog.DiscardHandler))
			time.Sleep(20*time.Second + time.Millisecond)
			require.Equal(t, 1+wantRenewals, reads.Load(), "%d players", players)
		})
	}
}

func TestABoardThatOutgrewARequestIsReadWithoutOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var players atomic.Int64
		r := New(func(ctx context.Context, take func(store.Standing)) error {
			for _, s := range ladder(int(players.Load())) {
				time.Sleep(10 * time.Millisecond)
				take(s)
			}
			return ctx.Err()
		})
		go r.Keep(t.Context(), slog.New(slog.DiscardHandler))
		synctest.Wait()
		players.Store(200)
		request, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := r.Board(request)
		require.Error(t, err)

		time.Sleep(5 * time.Second)
		board, err := r.Board(request)
		require.NoError(t, err)
		require.EqualValues(t, 200, board.Players())
		players.Store(0)
		time.Sleep(5 * time.Second) // A read that is under way must end before the test does.
	})
}

func TestPresentResultsAreRankedAmongTheOthers(t *testing.T) {
	standings := ladder(10)
	r, _ := rankingOf(standings)
	board := boardOf(t, r)
	rank := func(s store.Standing, score int64) []int64 {
		s.Score = score
		standing, players := board.Rank(s)
		require.Equal(t, score, standing.Score)
		return []int64{standing.Rank, players}
	}
	require.Equal(t, []int64{5, 10}, rank(standings[5], 5))
	require.Equal(t, []int64{1, 10}, rank(standings[5], 100))
	require.Equal(t, []int64{10, 10}, rank(standings[5], -1), "a player is not behind their own former score")
	newcomer := store.Standing{ID: uuid.NewString(), CreatedAt: time.Now()}
	require.Equal(t, []int64{11, 11}, rank(newcomer, 0), "a tie goes to the older account")
}

func TestPages(t *testing.T) {
	r, _ := rankingOf(ladder(30))
	board := boardOf(t, r)
	page := func(order Order, minHands, offset int64) (rows []string) {
		for _, row := range board.Page(order, minHands, store.Page{Limit: 3, Offset: offset}) {
			rows = append(rows, fmt.Sprint(row.Rank, ":", row.BotName))
		}
		return rows
	}
	require.Equal(t, []string{"1:29", "2:28", "3:27"}, page(ByScore, 0, 0))
	require.Equal(t, []string{"29:1", "30:0"}, page(ByScore, 0, 28))
	require.Equal(t, []string{"2:28", "3:19", "4:18"}, page(ByScore, 8, 1))
	require.Equal(t, []string{"3:9", "4:28", "5:18"}, page(ByHandsPlayed, 0, 2))
	require.Equal(t, []string{"1:23", "2:13", "3:3"}, page(ByWinRate, 2, 0))
	require.Empty(t, page(ByScore, 0, 31))
	require.Empty(t, page(ByScore, 10, 0))
}

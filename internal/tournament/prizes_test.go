package tournament_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/tournament"
	"github.com/pitboss-poker/pitboss/protocol"
)

func TestPrizesAddUpToTheEntries(t *testing.T) {
	t.Parallel()
	for entrants := 2; entrants <= protocol.MaxEntrants; entrants++ {
		for _, buyIn := range []int64{0, 1, 97, protocol.MaxTournamentChips} {
			for _, weights := range [][]int64{nil, {3334, 3333, 3333}} {
				prizes, total := tournament.Prizes(buyIn, entrants, weights), int64(0)
				for _, prize := range prizes {
					total += prize
				}
				require.Equal(t, buyIn*int64(entrants), total)
				require.LessOrEqual(t, len(prizes), entrants)
				require.True(t, slices.IsSortedFunc(prizes, func(a, b int64) int { return int(b - a) }), prizes)
			}
		}
	}
}

func TestPrizes(t *testing.T) {
	t.Parallel()
	require.Equal(t, []int64{450, 270, 180}, tournament.Prizes(100, 9, nil))
	require.Equal(t, []int64{4, 2, 1}, tournament.Prizes(1, 7, nil), "odd chips go to the top")
	require.Equal(t, []int64{125, 75}, tournament.Prizes(100, 2, []int64{50, 30, 20}), "a place that nobody can take is shared out")
	require.Len(t, tournament.Prizes(100, 200, nil), 30)
}

func TestPlayersWhoTieShareTheirPlacesPrizes(t *testing.T) {
	t.Parallel()
	busts := []tournament.Bust{
		{Heat: 1, StartStack: 500}, {Heat: 2, StartStack: 300}, {Heat: 2, StartStack: 300}, {Heat: 2, StartStack: 400}, {Heat: 3, StartStack: 400},
	}
	want := []tournament.Finish{{Place: 6}, {Place: 4, Prize: 50}, {Place: 4, Prize: 51}, {Place: 3, Prize: 150}, {Place: 2, Prize: 250}}
	require.Equal(t, want, tournament.Finishes(6, []int64{400, 250, 150, 101}, busts))
}

func TestLevels(t *testing.T) {
	t.Parallel()
	levels := tournament.StandardLevels(2000, 60)
	require.Equal(t, protocol.Level{Number: 1, SmallBlind: 10, BigBlind: 20, Seconds: 60}, levels[0])
	require.Equal(t, protocol.Level{Number: 4, SmallBlind: 30, BigBlind: 60, Ante: 6, Seconds: 60}, tournament.LevelAt(levels, 4))
	require.Equal(t, protocol.Level{Number: 6, SmallBlind: 120, BigBlind: 240, Ante: 24, Seconds: 60}, tournament.LevelAt(levels[:4], 6))
	require.EqualValues(t, protocol.MaxChips, tournament.LevelAt(levels, 1_000_000).BigBlind)
	for _, stack := range []int64{1, protocol.MaxTournamentChips} {
		levels := tournament.StandardLevels(stack, 1)
		require.Greater(t, levels[len(levels)-1].SmallBlind, stack)
	}
}

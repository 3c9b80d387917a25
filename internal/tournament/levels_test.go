package tournament_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/tournament"
	"github.com/pitboss-poker/pitboss/protocol"
)

func TestAnyLevelsOutgrowEveryChipWithinAnHourOfTwoDays(t *testing.T) {
	t.Parallel()
	const everyChip = protocol.MaxEntrants * protocol.MaxTournamentChips
	for _, seconds := range []int64{1, 300, 1700, 5000, 86400} {
		for _, count := range []int{1, 2, 20, protocol.MaxLevels} {
			levels := tournament.Bounded(slices.Repeat([]protocol.Level{{SmallBlind: 1, BigBlind: 1, Seconds: seconds}}, count))
			var elapsed int64
			for number := 1; tournament.LevelAt(levels, number).SmallBlind < everyChip; number++ {
				elapsed += tournament.LevelAt(levels, number).Seconds
			}
			require.LessOrEqual(t, elapsed, int64(49*60*60), "%d levels of %d s", count, seconds)
		}
	}
}

func TestOrdinaryLevelsAreKeptAsPlanned(t *testing.T) {
	t.Parallel()
	planned := tournament.StandardLevels(3000, 3600)
	require.Equal(t, planned, tournament.Bounded(planned))
}

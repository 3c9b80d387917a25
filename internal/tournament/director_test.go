package tournament_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/tournament"
	"github.com/pitboss-poker/pitboss/protocol"
)

// floorOf has tables "0", "1" and so on, with that many players in their first seats.
func floorOf(seats, paid int, sizes ...int) *tournament.Floor {
	f := &tournament.Floor{Seats: seats, Paid: paid}
	for i, size := range sizes {
		t := &tournament.Table{ID: fmt.Sprint(i)}
		for seat := range size {
			t.Taken = append(t.Taken, seat)
		}
		f.Tables = append(f.Tables, t)
	}
	return f
}

// turn has a table ask, and does what it is told. Moved players arrive at once.
func turn(f *tournament.Floor, t *tournament.Table) tournament.Ruling {
	t.InHand = false
	ruling := f.Rule(t.ID)
	t.Taken = t.Taken[len(ruling.Moves):]
	for _, other := range f.Tables {
		other.Arriving = 0
	}
	if ruling.Deal {
		t.InHand, t.Round = true, f.Round
	}
	return ruling
}

func sizes(f *tournament.Floor) (sizes []int) {
	for _, t := range f.Tables {
		sizes = append(sizes, len(t.Taken))
	}
	return sizes
}

func TestWhoGivesPlayers(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name          string
		before, after []int
	}{
		{"one apart is balanced", []int{6, 5, 5}, []int{6, 5, 5}},
		{"the largest gives to the smallest", []int{6, 5, 3}, []int{5, 5, 4}},
		{"a smaller one leaves it to the largest", []int{5, 6, 3}, []int{5, 6, 3}},
		{"the smallest is broken once the others can seat it", []int{3, 4, 5}, []int{0, 6, 6}},
		{"a larger one is not broken", []int{4, 3, 5}, []int{4, 3, 5}},
		{"the final table", []int{3, 3}, []int{0, 6}},
	} {
		f := floorOf(6, 1, c.before...)
		turn(f, f.Tables[0])
		require.Equal(t, c.after, sizes(f), c.name)
	}
}

func TestAMovedPlayerGetsTheFreeSeatThatIsNextForTheBigBlind(t *testing.T) {
	t.Parallel()
	f := floorOf(9, 1, 8, 0)
	f.Tables[1].Taken, f.Tables[1].BigBlind = []int{0, 2, 3, 5, 6, 8}, 5
	require.Equal(t, []tournament.Move{{TableID: "1", Seat: 7}}, f.Rule("0").Moves)
}

func TestATableIsNotBrokenWhileAPlayerIsOnTheirWayToIt(t *testing.T) {
	t.Parallel()
	f := floorOf(6, 1, 3, 3)
	f.Tables[0].Arriving = 1
	require.Empty(t, f.Rule("0").Moves)
}

func TestTheBubbleIsPlayedHandForHand(t *testing.T) {
	t.Parallel()
	f := floorOf(3, 6, 3, 3, 2)
	a, b, c := f.Tables[0], f.Tables[1], f.Tables[2]
	waits := func(table *tournament.Table) {
		t.Helper()
		require.Equal(t, protocol.WaitingHandForHand, turn(f, table).Waiting)
	}
	deals := func(table *tournament.Table) {
		t.Helper()
		require.True(t, turn(f, table).Deal)
	}
	deals(a)
	deals(b)
	deals(b)
	first := f.HeatOfBust()
	b.Taken = b.Taken[1:]

	waits(b) // The hand that was going when the bubble began must end first.
	require.ElementsMatch(t, []string{"1", "2"}, turn(f, a).Nudges)
	deals(b)
	waits(a)
	waits(b)
	deals(c)
	waits(a)
	deals(c)
	deals(a)
	deals(b)

	round := f.HeatOfBust()
	a.Taken = a.Taken[1:]
	require.Greater(t, round, first)
	require.Equal(t, round, f.HeatOfBust(), "a bust at another table in that round is in the same heat")
	f.Seats = 2 // So that no table can be broken.
	waits(a)
	waits(b)
	deals(c)
	deals(c)
	require.Greater(t, f.HeatOfBust(), round)
}

func TestEveryFieldComesDownToOnePlayer(t *testing.T) {
	t.Parallel()
	for seed := range uint64(200) {
		chance := rand.New(rand.NewPCG(seed, 0))
		left, seats := 2+chance.IntN(60), 2+chance.IntN(8)
		var drawn []int
		for _, table := range tournament.Draw(make([]int, left), seats) {
			drawn = append(drawn, len(table))
		}
		f := floorOf(seats, 1+chance.IntN(left), drawn...)
		for ; left > 1; left-- {
			// A few hands at every table leave them as few and as even as they can be.
			for range 2 * seats {
				for _, i := range chance.Perm(len(f.Tables)) {
					turn(f, f.Tables[i])
				}
			}
			f.Tables = slices.DeleteFunc(f.Tables, func(table *tournament.Table) bool { return f.Rule(table.ID).Close })
			require.Len(t, f.Tables, (left+seats-1)/seats, "seed %d", seed)
			require.LessOrEqual(t, slices.Max(sizes(f))-slices.Min(sizes(f)), 1, "seed %d", seed)
			for _, table := range f.Tables {
				taken := slices.Compact(slices.Sorted(slices.Values(table.Taken)))
				require.True(t, len(taken) == len(table.Taken) && taken[len(taken)-1] < seats, "seed %d: %v", seed, table.Taken)
			}
			playing := slices.DeleteFunc(slices.Clone(f.Tables), func(table *tournament.Table) bool { return len(table.Taken) < 2 })
			require.True(t, slices.ContainsFunc(playing, func(table *tournament.Table) bool { return table.InHand }), "seed %d is stuck", seed)
			loser := playing[chance.IntN(len(playing))]
			loser.Taken = loser.Taken[1:]
		}
	}
}

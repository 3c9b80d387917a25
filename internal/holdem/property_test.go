package holdem_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	. "github.com/pitboss-poker/pitboss/internal/holdem" //nolint:revive // Outside the package only because holdemtest imports it.
	"github.com/pitboss-poker/pitboss/internal/holdem/holdemtest"
)

func TestRandomHands(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2000) {
		if err := playChecked(holdemtest.Seeded(seed)); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func playChecked(random holdemtest.Random) error {
	config := random.Config()
	hand, err := New(config, random.Deck())
	if err != nil {
		return err
	}
	for runOut := false; hand.Phase() != Over; {
		if runOut && hand.Phase() == Betting {
			return fmt.Errorf("seat %d is asked to act after no decisions were left", hand.Actor())
		}
		runOut = !hand.DecisionsLeft()
		if err := checkChips(hand, config); err != nil {
			return err
		}
		if err := checkMenu(hand); err != nil {
			return err
		}
		if hand.Phase() == Dealing {
			hand.DealStreet()
		} else if _, err := hand.Act(hand.Actor(), random.Action(hand.Options())); err != nil {
			return err
		}
	}
	if err := checkPots(hand.Record()); err != nil {
		return err
	}
	return checkOutcomes(hand.Record())
}

func checkChips(hand *Hand, config Config) error {
	surplus := hand.Pot()
	for _, e := range config.Players {
		p, _ := hand.Player(e.Seat)
		if p.Stack < 0 || p.Bet < 0 {
			return fmt.Errorf("negative chips: %+v", p)
		}
		surplus += p.Stack - e.Stack
	}
	if surplus != 0 {
		return fmt.Errorf("%d chips appeared in mid-hand", surplus)
	}
	return nil
}

// checkMenu tries every kind of action, and every amount near a bound, from the actor and from a
// neighbour. Exactly those on offer must be accepted.
func checkMenu(hand *Hand) error {
	o := hand.Options()
	offered := map[Action]bool{
		fold: true, check: o.Call == 0, call: o.Call > 0, allIn: o.CanAllIn, {Kind: AllIn + 1}: false,
	}
	for _, to := range []int64{
		math.MinInt64, -1, 0, o.MinRaiseTo - 1, o.MinRaiseTo, o.MinRaiseTo + 1, o.MaxRaiseTo, o.MaxRaiseTo + 1, math.MaxInt64,
	} {
		offered[raise(to)] = o.CanRaise && to >= o.MinRaiseTo && to <= o.MaxRaiseTo
	}
	for action, legal := range offered {
		for _, seat := range []int{hand.Actor(), (hand.Actor() + 1) % MaxSeats} {
			trial := hand.Clone()
			_, err := trial.Act(seat, action)
			if want := legal && seat == hand.Actor() && hand.Phase() == Betting; (err == nil) != want {
				return fmt.Errorf("seat %d, %+v, with seat %d offered %+v: error %w", seat, action, hand.Actor(), o, err)
			}
			if err != nil && !reflect.DeepEqual(trial, hand) {
				return fmt.Errorf("refusing %+v changed the hand", action)
			}
		}
	}
	return nil
}

func checkPots(record Record) error {
	strength := map[int]Strength{}
	for _, o := range record.Outcomes {
		if o.Shown {
			strength[o.Seat] = Evaluate(slices.Concat(o.Hole[:], record.Board)...)
		}
	}
	for i, pot := range record.Pots {
		var (
			best    Strength
			paid    = pot.Rake
			winners []int
		)
		for _, seat := range pot.Eligible {
			best = max(best, strength[seat])
		}
		for _, share := range pot.Shares {
			paid += share.Amount
			winners = append(winners, share.Seat)
		}
		slices.Sort(winners)
		deserving := slices.DeleteFunc(slices.Clone(pot.Eligible), func(seat int) bool { return strength[seat] != best })
		if paid != pot.Amount || !slices.Equal(winners, deserving) {
			return fmt.Errorf("pot %+v is not paid in full to %v", pot, deserving)
		}
		if i > 0 && len(pot.Eligible) >= len(record.Pots[i-1].Eligible) {
			return fmt.Errorf("side pot %+v does not narrow the field", pot)
		}
	}
	return nil
}

func checkOutcomes(record Record) error {
	surplus := record.Rake
	for i, o := range record.Outcomes {
		surplus += o.EndStack - o.StartStack
		// Dead money aside, nobody wins more from an opponent than they risked themselves.
		var most int64
		for j, opponent := range record.Outcomes {
			dead := record.Config.Forced(record.Config.Players[j]).Dead
			risked := o.Contributed - record.Config.Forced(record.Config.Players[i]).Dead
			most += dead + min(opponent.Contributed-dead, risked)
		}
		if o.EndStack < 0 || o.EndStack != o.StartStack-o.Contributed+o.Won || o.Won > most {
			return fmt.Errorf("outcome %+v does not add up, with at most %d to win", o, most)
		}
	}
	if surplus != 0 {
		return fmt.Errorf("%d chips appeared at the end", surplus)
	}
	return nil
}

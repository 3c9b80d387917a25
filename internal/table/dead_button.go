package table

import (
	"slices"

	"github.com/pitboss-poker/pitboss/internal/holdem"
)

// tournamentLineUp deals everybody in, present or not, under the dead-button rule: the big blind
// moves on by one player, and the small blind and the button follow it onto seats that may be empty.
func (t *Table) tournamentLineUp() holdem.Config {
	var dealt ring
	for s := range t.occupied() {
		dealt = append(dealt, s.Index)
	}
	big := dealt.after(t.lastBigBlind())
	small := dealt.before(big)
	button := dealt.before(small)
	if len(dealt) == minPlayers {
		button = small
	} else if t.lastHand != nil {
		small = t.lastBigBlind()
		button, dealt = t.deadButton(dealt, small, big)
	}
	if !slices.Contains(dealt, small) {
		small = holdem.NoSeat
	}
	config := holdem.Config{
		SmallBlind: t.rules.SmallBlind, BigBlind: t.rules.BigBlind, Ante: t.rules.Ante,
		Button: button, SmallBlindSeat: small, BigBlindSeat: big,
	}
	for _, index := range dealt {
		config.Players = append(config.Players, holdem.Entrant{Seat: index, Stack: t.seats[index].Stack})
	}
	return config
}

// deadButton puts the button where the small blind was. A newcomer between it and the new small
// blind misses the hand, unless that would leave too few for a button and two blinds.
func (t *Table) deadButton(seated ring, small, big int) (button int, dealt ring) {
	size := len(t.seats)
	if button = t.lastHand.Record.Config.SmallBlindSeat; button == holdem.NoSeat {
		button = (small + size - 1) % size
	}
	pastButton := func(seat int) int { return (seat - button + size) % size }
	dealt = slices.DeleteFunc(slices.Clone(seated), func(seat int) bool { return seat != button && pastButton(seat) < pastButton(small) })
	if len(dealt) <= minPlayers || pastButton(big) < pastButton(small) {
		return seated.before(small), seated
	}
	return button, dealt
}

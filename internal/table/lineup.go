package table

import (
	"slices"

	"github.com/pitboss-poker/pitboss/internal/holdem"
)

// ring is seat numbers in ascending order, which wrap around the table.
type ring []int

func (r ring) after(seat int) int {
	i, _ := slices.BinarySearch(r, seat+1)
	return r[i%len(r)]
}

func (r ring) before(seat int) int {
	i, _ := slices.BinarySearch(r, seat)
	return r[(i+len(r)-1)%len(r)]
}

func (r ring) with(seat int) ring {
	i, present := slices.BinarySearch(r, seat)
	if present {
		return r
	}
	return slices.Insert(slices.Clone(r), i, seat)
}

// button is the seat before the small blind. Heads-up it is the small blind's own.
func (r ring) button(small int) int {
	if len(r) == minPlayers {
		return small
	}
	return r.before(small)
}

// between reports whether seat lies clockwise after from and before to.
func between(from, seat, to int) bool {
	if from < to {
		return from < seat && seat < to
	}
	return from < seat || seat < to
}

// lineUp chooses who is dealt into the next hand, and where the button and the blinds are.
func (t *Table) lineUp() holdem.Config {
	if t.inTournament() {
		return t.tournamentLineUp()
	}
	ready := t.ringOf((*seat).readyToPlay)
	paidUp := t.ringOf(func(s *seat) bool { return s.readyToPlay() && s.paidUp() })
	if len(paidUp) < minPlayers {
		// No game can go on without those who owe a blind, so they start a new one and owe nothing.
		paidUp = ready
	}

	big := t.nextBigBlind(ready, paidUp)
	inPosition := paidUp.with(big)
	small := inPosition.before(big)
	dealt := t.withPosters(inPosition, small, big)

	config := holdem.Config{
		Button: dealt.button(small), SmallBlindSeat: small, BigBlindSeat: big,
		SmallBlind: t.rules.SmallBlind, BigBlind: t.rules.BigBlind, Ante: t.rules.Ante, Rake: t.rules.Rake,
	}
	for _, index := range dealt {
		s := t.seats[index]
		entrant := holdem.Entrant{Seat: index, Stack: s.Stack}
		if !slices.Contains(inPosition, index) {
			entrant.Post, entrant.Dead = t.owedBlinds(s)
		}
		config.Players = append(config.Players, entrant)
	}
	return config
}

func (t *Table) ringOf(match func(*seat) bool) (seats ring) {
	for s := range t.occupied() {
		if match(s) {
			seats = append(seats, s.Index)
		}
	}
	return seats
}

// withPosters adds the players who pay to come in at once. One who sits among the button and the
// blinds waits until those have passed: dealing them in would move the button off the player who
// has just paid for it.
func (t *Table) withPosters(inPosition ring, small, big int) ring {
	button := inPosition.button(small)
	dealt := inPosition
	for s := range t.occupied() {
		if s.readyToPlay() && s.Blind == BlindPosting && !between(button, s.Index, big) {
			dealt = dealt.with(s.Index)
		}
	}
	return dealt
}

// nextBigBlind moves the blinds on among those who played the last hand, so that nobody who comes
// in can push them back. Whoever comes in on the big blind's way takes it.
func (t *Table) nextBigBlind(ready, paidUp ring) int {
	if t.lastHand == nil {
		return firstBigBlind(paidUp)
	}
	last := t.lastHand.Record.Config
	stayed := slices.DeleteFunc(slices.Clone(paidUp), func(index int) bool {
		played := slices.ContainsFunc(last.Players, func(e holdem.Entrant) bool { return e.Seat == index })
		// One who owes nothing and is ahead of the blinds moves with them, as if they had stayed.
		ahead := len(last.Players) > minPlayers && between(last.BigBlindSeat, index, last.Button)
		return !played && !ahead
	})
	if len(stayed) < minPlayers {
		return t.bigBlindAfter(last.BigBlindSeat, ready)
	}

	big := t.bigBlindAfter(last.BigBlindSeat, stayed)
	if len(stayed) > minPlayers {
		button := stayed.after(last.Button)
		small := stayed.after(button)
		big = t.bigBlindAfter(small, stayed)
	}
	for due := ready.after(last.BigBlindSeat); due != big; due = ready.after(due) {
		comesIn := !slices.Contains(stayed, due)
		// When the last big blind has gone, taking this one leaves the small blind where it was.
		// That is avoided unless it would stay there anyway, heads-up.
		repeatsSmallBlind := paidUp.before(due) == last.SmallBlindSeat && len(paidUp) > minPlayers
		switch {
		case !comesIn || repeatsSmallBlind || t.postedLastBigBlind(due):
		case t.seats[due].firstArrival && t.seats[due].paidUp() && len(last.Players) == minPlayers:
			// The button moves on from the heads-up game, which leaves this player the small blind.
			return ready.after(due)
		default:
			return due
		}
	}
	return big
}

// firstBigBlind puts a table's first button on its lowest seat.
func firstBigBlind(dealt ring) int {
	if len(dealt) == minPlayers {
		return dealt[1]
	}
	return dealt[2]
}

// bigBlindAfter skips the player who posted the last one, who may have changed seats.
func (t *Table) bigBlindAfter(seat int, players ring) int {
	big := players.after(seat)
	if t.postedLastBigBlind(big) {
		return players.after(big)
	}
	return big
}

func (t *Table) lastBigBlind() int {
	if t.lastHand == nil {
		return holdem.NoSeat
	}
	return t.lastHand.Record.Config.BigBlindSeat
}

func (t *Table) postedLastBigBlind(seat int) bool {
	return t.lastHand != nil && t.seats[seat].Player.ID == t.lastHand.BigBlindPlayerID
}

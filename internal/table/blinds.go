package table

import (
	"slices"

	"github.com/pitboss-poker/pitboss/internal/holdem"
	"github.com/pitboss-poker/pitboss/protocol"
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

func (s *seat) inGame() bool { return s.Blind == "" || s.Blind == BlindPosting }

// gameRunning says whether a player who joins now would be joining a game, not starting one.
func (t *Table) gameRunning() bool {
	return t.hand != nil || t.lastHand != nil && t.countSeats(func(s *seat) bool { return s.wantsCards() && s.inGame() }) >= minPlayers
}

// lineUp chooses who is dealt into the next hand, and where the button and the blinds are.
func (t *Table) lineUp() holdem.Config {
	if t.inTournament() {
		return t.tournamentLineUp()
	}
	var ready, playing ring
	for s := range t.occupied() {
		if s.readyToPlay() {
			if ready = append(ready, s.Index); s.inGame() {
				playing = append(playing, s.Index)
			}
		}
	}
	// When no game can go on without those who owe a blind, they start a new one and owe nothing.
	starting := len(playing) < minPlayers
	if starting {
		playing = ready
	}
	config := holdem.Config{SmallBlind: t.rules.SmallBlind, BigBlind: t.rules.BigBlind, Ante: t.rules.Ante, Rake: t.rules.Rake}
	config.Button, config.SmallBlindSeat, config.BigBlindSeat = t.positions(playing)
	for due := ready.after(t.lastBigBlind()); !starting && due != config.BigBlindSeat; due = ready.after(due) {
		if !slices.Contains(playing, due) && !t.postedLastBigBlind(due) {
			// The big blind has come round to a player who waited for it.
			small := playing.before(due)
			config.Button, config.SmallBlindSeat, config.BigBlindSeat = playing.before(small), small, due
			playing = slices.Sorted(slices.Values(append(playing, due)))
			break
		}
	}
	for _, index := range playing {
		entrant := holdem.Entrant{Seat: index, Stack: t.seats[index].Stack}
		if t.seats[index].Blind == BlindPosting && !starting {
			entrant.Post = t.rules.BigBlind
		}
		config.Players = append(config.Players, entrant)
	}
	return config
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

// positions moves the button to the next seat dealt in, and further if that would make anyone
// post the big blind twice running. Heads-up the button posts the small blind.
func (t *Table) positions(dealt ring) (button, small, big int) {
	button = holdem.NoSeat
	if t.lastHand != nil {
		button = t.lastHand.Record.Config.Button
	}
	for {
		button = dealt.after(button)
		small = dealt.after(button)
		if len(dealt) == minPlayers {
			small = button
		}
		if big = dealt.after(small); !t.postedLastBigBlind(big) {
			return button, small, big
		}
	}
}

// passedOver lists the seats of a hosted table that the big blind skipped on its way to this one.
func (t *Table) passedOver(bigBlind int) (skipped []*seat) {
	if t.rules.Kind != Hosted || t.lastHand == nil {
		return nil
	}
	for index := (t.lastBigBlind() + 1) % len(t.seats); index != bigBlind; index = (index + 1) % len(t.seats) {
		if t.hand.players[index] != nil {
			return nil // Newcomers behind it have pulled the big blind back, so it passed nobody.
		}
		if s := t.seats[index]; s != nil && s.State != protocol.StateReserved {
			skipped = append(skipped, s)
		}
	}
	return skipped
}

// settleBlinds goes with a hand's commit, so that a void hand neither pays nor misses a blind.
func (t *Table) settleBlinds() (changes []Change) {
	for s := range t.occupied() {
		if t.participant(s) != nil && s.Blind != "" {
			changes = append(changes, SetBlind{SeatID: s.ID})
		} else if s.Blind == "" && slices.Contains(t.hand.missedBlind, s) {
			changes = append(changes, SetBlind{SeatID: s.ID, Debt: BlindOwed})
		}
	}
	return changes
}

func (t *Table) askForBlind(s *seat) SetBlind {
	return SetBlind{s.ID, BlindAsked, stored(t.now.Add(t.timing.BlindRequest))}
}

func (t *Table) blindRequest(s *seat) *protocol.PostBlindRequest {
	return &protocol.PostBlindRequest{Seat: s.Index, Amount: t.rules.BigBlind, Deadline: protocol.At(s.BlindDeadline)}
}

// tendBlinds asks one returning player for the blind that they missed, or ends one request whose
// deadline has passed. It reports whether there was either.
func (t *Table) tendBlinds() bool {
	for s := range t.occupied() {
		switch {
		case !t.open() || t.participant(s) != nil:
		case s.Blind == BlindOwed && s.readyToPlay() && t.gameRunning():
			t.write([]Change{t.askForBlind(s)}, func(Receipt) { t.tell(s, t.blindRequest(s)) })
			return true
		case s.Blind == BlindAsked && !t.now.Before(s.BlindDeadline):
			t.chooseBlind(s, BlindWaiting)
			return true
		}
	}
	return false
}

// PostBlind is a player's answer to the request for a blind.
type PostBlind struct {
	PlayerID string
	Accept   bool
}

func (c PostBlind) apply(t *Table) {
	choice := BlindWaiting
	if c.Accept {
		choice = BlindPosting
	}
	t.withStayingSeat(c.PlayerID, func(s *seat) {
		if s.Blind != BlindAsked && s.Blind != choice {
			t.refuse(protocol.CodeNoBlindRequest, "you are not being asked for a blind")
			return
		}
		t.chooseBlind(s, choice)
	})
}

func (t *Table) chooseBlind(s *seat, choice BlindDebt) {
	t.write([]Change{SetBlind{SeatID: s.ID, Debt: choice}}, func(Receipt) {
		t.reply(s, &protocol.PostBlindSet{Accept: choice == BlindPosting})
		t.succeed()
	})
}

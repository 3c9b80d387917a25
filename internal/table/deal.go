package table

import (
	"fmt"
	"slices"
	"time"

	"github.com/pitboss-poker/pitboss/internal/holdem"
	"github.com/pitboss-poker/pitboss/protocol"
)

// hand is the hand in play. None of it is stored until it ends.
type hand struct {
	id        string
	number    int64
	startedAt time.Time
	engine    *holdem.Hand
	// players is by seat, and nil for those not dealt in.
	players []*participant
	// shown is the hand as the table has been told of it. It lags the engine while the hand commits.
	shown view
	// pausedUntil delays the next turn or street.
	pausedUntil time.Time
	turn        turn
	// ending is set once no decisions are left.
	ending *ending
}

type participant struct {
	*seat
	// acted and timedOut say how the player's turns ended. An action clears an earlier timeout.
	acted, timedOut bool
	// absent marks one who timed out while disconnected: their turns are played at once.
	absent bool
}

// participant returns nil unless the seat is dealt into the hand in play.
func (t *Table) participant(s *seat) *participant {
	if t.hand == nil {
		return nil
	}
	return t.hand.players[s.Index]
}

func (s *seat) wantsCards() bool { return s.State == protocol.StateSeated && s.Leaving == "" }

func (s *seat) readyToPlay() bool { return s.wantsCards() && s.link != nil && !s.holding() }

func (t *Table) mayDeal() bool {
	if t.hand != nil || !t.open() || t.draining != nil || t.now.Before(t.dealAt) {
		return false
	}
	ready := t.countSeats((*seat).readyToPlay)
	return ready >= minPlayers && (!t.now.Before(t.returnBy) || ready == t.countSeats((*seat).wantsCards))
}

// queueDeal puts the deal behind the requests that came before it, such as a leave_table sent
// on seeing the last result.
func (t *Table) queueDeal() {
	if t.dealQueued || !t.mayDeal() {
		return
	}
	t.dealQueued = true
	t.chores = append(t.chores, chore{do: func() {
		t.dealQueued = false
		if t.mayDeal() {
			t.deal()
		}
	}})
}

func (t *Table) deal() {
	h := &hand{id: t.nextHandID, number: 1, startedAt: t.now, players: make([]*participant, len(t.seats))}
	if t.lastHand != nil {
		h.number = t.lastHand.Number + 1
	}
	config := holdem.Config{SmallBlind: t.rules.SmallBlind, BigBlind: t.rules.BigBlind}
	var dealt []int
	var roster []protocol.Player
	for s := range t.occupied() {
		if s.readyToPlay() {
			h.players[s.Index] = &participant{seat: s}
			config.Players = append(config.Players, holdem.Entrant{Seat: s.Index, Stack: s.Stack})
			dealt, roster = append(dealt, s.Index), append(roster, t.player(s))
		}
	}
	config.Button, config.SmallBlindSeat, config.BigBlindSeat = t.positions(dealt)

	var err error
	if h.engine, err = holdem.New(config, t.entropy.Deck()); err != nil {
		t.breakDown(fmt.Errorf("deal: %w", err))
		return
	}
	t.hand, t.returnBy = h, time.Time{}
	h.shown = viewOf(h.engine, config.Button)
	t.stream.beginHand(h.id)
	for _, index := range dealt {
		s := t.seats[index]
		t.tell(s, &protocol.HandStart{
			Seat: new(index), HandNumber: h.number, Players: roster,
			DealerSeat: config.Button, SmallBlindSeat: config.SmallBlindSeat, BigBlindSeat: config.BigBlindSeat,
			Blinds: protocol.Blinds{SmallBlind: config.SmallBlind, BigBlind: config.BigBlind},
		})
		t.tell(s, &protocol.HoleCards{Cards: h.shown.holeCards(index)})
	}
	t.showStateToAll()
	if !h.engine.DecisionsLeft() {
		t.endHand(nil)
	}
	h.pausedUntil = t.now.Add(t.timing.ActionPause)
}

// positions moves the button to the next seat dealt in, and further if that would make anyone
// post the big blind twice running. Heads-up the button posts the small blind.
func (t *Table) positions(dealt []int) (button, small, big int) {
	next := func(after int) int {
		i, _ := slices.BinarySearch(dealt, after+1)
		return dealt[i%len(dealt)]
	}
	button, lastBig := holdem.NoSeat, ""
	if last := t.lastHand; last != nil {
		button, lastBig = last.Record.Config.Button, last.BigBlindPlayerID
	}
	for {
		button = next(button)
		small = next(button)
		if len(dealt) == minPlayers {
			small = button
		}
		if big = next(small); t.seats[big].Player.ID != lastBig {
			return button, small, big
		}
	}
}

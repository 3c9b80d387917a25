// Package tournament is the rules of an event: its levels, its prizes, who sits where, and which
// table may deal. It does no I/O. The store asks it while holding the event's row locked, so every
// table, on any gateway, is ruled on in one order.
package tournament

import (
	"slices"

	"github.com/pitboss-poker/pitboss/protocol"
)

// Table is what the director knows of a table that is not closed.
type Table struct {
	ID string
	// Taken are its seats. Arriving of them are for players whom their last table has yet to let go.
	Taken    []int
	Arriving int
	// BigBlind is the seat that had the big blind last, and Round the round of that hand.
	BigBlind int
	Round    int64
	InHand   bool
}

func (t *Table) canDeal() bool { return len(t.Taken)-t.Arriving >= 2 }

// Floor is a running event at one instant.
type Floor struct {
	Seats, Paid int
	Tables      []*Table
	// Heats counts the moments at which players can go out: each hand with a bust is one, and so is
	// each round of hand-for-hand play. Round is the heat of the round being played, or 0.
	Heats, Round int64
}

// Move is a seat for a player.
type Move struct {
	TableID string
	Seat    int
}

// Ruling is what a table between hands must do. It does one thing, and then asks again.
type Ruling struct {
	// Moves are for its players in the order in which they would have had the big blind.
	Moves       []Move
	Deal, Close bool
	// Waiting is why it does nothing.
	Waiting string
	// Nudges are the tables that may have been waiting for this.
	Nudges []string
}

// Rule decides for a table that is between hands, and changes the floor to match.
func (f *Floor) Rule(tableID string) Ruling {
	own := f.Tables[slices.IndexFunc(f.Tables, func(t *Table) bool { return t.ID == tableID })]
	if len(own.Taken) == 0 {
		return Ruling{Close: true}
	}
	others := slices.DeleteFunc(slices.Clone(f.Tables), func(t *Table) bool { return t == own || len(t.Taken) == 0 })
	left := len(own.Taken)
	for _, t := range others {
		left += len(t.Taken)
	}
	if moves := f.moves(own, others, left); len(moves) > 0 {
		return Ruling{Moves: moves}
	}
	if !own.canDeal() {
		return Ruling{Waiting: protocol.WaitingForPlayers}
	}
	return f.pace(own, others, left == f.Paid+1 && len(others) > 0)
}

func bySize(a, b *Table) int { return len(a.Taken) - len(b.Taken) }

// moves breaks the smallest table if the others can seat its players, and otherwise has the largest
// give to the smallest. Only those two give, so that nobody is moved to no purpose.
func (f *Floor) moves(own *Table, others []*Table, left int) (moves []Move) {
	if len(others) == 0 {
		return nil
	}
	breaking := left <= len(others)*f.Seats
	if breaking && (own.Arriving > 0 || bySize(own, slices.MinFunc(others, bySize)) > 0) {
		return nil
	}
	for staying := len(own.Taken); staying > own.Arriving; staying-- {
		smallest := slices.MinFunc(others, bySize)
		if !breaking && (staying < len(slices.MaxFunc(others, bySize).Taken) || staying < len(smallest.Taken)+2) {
			break
		}
		moves = append(moves, Move{smallest.ID, smallest.take(f.Seats)})
	}
	return moves
}

// take gives the free seat that the big blind reaches first, since the player was next for it.
func (t *Table) take(seats int) int {
	seat := (t.BigBlind + 1) % seats
	for slices.Contains(t.Taken, seat) {
		seat = (seat + 1) % seats
	}
	t.Taken, t.Arriving = append(t.Taken, seat), t.Arriving+1
	return seat
}

// pace has the tables play one hand each in every round on the bubble, so that stalling gains nothing.
// A round is finished even if the bubble bursts in it, since its busts are ranked together.
func (f *Floor) pace(own *Table, others []*Table, bubble bool) Ruling {
	owesHand := func(t *Table) bool { return bubble && f.Round != 0 && t.Round != f.Round && t.canDeal() }
	switch {
	case !bubble && f.Round == 0, owesHand(own):
		return Ruling{Deal: true}
	case slices.ContainsFunc(others, func(t *Table) bool { return t.InHand || owesHand(t) }):
		return Ruling{Waiting: protocol.WaitingHandForHand}
	}
	if f.Round = 0; bubble {
		f.Heats++
		f.Round = f.Heats
	}
	ruling := Ruling{Deal: true}
	for _, t := range others {
		ruling.Nudges = append(ruling.Nudges, t.ID)
	}
	return ruling
}

// HeatOfBust returns the heat of a hand that has just put somebody out.
func (f *Floor) HeatOfBust() int64 {
	if f.Round != 0 {
		return f.Round
	}
	f.Heats++
	return f.Heats
}

// HeatOfLeaver returns the heat of a player who forfeits, or is disqualified, between hands. While
// a round's hands are in play it is that round, so that their order does not depend on when they end.
func (f *Floor) HeatOfLeaver() int64 {
	if f.Round != 0 && slices.ContainsFunc(f.Tables, func(t *Table) bool { return t.InHand }) {
		return f.Round
	}
	f.Heats++
	return f.Heats
}

// Draw spreads entrants evenly over the fewest tables that seat them.
func Draw[Entrant any](shuffled []Entrant, seats int) [][]Entrant {
	tables := make([][]Entrant, (len(shuffled)+seats-1)/seats)
	for i, e := range shuffled {
		tables[i%len(tables)] = append(tables[i%len(tables)], e)
	}
	return tables
}

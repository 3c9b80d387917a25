package holdem

import (
	"errors"
	"fmt"
	"slices"
)

const (
	// NoSeat stands where a seat number does not apply.
	NoSeat = -1
	// MaxSeats is the size of the server's largest table. Seats are numbered clockwise from 0.
	MaxSeats = 9
	// MaxPlayers is as many as one deck can serve. Only hands from other rooms go beyond MaxSeats.
	MaxPlayers = (len(Deck{}) - boardSize) / 2
	// MaxChips bounds every stack, blind and ante.
	MaxChips = 1_000_000_000_000_000_000
	// MaxTotalChips bounds the sum of a hand's stacks, so that it fits an int64.
	MaxTotalChips = MaxSeats * MaxChips

	wholeInBasisPoints = 10_000
)

// Entrant is a player to be dealt in.
type Entrant struct {
	Seat  int   `json:"seat"`
	Stack int64 `json:"stack"`
	// Post is a live blind posted out of position. It counts toward the bet, keeps the option and
	// does not change who acts first. A player in the blinds posts the larger of the two.
	Post int64 `json:"post,omitempty"`
	// Dead is paid into the main pot before any blind, and counts toward no bet.
	Dead int64 `json:"dead,omitempty"`
}

// Rake is the house's share of a hand that sees a flop. Uncalled bets are never raked.
type Rake struct {
	// BasisPoints is the share in hundredths of a percent. The result is rounded down.
	BasisPoints int64 `json:"basis_points"`
	// Cap is the most taken from one hand, or 0 for no limit.
	Cap int64 `json:"cap,omitempty"`
}

func (r Rake) on(chips int64) int64 {
	// Split so that the product cannot overflow.
	rake := chips/wholeInBasisPoints*r.BasisPoints + chips%wholeInBasisPoints*r.BasisPoints/wholeInBasisPoints
	if r.Cap > 0 {
		return min(rake, r.Cap)
	}
	return rake
}

// Config sets up one hand. The caller places the button and the blinds.
type Config struct {
	// Players are two to MaxPlayers, in ascending seat order.
	Players []Entrant `json:"players"`
	// Button may be an empty seat. Heads-up it is also SmallBlindSeat.
	Button int `json:"button"`
	// SmallBlindSeat is NoSeat when the small blind is dead.
	SmallBlindSeat int `json:"small_blind_seat"`
	BigBlindSeat   int `json:"big_blind_seat"`

	SmallBlind int64 `json:"small_blind"`
	// BigBlind may be 0 if MinBet is not. The action still starts behind BigBlindSeat.
	BigBlind int64 `json:"big_blind"`
	// MinBet is the smallest opening bet or raise, or 0 for the big blind.
	MinBet int64 `json:"min_bet,omitempty"`
	// Ante is paid by every player, before the blinds.
	Ante int64 `json:"ante,omitempty"`
	// BigBlindAnte makes the big blind alone pay Ante, after the blind, as dead money.
	BigBlindAnte bool `json:"big_blind_ante,omitempty"`
	Rake         Rake `json:"rake,omitzero"`
}

// Forced is what a player pays before seeing a card, as far as their stack covers it.
type Forced struct {
	// Ante is the equal ante. A player who is short of it wins only their share of the others'.
	Ante int64
	// Dead goes whole into the main pot.
	Dead int64
	// Blind counts toward the first round's bet.
	Blind int64
}

// Forced gives what the entrant pays before the deal.
func (c Config) Forced(e Entrant) Forced {
	take := func(amount int64) int64 {
		amount = min(amount, e.Stack)
		e.Stack -= amount
		return amount
	}
	var forced Forced
	if !c.BigBlindAnte {
		forced.Ante = take(c.Ante)
	}
	forced.Dead = take(e.Dead)
	forced.Blind = take(max(c.Blind(e.Seat), e.Post))
	if c.BigBlindAnte && e.Seat == c.BigBlindSeat {
		forced.Dead += take(c.Ante)
	}
	return forced
}

// Blind gives the blind that a seat owes by its position, or 0.
func (c Config) Blind(seat int) int64 {
	switch seat {
	case c.BigBlindSeat:
		return c.BigBlind
	case c.SmallBlindSeat:
		return c.SmallBlind
	default:
		return 0
	}
}

// index finds a seat in Players, or gives -1.
func (c Config) index(seat int) int {
	return slices.IndexFunc(c.Players, func(e Entrant) bool { return e.Seat == seat })
}

// LeftOfButton lists the indexes of Players clockwise, starting at the button's left.
func (c Config) LeftOfButton() []int {
	first := max(0, slices.IndexFunc(c.Players, func(e Entrant) bool { return e.Seat > c.Button }))
	order := make([]int, len(c.Players))
	for i := range order {
		order[i] = (first + i) % len(order)
	}
	return order
}

func (c Config) validate() error {
	if err := c.validateSeats(); err != nil {
		return err
	}
	leastBigBlind := int64(1)
	if c.MinBet > 0 {
		leastBigBlind = 0
	}
	checks := []bounded{
		{"the big blind", c.BigBlind, leastBigBlind, MaxChips},
		{"the small blind", c.SmallBlind, 0, c.BigBlind},
		{"the minimum bet", c.MinBet, 0, MaxChips},
		{"the ante", c.Ante, 0, MaxChips},
		{"the rake in basis points", c.Rake.BasisPoints, 0, wholeInBasisPoints},
		{"the rake cap", c.Rake.Cap, 0, MaxChips},
	}
	if err := checkBounds(checks...); err != nil {
		return err
	}
	room := int64(MaxTotalChips)
	for _, e := range c.Players {
		err := checkBounds(
			bounded{"the stack", e.Stack, 1, min(MaxChips, room)},
			bounded{"the posted blind", e.Post, 0, MaxChips},
			bounded{"the dead money", e.Dead, 0, MaxChips},
		)
		if err != nil {
			return fmt.Errorf("seat %d: %w", e.Seat, err)
		}
		room -= e.Stack
	}
	return nil
}

func (c Config) validateSeats() error {
	previous := NoSeat
	for _, e := range c.Players {
		if e.Seat <= previous || e.Seat >= MaxPlayers {
			return fmt.Errorf("seat %d is out of place: seats must ascend within 0 to %d", e.Seat, MaxPlayers-1)
		}
		previous = e.Seat
	}
	switch {
	case len(c.Players) < 2:
		return fmt.Errorf("a hand needs at least 2 players, not %d", len(c.Players))
	case c.index(c.BigBlindSeat) < 0:
		return fmt.Errorf("the big blind's seat %d has no player", c.BigBlindSeat)
	case c.SmallBlindSeat != NoSeat && c.index(c.SmallBlindSeat) < 0:
		return fmt.Errorf("the small blind's seat %d has no player", c.SmallBlindSeat)
	case c.SmallBlindSeat == c.BigBlindSeat:
		return errors.New("one seat cannot post both blinds")
	default:
		return checkBounds(bounded{"the button's seat", int64(c.Button), 0, int64(MaxPlayers - 1)})
	}
}

type bounded struct {
	name               string
	value, least, most int64
}

func checkBounds(checks ...bounded) error {
	for _, b := range checks {
		if b.value < b.least || b.value > b.most {
			return fmt.Errorf("%s is %d: it must be from %d to %d", b.name, b.value, b.least, b.most)
		}
	}
	return nil
}

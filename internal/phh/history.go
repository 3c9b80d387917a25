package phh

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pitboss-poker/pitboss/internal/holdem"
)

const noLimitHoldem = "NT"

// history is one hand as its file gives it. Players are indexed from 0, for p1, and take the
// engine's seats of the same numbers.
type history struct {
	starting, antes, blinds []amount
	finishing, winnings     []amount // Nil when absent.
	trimAntes               bool
	minBet, rakeCap         amount
	rakeBasisPoints         int64
	steps                   []step
	// unit is the finest fraction that the hand mentions.
	unit unit
}

func parseHistory(fields map[string]any) (*history, error) {
	f := fieldReader{fields: fields}
	if variant := field[string](&f, "variant", required, "a string"); f.err == nil && variant != noLimitHoldem {
		return nil, fmt.Errorf("the variant is %.40q: only no-limit Texas hold'em (%q) can be replayed", variant, noLimitHoldem)
	}
	f.players = len(field[[]any](&f, "starting_stacks", required, "an array"))
	if f.err == nil && (f.players < 2 || f.players > holdem.MaxSeats) {
		return nil, fmt.Errorf("starting_stacks has %d players: a hand needs 2 to %d", f.players, holdem.MaxSeats)
	}
	h := &history{
		starting:        f.perPlayer("starting_stacks", required),
		antes:           f.perPlayer("antes", required),
		blinds:          f.perPlayer("blinds_or_straddles", required),
		finishing:       f.perPlayer("finishing_stacks", optional),
		winnings:        f.perPlayer("winnings", optional),
		trimAntes:       field[bool](&f, "ante_trimming_status", optional, "true or false"),
		minBet:          f.amount("min_bet", field[any](&f, "min_bet", required, "a number")),
		rakeCap:         f.amount("_rake_cap", fields["_rake_cap"]),
		rakeBasisPoints: field[int64](&f, "_rake_basis_points", optional, "a whole number"),
	}
	actions := field[[]any](&f, "actions", required, "an array")
	if f.err != nil {
		return nil, f.err
	}
	var err error
	if h.steps, err = parseSteps(actions, f.players); err != nil {
		return nil, err
	}
	h.unit = f.unit
	for _, s := range h.steps {
		h.unit = max(h.unit, unit(s.to.places))
	}
	return h, nil
}

// config maps the forced bets onto the engine. To it the bet that the action starts behind, be it
// a straddle, is the big blind, and every other blind is a post.
func (h *history) config() (holdem.Config, error) {
	blinds, antes := h.chips(h.blinds), h.chips(h.antes)
	last := lastBlind(blinds)
	if blinds[last] <= 0 {
		return holdem.Config{}, errors.New("blinds_or_straddles has no big blind")
	}
	if slices.Min(antes) < 0 {
		return holdem.Config{}, errors.New("antes has a negative amount")
	}
	count := len(blinds)
	config := holdem.Config{
		Button: count - 1, SmallBlindSeat: holdem.NoSeat, BigBlindSeat: forcedIndex(last, count),
		BigBlind: blinds[last], MinBet: h.unit.chips(h.minBet),
		Rake: holdem.Rake{BasisPoints: h.rakeBasisPoints, Cap: h.unit.chips(h.rakeCap)},
	}
	for seat, start := range h.starting {
		stack := h.unit.chips(start)
		if start.unknown {
			stack = holdem.MaxChips
		} else if stack <= 0 || stack > holdem.MaxChips {
			return holdem.Config{}, fmt.Errorf("the starting stack of p%d must be above 0 and at most %s",
				seat+1, h.unit.format(holdem.MaxChips))
		}
		i := forcedIndex(seat, count)
		// A negative blind is one posted out of position.
		config.Players = append(config.Players, holdem.Entrant{
			Seat: seat, Stack: stack, Post: max(blinds[i], -blinds[i]), Dead: antes[i],
		})
	}
	if h.trimAntes {
		shareAnte(&config)
	}
	return config, nil
}

// shareAnte turns the dead money that all players pay alike into the engine's ante, of which a
// short stack wins only its share.
func shareAnte(config *holdem.Config) {
	config.Ante = slices.MaxFunc(config.Players, func(a, b holdem.Entrant) int { return cmp.Compare(a.Dead, b.Dead) }).Dead
	for _, e := range config.Players {
		if e.Dead < e.Stack {
			config.Ante = min(config.Ante, e.Dead)
		}
	}
	for i := range config.Players {
		config.Players[i].Dead = max(0, config.Players[i].Dead-config.Ante)
	}
}

// lastBlind finds the last of the largest blinds, behind which the action starts.
func lastBlind(blinds []int64) int {
	last := 0
	for i, blind := range blinds {
		if blind >= blinds[last] {
			last = i
		}
	}
	return last
}

// forcedIndex converts between a player and their place in the antes and blinds, which PHH
// reverses heads-up.
func forcedIndex(index, players int) int {
	if players == 2 {
		return 1 - index
	}
	return index
}

func (h *history) chips(amounts []amount) []int64 {
	chips := make([]int64, len(amounts))
	for i, a := range amounts {
		chips[i] = h.unit.chips(a)
	}
	return chips
}

const (
	required = true
	optional = false
)

// fieldReader takes typed values from a decoded hand, and keeps the first error.
type fieldReader struct {
	fields  map[string]any
	players int
	unit    unit
	err     error
}

func (f *fieldReader) fail(format string, args ...any) {
	if f.err == nil {
		f.err = fmt.Errorf(format, args...)
	}
}

func field[T any](f *fieldReader, name string, isRequired bool, want string) T {
	raw, present := f.fields[name]
	value, ok := raw.(T)
	switch {
	case !present && isRequired:
		f.fail("the field %s is missing", name)
	case present && !ok:
		f.fail("the field %s must be %s", name, want)
	}
	return value
}

// amount reads a number, or 0 for an absent one.
func (f *fieldReader) amount(name string, value any) amount {
	if value == nil {
		return amount{}
	}
	a, err := amountOf(value)
	if err != nil {
		f.fail("%s: %w", name, err)
	}
	f.unit = max(f.unit, unit(a.places))
	return a
}

func (f *fieldReader) perPlayer(name string, isRequired bool) []amount {
	values := field[[]any](f, name, isRequired, "an array")
	if _, present := f.fields[name]; present && len(values) != f.players {
		f.fail("%s has %d entries for %d players", name, len(values), f.players)
	}
	var amounts []amount
	for _, value := range values {
		amounts = append(amounts, f.amount(name, value))
	}
	return amounts
}

package phh

import (
	"fmt"
	"slices"

	"github.com/pitboss-poker/pitboss/internal/holdem"
)

const (
	noLimitHoldem = "NT"
	// blindsField is the only field whose amounts may be negative.
	blindsField = "blinds_or_straddles"
)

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
	if f.err == nil && (f.players < 2 || f.players > holdem.MaxPlayers) {
		return nil, fmt.Errorf("starting_stacks has %d players: a hand needs 2 to %d", f.players, holdem.MaxPlayers)
	}
	h := &history{
		starting:        f.perPlayer("starting_stacks", required),
		antes:           f.perPlayer("antes", required),
		blinds:          f.perPlayer(blindsField, required),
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
	// Converters write zeros where they found no winner in the room's text.
	if !slices.ContainsFunc(h.winnings, func(a amount) bool { return a != amount{} }) {
		h.winnings = nil
	}
	steps, err := parseSteps(actions, f.players)
	if err != nil {
		return nil, err
	}
	h.steps = steps
	h.unit = f.unit
	for _, s := range h.steps {
		h.unit = max(h.unit, unit(s.to.places))
	}
	return h, nil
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
		a := f.amount(name, value)
		if a.digits < 0 && name != blindsField {
			f.fail("%s has a negative amount", name)
		}
		amounts = append(amounts, a)
	}
	return amounts
}

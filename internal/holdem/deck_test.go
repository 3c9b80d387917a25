package holdem_test

import (
	"testing"

	. "github.com/pitboss-poker/pitboss/internal/holdem" //nolint:revive // Outside the package only because holdemtest imports it.
)

func TestCardText(t *testing.T) {
	for _, card := range StackedDeck(nil, nil) {
		equal(t, "the card read back", cards(t, card.String()), []Card{card})
	}
	ten := cards(t, "Td")[0]
	equal(t, "rank and suit of Td", []int{ten.Rank(), ten.Suit()}, []int{10, 1})
	for _, text := range []string{"", "A", "1s", "10s", "as", "Ax", "A?", "AsK"} {
		if card, err := ParseCard(text); err == nil {
			t.Errorf("%q was read as %s", text, card)
		}
	}
}

// Every card should land in every position equally often. For a fair shuffle the chi-squared sum
// has mean 2,652 and deviation 74, so the bound is ten deviations out.
func TestShuffledIsUniform(t *testing.T) {
	t.Parallel()
	const perCell = 500
	var counts [52][256]float64
	for range 52 * perCell {
		for position, card := range Shuffled() {
			counts[position][card]++
		}
	}
	var sum float64
	for position := range counts {
		for _, card := range StackedDeck(nil, nil) {
			excess := counts[position][card] - perCell
			sum += excess * excess / perCell
		}
	}
	if sum > 3400 {
		t.Fatalf("chi-squared is %.0f", sum)
	}
}

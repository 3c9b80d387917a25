package phh_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pitboss-poker/pitboss/internal/phh"
)

func describe(result phh.Result) string {
	switch {
	case result.Err != nil:
		return result.Err.Error()
	case !result.Compared:
		return "unchecked"
	case result.Raked:
		return "raked"
	default:
		return "exact"
	}
}

func wantVerdict(t *testing.T, text, want string) {
	t.Helper()
	results := replay(t, text)
	if len(results) != 1 || !strings.Contains(describe(results[0]), want) {
		t.Errorf("got %+v, want one hand with %q, from\n%s", results, want, text)
	}
}

func TestWinningsAreChecked(t *testing.T) {
	// p1 wins a pot of 60, and takes back an uncalled 60.
	const reraise = `variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [5, 10]
min_bet = 10
starting_stacks = [500, 500]
actions = ['d dh p1 ????', 'd dh p2 ????', 'p2 cbr 30', 'p1 cbr 90', 'p2 f']
`
	for _, c := range []struct{ results, want string }{
		{"winnings = [60, 0]", "exact"},
		{"winnings = [120, 0]", "exact"},
		{"winnings = [57.5, 0]", "raked"},
		{"winnings = [117, 0]", "raked"},
		{"winnings = [48, 0]", "raked"},
		{"winnings = [47, 0]", "p1 wins 60 but the file says 47"},
		{"winnings = [61, 0]", "p1 wins 60 but the file says 61"},
		{"winnings = [121, 0]", "p1 wins 60 but the file says 121"},
		{"winnings = [0, 60]", "p2 wins 0 but the file says 60"},
		{"winnings = [59, 1]", "p2 wins 0 but the file says 1"},
		{"winnings = [30, -30]", "winnings has a negative amount"},
		{"winnings = [inf, 0]", "winnings differ"},
		{"winnings = [57, 0]\n_rake_basis_points = 500", "p1 wins 60 but the file says 57"},
		{"winnings = [0, 60]\nfinishing_stacks = [530, 470]", "winnings differ"},
		{"winnings = [57, 0]\nfinishing_stacks = [530, 470]", "after the rake that the winnings imply"},
		{"winnings = [117, 0]\nfinishing_stacks = [527, 470]", "raked"},
		{"winnings = [0, 0]\nfinishing_stacks = [530, 470]", "exact"},
		{"winnings = [0, 0.00]", "unchecked"},
		{"finishing_stacks = [inf, inf]", "unchecked"},
		{"", "unchecked"},
	} {
		wantVerdict(t, reraise+c.results, c.want)
	}
	unknownStacks := strings.ReplaceAll(reraise, "500", "inf")
	wantVerdict(t, unknownStacks+"winnings = [60, 0]", "exact")
	wantVerdict(t, unknownStacks+"finishing_stacks = [1, 2]", "unchecked")
	wantVerdict(t, strings.Replace(reraise, ", 'p2 f'", "", 1)+"winnings = [60, 0]", "the actions stop while p2 is to act")
}

func TestAPotThatUnknownCardsDecideIsUnchecked(t *testing.T) {
	for _, hidden := range [][]string{{"KsKh", "????", "AsAh", "????"}, {"db 4d", "db ??"}} {
		for stated, want := range map[string]string{
			"finishing_stacks = [195, 170, 235]": "unchecked",
			"finishing_stacks = [195, 235, 170]": "unchecked",
			"winnings = [0, 62, 0]":              "unchecked",
			"winnings = [0, 0, 65]":              "unchecked",
			"winnings = [65, 0, 0]":              "p1 wins 0 but the file says 65",
			"winnings = [0, 65, 65]":             "pays out more than the pots hold",
			"finishing_stacks = [195, 235, 235]": "pays out more than the pots hold",
			"finishing_stacks = [200, 170, 230]": "p1 ends with 195 but the file says 200",
		} {
			wantVerdict(t, changed(t, append(hidden, "finishing_stacks = [195, 170, 235]", stated)...), want)
		}
	}
}

func TestOtherForcedBets(t *testing.T) {
	for _, c := range []struct{ antes, blinds, stacks, actions, finishing, want string }{
		{"2, 2, 2", "0, 0, 0", "100, 100, 100", "p1 cbr 10, p2 f, p3 f", "104, 98, 98", "exact"},
		{"2, 2, 2", "0, 0, 0", "100, 100, 100", "p3 cbr 10, p1 f, p2 f", "98, 98, 104", "out of turn: p1 is to act"},
		{"2, 2, 2", "0, 0, 0", "100, 100, 100", "p1 cbr 9, p2 f, p3 f", "104, 98, 98", "must be from 10 to 98"},
		{"2, 2", "0, 0", "100, 100", "p1 cc, p2 cbr 10, p1 f", "98, 102", "exact"},
		{"0, 0, 6", "0, 0, 0", "100, 100, 100", "p1 cc, p2 cc, p3 cc, d db 2c7d9h, p1 cbr 10, p2 f, p3 f", "106, 100, 94", "exact"},
		// The action starts behind a straddle on the button.
		{"0, 0, 0, 0", "5, 10, 0, 20", "100, 100, 100, 100", "p1 f, p2 f, p3 f", "95, 90, 100, 115", "exact"},
		// Heads-up with equal blinds, the house starts at the button and PokerKit at the other seat.
		{"0, 0", "10, 10", "100, 100", "p2 cbr 20, p1 f", "90, 110", "exact"},
		{"0, 0", "10, 10", "100, 100", "p1 cbr 20, p2 f", "110, 90", "exact"},
		// Behind a big blind of 7, a call costs 10 by the house rules and 7 in PokerKit.
		{"0, 0, 0", "5, 10, 0", "100, 7, 100", "p3 cc, p1 cc", "90, 0, 90", "exact"},
		{"0, 0, 0", "5, 10, 0", "100, 7, 100", "p3 cc, p1 cc", "93, 0, 93", "exact"},
		{"0, 0, 0", "5, 10, 0", "100, 7, 100", "p3 cc, p1 cc", "93, 0, 90", "p1 ends with 90 but the file says 93"},
	} {
		wantVerdict(t, handOf(c.antes, c.blinds, c.stacks, c.actions, c.finishing), c.want)
	}
}

func handOf(antes, blinds, stacks, actions, finishing string) string {
	return fmt.Sprintf(`variant = 'NT'
min_bet = 10
antes = [%s]
blinds_or_straddles = [%s]
starting_stacks = [%s]
actions = ['%s']
finishing_stacks = [%s]
`, antes, blinds, stacks, strings.ReplaceAll(actions, ", ", "', '"), finishing)
}

func TestAsManyPlayersAsADeckServes(t *testing.T) {
	for players, want := range map[int]string{10: "exact", 23: "exact", 24: "has 24 players: a hand needs 2 to 23"} {
		others := func(amount string) string { return strings.Repeat(", "+amount, players-2) }
		actions := ""
		for player := 3; player <= players; player++ {
			actions += fmt.Sprintf("p%d f, ", player)
		}
		for _, stack := range []string{"100", "inf"} {
			text := handOf("0, 0"+others("0"), "5, 10"+others("0"), "100, 100"+others(stack), actions+"p1 f", "95, 105"+others(stack))
			wantVerdict(t, text, want)
		}
	}
}

func TestAPotSplitIntoEndlessFractions(t *testing.T) {
	const actions = "d dh p1 2c3d, d dh p2 2d3h, d dh p3 2h3s, p3 cc, p4 f, p1 cc, d db AsKsQs, d db Js, d db Ts"
	split := func(first string) string {
		const third = ", 10.3333333333333333"
		return handOf("0, 0, 0, 1", "5, 10, 0, 0", "10, 10, 10, 10", actions, first+third+third+", 9")
	}
	wantVerdict(t, split("10.3333333333333334"), "exact")
	wantVerdict(t, split("10.3333343333333333"), "p1 ends with 10.33333334")
}

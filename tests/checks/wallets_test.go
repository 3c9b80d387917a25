package checks_test

import (
	"testing"

	"github.com/pitboss-poker/pitboss/tests/checks"
)

type units = map[string]int64

// The scene's hand, in which ann wins 18 chips, bob loses 20 and the rake is 2. A chip is 10 units.
func TestWallets(t *testing.T) {
	hand := []checks.Result{{HandID: "h1", Net: units{"ann": 18, "bob": -20}, Rake: 2}}
	storedWrongly := []checks.Result{{HandID: "h1", Net: units{"ann": -20, "bob": 18}, Rake: 2}}
	asTold := units{"ann": 180, "bob": -200}
	// Ann has left with 118 chips, of which the backup has 100.
	annLeft := func(due, given int64) []checks.Loss {
		return []checks.Loss{{Unrecorded: hand, Due: units{"ann": due, "bob": 1000}, Given: units{"bob": given}}}
	}
	for name, test := range map[string]struct {
		end    checks.Reckoning
		broken checks.Property
		words  string
	}{
		"a stored hand counts":            {end: checks.Reckoning{Stored: hand, Gained: asTold, House: 20}},
		"a lost hand on the chain counts": {end: checks.Reckoning{Losses: []checks.Loss{{OnChain: hand}}, Gained: asTold, House: 20}},
		"another lost hand does not":      {end: checks.Reckoning{Losses: []checks.Loss{{Unrecorded: hand}}, Gained: units{"ann": 0, "bob": 0}}},
		"a restore may charge what a leaver won": {
			end: checks.Reckoning{Losses: annLeft(-180, 820), Gained: units{"ann": 180, "bob": -180}},
		},
		"one unit too many": {
			checks.Reckoning{Stored: hand, Gained: units{"ann": 181, "bob": -200}, House: 20}, checks.OwnWallet, "ann won +180",
		},
		"the house has more than the rake": {
			checks.Reckoning{Stored: hand, Gained: asTold, House: 30}, checks.OwnWallet, "the rake is 20",
		},
		"the wallets follow the books, and not the frames": {
			checks.Reckoning{Stored: storedWrongly, Gained: units{"ann": -200, "bob": 180}, House: 20}, checks.OwnWallet, "ann won +180",
		},
		"a hand is gone with no restore": {
			checks.Reckoning{Gained: units{"ann": 0, "bob": 0}}, checks.ExactlyOnce, "neither stored nor lost",
		},
		"a restore hides a second payment": {
			checks.Reckoning{Losses: annLeft(-500, 500), Gained: units{"ann": 500, "bob": -500}}, checks.PaidOnce, "ann was paid 320",
		},
		"a restore feeds the house": {
			checks.Reckoning{Losses: annLeft(-180, 700), Gained: units{"ann": 180, "bob": -300}, House: 120}, checks.OwnWallet, "gave the house +120",
		},
		"a restore that lost no hand moves money": {
			checks.Reckoning{
				Stored: hand, Losses: []checks.Loss{{Due: units{"ann": 0, "bob": 50}, Given: units{"ann": 50}}},
				Gained: units{"ann": 230, "bob": -250}, House: 20,
			}, checks.OwnWallet, "lost no hand",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene()
			s.send(showdown(), s.ann)
			test.end.UnitsPerChip = 10
			s.JudgeWallets(test.end)
			requireVerdict(t, s.Witness, test.broken, test.words)
		})
	}
}

package checks_test

import (
	"strings"
	"testing"
	"time"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/checks"
)

// deal reads a hand at 5/10 from a line with a word for each seat. A dash is a seat that is not dealt
// in. Otherwise the first letter is the player, and marks follow:
//
//	D, S, B  the button, the small blind and the big blind
//	+, ~     a live big blind and a dead small blind, posted out of position
//	'        a later stay than their first
//	!        all in for less
func deal(tableID string, number int, line string) checks.Deal {
	d := checks.Deal{TableID: tableID, Number: int64(number), At: time.Unix(int64(100*number), 0), SmallBlind: 5, BigBlind: 10}
	for seat, word := range strings.Fields(line) {
		if word == "-" {
			continue
		}
		p := checks.Dealt{Name: word[:1], Seat: seat}
		for _, mark := range word[1:] {
			p.Posted += map[rune]int64{'S': 5, 'B': 10, '+': 10, '~': 5}[mark]
			switch mark {
			case 'D':
				d.Button = seat
			case 'S':
				d.SmallBlindSeat = seat
			case 'B':
				d.BigBlindSeat = seat
			case '\'':
				p.Stay += "again"
			case '!':
				p.AllIn = true
			}
		}
		d.Players = append(d.Players, p)
	}
	return d
}

func TestBlindsAtOneTable(t *testing.T) {
	const behind = "d is back behind the big blind"
	// In these, d steps away just before the big blind, and it has passed them by the last line.
	dodged := func(last string) []string {
		return []string{"aD bS cB d e f", "a bD cS - eB f", "a b cD - eS fB", last}
	}
	// In these, c pays the big blind and steps away before the small.
	halfPaid := func(last string) []string {
		return []string{"aD bS cB d e f", "a bD - dS eB f", last}
	}
	for name, c := range map[string]struct {
		hands  []string
		broken string
	}{
		"an orbit":                      {hands: []string{"aD bS cB", "aB bD cS", "aS bB cD", "aD bS cB"}},
		"heads-up":                      {hands: []string{"aDS bB", "aB bDS", "aDS bB"}},
		"a first arrival":               {hands: []string{"aD bS cB d", "a bD cS dB e"}},
		"away between blinds":           {hands: []string{"aD bS cB d e f", "a bD cS dB e -", "a b cD dS eB f"}},
		"back for nothing":              {dodged("aB b c d eD fS"), behind},
		"back for the big blind only":   {dodged("aB b c d+ eD fS"), behind},
		"back for both blinds":          {hands: dodged("aB b c d+~ eD fS")},
		"back with all that they had":   {hands: dodged("aB b c d~! eD fS")},
		"back in the big blind":         {hands: dodged("- - cS d'B - fD")},
		"left and came back":            {dodged("aB b c d' eD fS"), behind},
		"a first arrival on the button": {hands: []string{"aD bS - cB d", "a b xD cS dB"}},
		"changed seats":                 {[]string{"- aD bS cB d e", "d' a bD cS - eB"}, behind},
		"the small blind dodged":        {halfPaid("a b c dD eS fB"), "c was away for the small blind"},
		"the small blind made up":       {hands: halfPaid("a b c~ dD eS fB")},
		"a new game":                    {hands: dodged("aB - - dDS - -")},
		"skipped as another goes":       {hands: []string{"aD bS cB d e", "a - cD dS eB"}},
		"two skipped as one goes":       {[]string{"aD bS cB d e f", "a - c dD eS fB"}, "skipped [d e]"},
		"back as it skips their seat":   {hands: []string{"a bD cS dB e f", "a b cD dS eB -", "aB b c - eD fS"}},
		"the big blind pulled back":     {[]string{"aD - bS - cB - d", "a xD bS yB c - d"}, "skipped"},
		"the button taken":              {[]string{"aD - bS - cB - d", "a - b xD+ cS - dB"}, "did not get the button"},
		"the small blind taken":         {[]string{"aD bS cB - d", "a bD c xS dB"}, "not followed by the small"},
	} {
		t.Run(name, func(t *testing.T) {
			w := checks.New()
			for i, line := range c.hands {
				w.JudgeDeal(deal("t1", i+1, line))
				w.JudgeDeal(deal("t1", 1, c.hands[0]))
			}
			requireVerdict(t, w, checks.FairBlinds, c.broken)
		})
	}
}

func TestBlindsFollowAPlayerRoundTheLobby(t *testing.T) {
	for name, c := range map[string]struct {
		cause protocol.LeaveCause
		away  time.Duration
		// thenLeaves is a table that they sit at next, and leave before a hand.
		thenLeaves string
		broken     string
	}{
		"they left":                     {cause: protocol.CauseRequested, broken: "d came from another lobby table"},
		"they let a seat go":            {cause: protocol.CauseDisconnected, broken: "d came from another lobby table"},
		"they left long ago":            {cause: protocol.CauseRequested, away: time.Hour},
		"the house moved them":          {cause: protocol.CauseMoved},
		"moved, and left unplayed":      {cause: protocol.CauseMoved, thenLeaves: "t2"},
		"moved back, and left unplayed": {cause: protocol.CauseMoved, thenLeaves: "t1"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene()
			play := func(d checks.Deal, delay time.Duration) {
				d.Lobby = true
				d.At = d.At.Add(delay)
				s.JudgeDeal(d)
			}
			leave := func(tableID string, cause protocol.LeaveCause) {
				s.table = tableID
				s.send(&protocol.GameState{Settings: protocol.GameSettings{TableRules: protocol.TableRules{Kind: "lobby"}}}, s.rail)
				s.send(&protocol.PlayerLeft{Name: "d", Cause: cause}, s.rail)
			}
			play(deal("t1", 1, "aD bS cB d"), 0)
			s.seq = 150
			leave("t1", c.cause)
			if c.thenLeaves != "" {
				leave(c.thenLeaves, protocol.CauseRequested)
			}
			play(deal("t2", 1, "xD yS zB"), c.away)
			play(deal("t2", 2, "xB yD zS d"), c.away)
			requireVerdict(t, s.Witness, checks.FairBlinds, c.broken)
		})
	}
}

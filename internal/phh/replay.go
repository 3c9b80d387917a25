package phh

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pitboss-poker/pitboss/internal/holdem"
)

// replayHand plays one decoded hand, and reports whether it had finishing stacks to compare.
func replayHand(fields map[string]any) (bool, error) {
	h, err := parseHistory(fields)
	if err != nil {
		return false, err
	}
	r := replayer{history: h, holes: make([][2]holdem.Card, len(h.starting))}
	if err := r.deal(); err != nil {
		return false, err
	}
	for _, s := range h.steps {
		if err := r.play(s); err != nil {
			return false, s.blame(err)
		}
	}
	if h.finishing == nil {
		return false, nil
	}
	return true, r.compare()
}

type replayer struct {
	*history

	hand        *holdem.Hand
	holes       [][2]holdem.Card
	board       []holdem.Card
	idleChecked bool
}

// deal looks ahead through the actions for every card and muck, and starts the hand.
func (r *replayer) deal() error {
	config, err := r.config()
	if err != nil {
		return err
	}
	for _, s := range r.steps {
		if err := r.learnCards(s); err != nil {
			return s.blame(err)
		}
	}
	if r.hand, err = holdem.New(config, holdem.StackedDeck(r.holes, r.board)); err != nil {
		return r.unit.explain(err)
	}
	for _, s := range r.steps {
		if s.verb == muck {
			r.hand.Concede(s.player)
		}
	}
	// Cards that the file never gives are stand-ins, and must not beat a hand that it does give.
	for seat, hole := range r.holes {
		if slices.Contains(hole[:], holdem.Unseen) {
			r.hand.Concede(seat)
		}
	}
	return nil
}

func (r *replayer) learnCards(s step) error {
	if s.verb == dealBoard {
		if r.board = append(r.board, s.cards...); len(r.board) > 5 {
			return errors.New("the board has more than five cards")
		}
		return nil
	}
	if len(s.cards) > 2 {
		return fmt.Errorf("a player holds two cards, not %d", len(s.cards))
	}
	if len(s.cards) == 2 && s.cards[0] == s.cards[1] && s.cards[0] != holdem.Unseen {
		return fmt.Errorf("the card %s appears twice", s.cards[0])
	}
	hole := r.holes[s.player][:]
	for _, card := range s.cards {
		if card == holdem.Unseen || slices.Contains(hole, card) {
			continue
		}
		free := slices.Index(hole, holdem.Unseen)
		if free < 0 {
			return fmt.Errorf("p%d already holds %s", s.player+1, joinCards(hole))
		}
		hole[free] = card
	}
	return nil
}

func (r *replayer) play(s step) error {
	switch s.verb {
	case dealHole:
		return nil
	case dealBoard:
		return r.dealStreet(len(s.cards))
	case show, muck:
		if r.hand.DecisionsLeft() {
			return fmt.Errorf("the betting is not over: %s", r.waitingFor())
		}
		return nil
	default:
		return r.act(s)
	}
}

func (r *replayer) dealStreet(cards int) error {
	if r.hand.Phase() != holdem.Dealing {
		return fmt.Errorf("out of turn: %s", r.waitingFor())
	}
	street, before := r.hand.Street(), len(r.hand.Board())
	r.hand.DealStreet()
	if want := len(r.hand.Board()) - before; cards != want {
		return fmt.Errorf("the number of cards on the %s is %d, not %d", street, want, cards)
	}
	return nil
}

func (r *replayer) act(s step) error {
	if r.hand.Actor() != s.player {
		if r.idleCheck(s) {
			r.idleChecked = true
			return nil
		}
		return fmt.Errorf("out of turn: %s", r.waitingFor())
	}
	action := holdem.Action{Kind: holdem.Check}
	switch {
	case s.verb == fold:
		action.Kind = holdem.Fold
	case s.verb == raiseTo:
		action = holdem.Action{Kind: holdem.Raise, To: r.unit.chips(s.to)}
	case r.hand.Options().Call > 0:
		action.Kind = holdem.Call
	}
	_, err := r.hand.Act(s.player, action)
	return r.unit.explain(err)
}

// idleCheck recognises the check that some rooms ask of the last player with chips, such as a big
// blind whose only caller is all-in. The engine skips it.
func (r *replayer) idleCheck(s step) bool {
	p, _ := r.hand.Player(s.player)
	runOut := r.hand.Phase() == holdem.Dealing && !r.hand.DecisionsLeft()
	return s.verb == checkOrCall && runOut && !r.idleChecked && !p.Folded && p.Stack > 0
}

func (r *replayer) waitingFor() string {
	switch r.hand.Phase() {
	case holdem.Betting:
		return fmt.Sprintf("p%d is to act", r.hand.Actor()+1)
	case holdem.Dealing:
		return fmt.Sprintf("the %s is to be dealt", r.hand.Street())
	default:
		return "the hand is over"
	}
}

func (r *replayer) compare() error {
	var (
		differences []string
		missing     int64
	)
	for seat, want := range r.chips(r.finishing) {
		if p, _ := r.hand.Player(seat); p.Stack != want && !r.starting[seat].unknown && !r.finishing[seat].unknown {
			missing += p.Stack - want
			differences = append(differences,
				fmt.Sprintf("p%d ends with %s but the file says %s", seat+1, r.unit.format(p.Stack), r.unit.format(want)))
		}
	}
	if len(differences) == 0 || r.rakedWinnings() {
		return nil
	}
	return fmt.Errorf("finishing stacks differ: %s%s", strings.Join(differences, ", "), r.likelyCause(missing))
}

// rakedWinnings recognises another room's rake, which PHH shows only through winnings: each winner
// collects no more than the engine paid, and that accounts for every finishing stack.
func (r *replayer) rakedWinnings() bool {
	if r.winnings == nil || r.rakeBasisPoints != 0 || r.hand.Phase() != holdem.Over {
		return false
	}
	winnings, finishing := r.chips(r.winnings), r.chips(r.finishing)
	for seat, o := range r.hand.Record().Outcomes {
		won := winnings[seat]
		if won > o.Won || won < min(o.Won, 1) || finishing[seat] != o.EndStack-o.Won+won {
			return false
		}
	}
	return true
}

func (r *replayer) likelyCause(missing int64) string {
	if r.hand.Phase() != holdem.Over {
		return "; the actions stop while " + r.waitingFor()
	}
	record := r.hand.Record()
	for seat, hole := range r.holes {
		p, _ := r.hand.Player(seat)
		if record.Showdown && !p.Folded && slices.Contains(slices.Concat(hole[:], r.board), holdem.Unseen) {
			return fmt.Sprintf("; p%d reaches the showdown with unknown cards", seat+1)
		}
	}
	if missing > 0 {
		return fmt.Sprintf("; the file's stacks are %s short in all, which may be rake", r.unit.format(missing))
	}
	return ""
}

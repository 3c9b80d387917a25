package table

import "time"

// Everyone who was dealt in must wait for the hand before they can leave. These rules keep the
// others from making that take hours.

func (t *Table) handIsSlow() bool { return t.now.Sub(t.hand.startedAt) >= slowHandTurns*t.timing.Turn }

// countRaise ends a slow war of small raises.
func (t *Table) countRaise() {
	t.hand.raises++
	if t.hand.raises >= slowHandRaises && t.handIsSlow() {
		t.hand.engine.RequireAllIn()
	}
}

// timeToAct is the full clock, unless somebody is waiting to leave a slow hand. A player then has
// what is left of their own allowance, so nobody's clock is cut for another's thinking.
func (t *Table) timeToAct(p *participant) time.Duration {
	full := t.timing.Turn
	if !t.handIsSlow() {
		return full
	}
	waiting := t.findSeat(func(s *seat) bool { return s != p.seat && s.Leaving != "" && t.participant(s) != nil })
	if waiting == nil {
		return full
	}
	left := thinkingTurns*full - p.thought
	return min(full, max(left, full/shortClocksInATurn))
}

// stopClock adds the turn that is ending to its player's thinking time.
func (t *Table) stopClock(p *participant) {
	if t.hand.turn.token != "" {
		p.thought += t.now.Sub(t.hand.turn.openedAt)
	}
}

package table

import (
	"slices"
	"time"

	"github.com/pitboss-poker/pitboss/protocol"
)

func (t *Table) findWindow(match func(Window) bool) (Window, bool) {
	if i := slices.IndexFunc(t.windows, match); i >= 0 {
		return t.windows[i], true
	}
	return Window{}, false
}

func (t *Table) windowOf(s *seat, kind WindowKind) (Window, bool) {
	return t.findWindow(func(w Window) bool { return w.SeatID == s.ID && w.Kind == kind })
}

func (t *Table) openWindow(s *seat, kind WindowKind, deadline time.Time) OpenWindow {
	// PostgreSQL keeps microseconds, and the deadline must read the same after a restart.
	return OpenWindow{Window{ID: t.entropy.ID(), Kind: kind, SeatID: s.ID, Deadline: deadline.Truncate(time.Microsecond)}}
}

func (t *Table) openRebuyWindow(s *seat) OpenWindow {
	return t.openWindow(s, BustRebuyWindow, t.now.Add(t.timing.BustRebuyWindow))
}

// closeWindows ends a seat's windows: the one of the given kind with outcome, the rest as withdrawn.
func (t *Table) closeWindows(s *seat, kind WindowKind, outcome Outcome) (changes []Change) {
	for _, w := range t.windows {
		if w.SeatID == s.ID && w.Kind == kind {
			changes = append(changes, CloseWindow{w.ID, outcome})
		} else if w.SeatID == s.ID {
			changes = append(changes, CloseWindow{w.ID, Withdrawn})
		}
	}
	return changes
}

// tendWindows makes the stored windows match the seats, and reports whether that needs a write.
// Comparing states, rather than reacting to events, covers drops, returns, rebuilds and
// unfreezes alike, in any order.
func (t *Table) tendWindows() bool {
	var changes []Change
	var rearmed []*seat
	for s := range t.occupied() {
		held := t.open() && s.Leaving == ""

		switch w, running := t.windowOf(s, DisconnectWindow); {
		case running && s.returned:
			changes = append(changes, CloseWindow{w.ID, Reconnected})
		case running && !held:
			changes = append(changes, CloseWindow{w.ID, Withdrawn})
		case !running && held && s.link == nil:
			s.returned = false
			changes = append(changes, t.openWindow(s, DisconnectWindow, s.droppedAt.Add(t.timing.DisconnectWindow)))
		}

		switch w, running := t.windowOf(s, BustRebuyWindow); {
		case running && !held:
			changes = append(changes, CloseWindow{w.ID, Withdrawn})
		case !running && held && s.SitOut == Busted:
			changes, rearmed = append(changes, t.openRebuyWindow(s)), append(rearmed, s)
		}
	}
	if len(changes) == 0 {
		return false
	}
	t.write(changes, func(Receipt) { t.announceBusts(rearmed) })
	return true
}

// Expire ends a window whose deadline has passed. Early, late and repeated calls change nothing.
type Expire struct{ WindowID string }

func (c Expire) apply(t *Table) {
	t.inTurn(func() {
		w, running := t.findWindow(func(w Window) bool { return w.ID == c.WindowID })
		if !running || t.now.Before(w.Deadline) {
			t.succeed()
			return
		}
		s, cause := t.seatByID(w.SeatID), protocol.CauseDisconnected
		if w.Kind == BustRebuyWindow {
			cause = protocol.CauseBusted
		}
		t.standUp(s, cause, t.closeWindows(s, w.Kind, Expired), t.succeed)
	})
}

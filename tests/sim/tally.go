package sim

import (
	"fmt"
	"strings"
)

// happening is counted where it takes effect, not where it is ordered, so that a fault which never
// lands cannot pass for tested.
type happening int

const (
	handCommitted happening = iota
	actionCommitted
	handVoided
	gatewayCrashed
	crashBeforeCommit
	crashAfterCommit
	tableHandedOver
	gatewayPaused
	tableTakenOver
	writeFenced
	roomResumed
	writeLost
	writeRecalled
	databaseOutage
	workerOutage
	timerLate
	timerEarly
	timerRepeated
	linkDropped
	linkDisplaced
	resynced
	actionRetried
	turnTimedOut
	secondSeatRefused
	busted
	rebought
	cameBackAfterBlinds
	postedToPlay
	leftInHand
	removedInHand
	toppedUpInHand
	depositCredited
	depositFailed
	depositClaimed
	cashedOut
	disconnectExpired
	rebuyExpired
	reservationExpired
	windowExtended
	tableFrozen
	tableUnfrozen
	tableEscaped
	writtenUnloaded
	writeJammed
	cashOutJammed
	jamMended
	tableClosed
	entrantEliminated
	entrantMoved
	waitedHandForHand
	contestPaused
	contestWon
	contestCancelled
	happenings
)

var happeningNames = [happenings]string{
	handCommitted:       "hands committed",
	actionCommitted:     "actions in those hands",
	handVoided:          "hands in play lost with their room",
	gatewayCrashed:      "gateways killed",
	crashBeforeCommit:   "kills just before a commit",
	crashAfterCommit:    "kills just after a commit",
	tableHandedOver:     "tables handed over",
	gatewayPaused:       "gateways paused",
	tableTakenOver:      "tables taken from a lapsed owner",
	writeFenced:         "writes of a former owner fenced",
	roomResumed:         "rooms resumed after a lapse",
	writeLost:           "commit attempts that did not land",
	writeRecalled:       "commits that landed and were sent again",
	databaseOutage:      "database outages and partitions",
	workerOutage:        "worker outages",
	timerLate:           "late timers",
	timerEarly:          "early timers",
	timerRepeated:       "repeated timers and workflow calls",
	linkDropped:         "connections dropped",
	linkDisplaced:       "connections displaced",
	resynced:            "resyncs",
	actionRetried:       "retried actions recognised",
	turnTimedOut:        "hands with a timed-out player",
	secondSeatRefused:   "second seats refused by the store",
	busted:              "busts",
	rebought:            "rebuys",
	cameBackAfterBlinds: "players dealt in again after stepping away from a blind",
	postedToPlay:        "blinds posted out of position",
	leftInHand:          "players who left in mid-hand",
	removedInHand:       "players removed in mid-hand by a host who was in it",
	toppedUpInHand:      "top-ups that waited for a hand",
	depositCredited:     "deposits credited",
	depositFailed:       "deposits failed",
	depositClaimed:      "deposits turned into claims",
	cashedOut:           "cash-outs",
	disconnectExpired:   "disconnect windows expired",
	rebuyExpired:        "rebuy windows expired",
	reservationExpired:  "reservations expired",
	windowExtended:      "windows extended for a deposit",
	tableFrozen:         "freezes",
	tableUnfrozen:       "unfreezes",
	tableEscaped:        "escapes",
	writtenUnloaded:     "writes that went past a missing or stuck room",
	writeJammed:         "tables concluded while a write failed for ever",
	cashOutJammed:       "tables concluded while a cash-out failed for ever",
	jamMended:           "stuck tables mended",
	tableClosed:         "tables closed while open",
	entrantEliminated:   "eliminations",
	entrantMoved:        "entrants moved",
	waitedHandForHand:   "waits for a hand-for-hand round",
	contestPaused:       "waits for a frozen tournament table",
	contestWon:          "tournaments won",
	contestCancelled:    "tournaments cancelled",
}

// Tally counts what happened in some runs.
type Tally [happenings]int

func (w *world) count(h happening) {
	w.tally[h]++
	w.trace("world", happeningNames[h], w.tally[h])
}

// Hands counts those that were committed.
func (t *Tally) Hands() int { return t[handCommitted] }

// Add adds another run.
func (t *Tally) Add(other Tally) {
	for h, n := range other {
		t[h] += n
	}
}

// Missing names whatever never happened.
func (t *Tally) Missing() (names []string) {
	for h, n := range t {
		if n == 0 {
			names = append(names, happeningNames[h])
		}
	}
	return names
}

func (t *Tally) String() string {
	var text strings.Builder
	for h, n := range t {
		fmt.Fprintf(&text, "%10d %s\n", n, happeningNames[h])
	}
	return text.String()
}

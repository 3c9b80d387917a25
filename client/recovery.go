package client

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/pitboss-poker/pitboss/protocol"
)

// maxHeld bounds the live frames kept back during a recovery.
const maxHeld = 1024

// A recovery lasts from learning that the view of a seat is stale until the server settles it.
// Meanwhile nothing but a resync is asked for, so a client cannot bounce between that and joining.
// It ends with a resync response, table_closed, a refusal that says the seat or table is gone, or
// the REST API saying so after the seat window.
type recovery struct {
	request *protocol.ResyncRequest
	began   time.Time
	// held are live frames that overtook the replay. Applied at once, they would raise the mark
	// above the events missed.
	held []protocol.Message
}

func (r *recovery) hold(m protocol.Message) {
	if len(r.held) == maxHeld {
		r.held = r.held[1:]
	}
	r.held = append(r.held, m)
}

func (s *session) startRecovery() {
	if s.recovery != nil {
		return
	}
	s.recovery = &recovery{request: &protocol.ResyncRequest{TableID: s.table}, began: time.Now()}
	// With no mark only the snapshot is wanted: older events are another process's or player's.
	if s.mark > 0 {
		s.recovery.request.LastTableSeq = new(s.mark)
	}
}

// recoverSeat takes the server's word that the player has a seat.
func (s *session) recoverSeat(table string, seat *int) {
	if seat == nil {
		seat = new(noSeat)
	}
	otherSeat := *seat != noSeat && s.seat != noSeat && *seat != s.seat
	if !s.seated || table != s.table || otherSeat {
		s.finishRecovery(nil)
		s.table, s.mark, s.seated = table, 0, false
		s.sit(*seat)
	}
	s.startRecovery()
}

func (s *session) seatWindowOver() bool {
	return s.recovery != nil && time.Since(s.recovery.began) >= s.client.timing.seatWindow
}

// recoveryFailed notes that the server knows of no seat. The next join waits a little, in case the
// server then says again that there is one.
func (s *session) recoveryFailed() {
	s.finishRecovery(nil)
	if s.seated {
		s.stand(false)
		s.askLater()
	}
}

// finishRecovery applies the replayed and the held messages, in order. None of them starts a
// decision: only the snapshot knows whether a turn is still open.
func (s *session) finishRecovery(replayed []protocol.Message) {
	if s.recovery != nil {
		replayed = append(replayed, s.recovery.held...)
		s.recovery = nil
	}
	slices.SortStableFunc(replayed, func(a, b protocol.Message) int {
		return cmp.Compare(headerOf(a).TableSeq, headerOf(b).TableSeq)
	})
	for _, m := range replayed {
		s.apply(m)
	}
}

func (s *session) resynced(r *protocol.ResyncResponse, frame []byte) {
	if r.Snapshot == nil || r.Snapshot.TableID != s.table || (s.recovery == nil && r.ToTableSeq <= s.mark) {
		return
	}
	var raw struct {
		Snapshot json.RawMessage `json:"snapshot"`
	}
	if json.Unmarshal(frame, &raw) != nil || !hashMatches(r.Snapshot, raw.Snapshot) {
		// Asking again would bring the same bytes.
		s.bot.Logger.Warn("using a resync snapshot that fails its hash", "table", s.table)
	}
	s.finishRecovery(s.decodeReplay(r))
	if r.Role != protocol.RolePlayer || r.Snapshot.Hero == nil {
		s.mark = max(s.mark, r.ToTableSeq)
		s.recoveryFailed()
		return
	}
	if !s.seated {
		s.seater.restart(true) // The replay freed one seat, and the player has another.
	}
	s.sit(r.Snapshot.Hero.Seat)
	s.apply(r.Snapshot)
	s.mark = max(s.mark, r.ToTableSeq)
	s.refusals.Reset()
	s.resumeTurn(r.Snapshot)
}

func (s *session) decodeReplay(r *protocol.ResyncResponse) []protocol.Message {
	var events []protocol.Message
	for _, frame := range r.ReplayedEvents {
		m, err := protocol.DecodeServer(frame)
		if err != nil || headerOf(m) == nil {
			s.bot.Logger.Warn("skipping a replayed frame", "cause", err)
			continue
		}
		events = append(events, m)
	}
	return events
}

// trust checks a live snapshot, and resyncs if it is corrupt. It does so once a hand, so that a
// server whose hashes never match is not flooded.
func (s *session) trust(state *protocol.TableState, frame []byte) bool {
	if !s.seated || (s.doubted != nil && *s.doubted == state.HandID) || hashMatches(state, frame) {
		return true
	}
	s.bot.Logger.Warn("resyncing after a snapshot failed its hash", "table", s.table, "hand", state.HandID)
	s.doubted = new(state.HandID)
	s.startRecovery()
	return false
}

func hashMatches(state *protocol.TableState, frame []byte) bool {
	// The first hash is far cheaper. The second also covers fields that this release does not know.
	if state.StateHash == "" || state.StateHash == state.Hash() {
		return true
	}
	hash, err := protocol.StateHash(frame)
	return err == nil && hash == state.StateHash
}

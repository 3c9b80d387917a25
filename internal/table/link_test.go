package table_test

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/holdem"
	"github.com/pitboss-poker/pitboss/internal/table"
	"github.com/pitboss-poker/pitboss/protocol"
)

// A link is a player's connection or, with no player, a spectator's. Whatever the test does, it
// checks the order of its frames, and that they give nothing away.
type link struct {
	rig    *rig
	player string
	mark   int64
	heard  []protocol.Message
}

// A deal is a hand's secrets, and how much of it anyone has been told.
type deal struct {
	start     *protocol.HandStart
	deck      holdem.Deck
	committed *holdem.Record
	// actions counts those that the rail has seen, and board the most cards that anyone has.
	actions, board int
}

func (l *link) Show(e table.Event) { l.Send(e.Frame) }

func (l *link) Send(frame []byte) {
	m := l.inspect(frame)
	if numbered, ok := m.(protocol.Enveloped); ok {
		seq := numbered.Header().TableSeq
		require.Greater(l.rig.t, seq, l.mark, "table_seq fell for %q at %s", l.player, frame)
		require.LessOrEqual(l.rig.t, seq, l.rig.store.SeqLimit)
		l.mark = seq
	}
	l.heard = append(l.heard, m)
}

func (l *link) inspect(frame []byte) protocol.Message {
	m := l.rig.decode(frame)
	switch m := m.(type) {
	case *protocol.ResyncResponse:
		for _, event := range m.ReplayedEvents {
			l.inspect(event)
		}
		l.inspectSnapshot(m.Snapshot)
	case *protocol.TableState:
		l.inspectSnapshot(m)
	case protocol.Enveloped:
		l.inspectEvent(m)
		l.requireNoHiddenCard(m.Header().HandID, frame)
	}
	return m
}

// decode reads each frame once, however many links get it. That is most of a test's time.
func (r *rig) decode(frame []byte) protocol.Message {
	m, known := r.decoded[string(frame)]
	if !known {
		var err error
		m, err = protocol.DecodeServer(frame)
		require.NoError(r.t, err)
		r.decoded[string(frame)] = m
	}
	return m
}

func (l *link) inspectEvent(m protocol.Enveloped) {
	id := m.Header().HandID
	d := l.rig.deals[id]
	switch m := m.(type) {
	case *protocol.HandStart:
		if d == nil {
			l.rig.deals[id], l.rig.lastDeal = &deal{start: m, deck: l.rig.deck}, m
		}
	case *protocol.PlayerAction:
		if l == l.rig.rail {
			d.actions++
		}
	case *protocol.CommunityCards:
		d.board = max(d.board, len(m.Cards))
	case *protocol.HandResult:
		require.NotNil(l.rig.t, d.committed, "a result came before its commit")
	}
}

func (l *link) inspectSnapshot(state *protocol.TableState) {
	if state.Street != protocol.StreetIdle {
		d := l.rig.deals[state.HandID]
		d.board = max(d.board, len(state.Board))
	}
	if state.Hero != nil {
		l.requireNoHiddenCard(state.HandID, fmt.Appendf(nil, "%q", state.Hero.HoleCards))
	}
}

func (l *link) requireNoHiddenCard(hand protocol.HandID, frame []byte) {
	d := l.rig.deals[hand]
	if d == nil {
		return
	}
	for i, p := range d.start.Players {
		if p.Name == l.player || d.committed != nil && d.committed.Outcomes[i].Shown {
			continue
		}
		for _, card := range d.deck[2*i : 2*i+2] {
			if bytes.Contains(frame, []byte(`"`+card.String()+`"`)) {
				require.Fail(l.rig.t, "a hidden card leaked", "%q saw %s's %s in %s", l.player, p.Name, card, frame)
			}
		}
	}
}

// commit requires that the hand's last action and the board run out after it are still secret.
func (d *deal) commit(t require.TestingT, record holdem.Record) {
	actions, board := 0, 0
	if n := len(record.Moves); n > 0 {
		actions, board = n-1, []int{0, 3, 4, 5}[record.Moves[n-1].Street]
	}
	require.Equal(t, actions, d.actions, "actions told before the commit")
	require.Equal(t, board, d.board, "cards shown before the commit")
	d.committed = &record
}

// all returns the messages of one type that a link has heard.
func all[T protocol.Message](l *link) (messages []T) {
	for _, m := range l.heard {
		if m, ok := m.(T); ok {
			messages = append(messages, m)
		}
	}
	return messages
}

// latest returns nil if the link has heard no message of the type.
func latest[T protocol.Message](l *link) (none T) {
	for _, m := range slices.Backward(l.heard) {
		if m, ok := m.(T); ok {
			return m
		}
	}
	return none
}

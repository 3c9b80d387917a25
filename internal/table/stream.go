package table

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/pitboss-poker/pitboss/protocol"
)

// stream numbers a table's frames and keeps the latest public ones for replay.
type stream struct {
	// seq is the last number used, and limit the highest that is stored as usable.
	seq, limit int64
	// handID and handBase give the envelope its hand_id and hand_seq.
	handID   string
	handBase int64

	kept      []Event
	keptBytes int
	// lostThrough is the highest number that a public event no longer kept may have had.
	lostThrough int64
}

// Event is a public frame with its table_seq.
type Event struct {
	Seq   int64
	Frame []byte
	// railOnly marks the public copy of a frame of which each player gets their own.
	railOnly bool
}

func (s *stream) runningLow() bool { return s.limit-s.seq < SeqBlock/2 }

// exhausted happens only when the database is down for long, under a flood of resyncs.
func (s *stream) exhausted() bool { return s.limit-s.seq < seqPerStep }

func (s *stream) beginHand(id string) { s.handID, s.handBase = id, s.seq }

func (s *stream) keep(e Event) {
	s.kept = append(s.kept, e)
	s.keptBytes += len(e.Frame)
	for len(s.kept) > maxReplayEvents || s.keptBytes > maxReplayBytes {
		oldest := s.kept[0]
		s.kept[0] = Event{}
		s.kept, s.keptBytes = s.kept[1:], s.keptBytes-len(oldest.Frame)
		s.lostThrough = max(s.lostThrough, oldest.Seq)
	}
}

// since returns the kept events after seq.
func (s *stream) since(seq int64) []Event {
	first, _ := slices.BinarySearchFunc(s.kept, seq+1, func(e Event, seq int64) int { return cmp.Compare(e.Seq, seq) })
	return s.kept[first:]
}

// replay is since for a socket, with whether those are all the events that there were.
func (s *stream) replay(seq int64) (frames []json.RawMessage, complete bool) {
	frames = []json.RawMessage{}
	for _, e := range s.since(seq) {
		if !e.railOnly {
			frames = append(frames, e.Frame)
		}
	}
	return frames, seq >= s.lostThrough
}

// nextEnvelope uses up a number.
func (t *Table) nextEnvelope(streamName string) protocol.Envelope {
	t.stream.seq++
	return protocol.Envelope{
		Stream: streamName, TableID: t.id, HandID: protocol.HandID(t.stream.handID),
		TableSeq: t.stream.seq, HandSeq: t.stream.seq - t.stream.handBase, TS: protocol.At(t.now),
	}
}

func (t *Table) number(m protocol.Enveloped) []byte {
	*m.Header() = t.nextEnvelope(protocol.StreamEvent)
	return encode(m)
}

// tell sends a private Event.
func (t *Table) tell(s *seat, m protocol.Enveloped) { t.deliver(s, t.number(m)) }

// announce sends a public event to every seat, and keeps it for replay.
func (t *Table) announce(m protocol.Enveloped) { t.announceExcept(nil, m) }

func (t *Table) announceExcept(except *seat, m protocol.Enveloped) {
	frame := t.number(m)
	t.publish(Event{Seq: t.stream.seq, Frame: frame})
	for s := range t.occupied() {
		if s != except {
			t.deliver(s, frame)
		}
	}
}

// reply sends a private message that has no number, and so need not wait for a resync.
func (t *Table) reply(s *seat, m protocol.Message) {
	if s.link != nil {
		t.out.Deliveries = append(t.out.Deliveries, Delivery{s.link, encode(m)})
	}
}

func (t *Table) deliver(s *seat, frame []byte) {
	switch {
	case s.link == nil:
	case s.holding():
		s.held = append(s.held, frame)
	default:
		t.out.Deliveries = append(t.out.Deliveries, Delivery{s.link, frame})
	}
}

func encode(m protocol.Message) []byte {
	frame, err := protocol.Encode(m)
	if err != nil {
		panic(err) // The server's messages hold nothing that JSON cannot.
	}
	return frame
}

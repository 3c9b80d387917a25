package protocol

import (
	"maps"
	"slices"
	"strconv"
)

// MarshalJSON implements [encoding/json.Marshaler], and sets s.StateHash.
//
// Every action sends each seat its own snapshot, so this writes the canonical form directly and
// hashes the very bytes that it sends. Keys must stay in sorted order.
func (s *TableState) MarshalJSON() ([]byte, error) {
	o := s.appendHashed(make(object, 0, 1536))
	s.StateHash = hashOf(o)
	o = o[:len(o)-1]
	o = o.integer("table_seq", s.TableSeq).integer("hand_seq", s.HandSeq).time("ts", s.TS)
	return o.text("state_hash", s.StateHash).end(), nil
}

// Hash returns the state hash of the snapshot as it would be encoded. To check a snapshot that
// was received, pass its frame to [StateHash]: a newer server may send fields unknown here.
func (s *TableState) Hash() string { return hashOf(s.appendHashed(nil)) }

func (s *TableState) appendHashed(o object) object {
	o = o.begin()
	if s.ActorSeat != nil {
		o = o.integer("actor_seat", int64(*s.ActorSeat))
	}
	o = o.integer("big_blind", s.BigBlind)
	o = appendList(o.key("board"), s.Board, object.appendText)
	o = o.time("deadline", s.Deadline).integer("dealer_seat", int64(s.DealerSeat))
	o = s.HandID.appendJSON(o.key("hand_id"))
	if s.Hero != nil {
		o = o.key("hero").appendHero(s.Hero)
	}
	o = o.positive("max_raise_to", s.MaxRaiseTo).positive("min_raise_to", s.MinRaiseTo)
	o = appendList(o.integer("pot", s.Pot).key("seats"), s.Seats, object.appendSeat)
	o = o.integer("small_blind", s.SmallBlind).text("stream", s.Stream).text("street", s.Street)
	o = o.text("table_id", s.TableID).positive("to_call", s.ToCall).text("type", s.MessageType())
	if len(s.WaitingDetails) > 0 {
		o = o.key("waiting_details").begin()
		for _, key := range slices.Sorted(maps.Keys(s.WaitingDetails)) {
			o = o.integer(key, s.WaitingDetails[key])
		}
		o = o.end()
	}
	return o.text("waiting_reason", s.WaitingReason).end()
}

func (o object) appendSeat(s Seat) object {
	o = o.begin().integer("bet", s.Bet)
	if s.InHand {
		o = o.boolean("folded", s.Folded)
	}
	if s.Status != SeatEmpty {
		o = o.boolean("in_hand", s.InHand).boolean("is_pro", false).text("name", s.Name)
	}
	return o.integer("seat", int64(s.Seat)).integer("stack", s.Stack).text("status", s.Status).end()
}

func (o object) appendHero(h *Hero) object {
	o = o.begin().time("deadline", h.Deadline)
	if len(h.HoleCards) > 0 {
		o = appendList(o.key("hole_cards"), h.HoleCards, object.appendText)
	}
	o = o.integer("seat", int64(h.Seat)).text("turn_token", h.TurnToken)
	if len(h.ValidActions) > 0 {
		o = appendList(o.key("valid_actions"), h.ValidActions, object.appendValidAction)
	}
	return o.end()
}

// In a snapshot, unlike in your_turn, an entry has only the keys that apply.
func (o object) appendValidAction(a ValidAction) object {
	o = o.begin().text("action", string(a.Action))
	return o.optional("amount", a.Amount).optional("max", a.Max).optional("min", a.Min).end()
}

// object is a JSON object being written. Members with no value are left out.
type object []byte

func (o object) begin() object { return append(o, '{') }
func (o object) end() object   { return append(o, '}') }

func (o object) key(name string) object {
	if o[len(o)-1] != '{' {
		o = append(o, ',')
	}
	return append(appendString(o, name), ':')
}

func (o object) appendText(s string) object { return appendString(o, s) }

func (o object) boolean(name string, v bool) object { return strconv.AppendBool(o.key(name), v) }

func (o object) integer(name string, v int64) object { return strconv.AppendInt(o.key(name), v, 10) }

func (o object) positive(name string, v int64) object {
	if v == 0 {
		return o
	}
	return o.integer(name, v)
}

func (o object) optional(name string, v *int64) object {
	if v == nil {
		return o
	}
	return o.integer(name, *v)
}

func (o object) text(name, v string) object {
	if v == "" {
		return o
	}
	return o.key(name).appendText(v)
}

func (o object) time(name string, v Time) object {
	if v.IsZero() {
		return o
	}
	return v.appendJSON(o.key(name))
}

func appendList[T any](o object, items []T, appendItem func(object, T) object) object {
	o = append(o, '[')
	for i, item := range items {
		if i > 0 {
			o = append(o, ',')
		}
		o = appendItem(o, item)
	}
	return append(o, ']')
}

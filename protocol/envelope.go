package protocol

import (
	"strconv"
	"time"
)

// The values of [Envelope.Stream].
const (
	StreamEvent = "event"
	StreamState = "state"
)

// Envelope is carried by every frame that a table numbers.
type Envelope struct {
	Stream  string `json:"stream"`
	TableID string `json:"table_id"`
	// HandID is the running hand or, between hands, the one that just ended.
	HandID HandID `json:"hand_id"`
	// TableSeq rises strictly on every connection, across server restarts too. Gaps are normal.
	TableSeq int64 `json:"table_seq"`
	// HandSeq restarts with each hand and advances in step with TableSeq.
	HandSeq int64 `json:"hand_seq"`
	TS      Time  `json:"ts"`
}

// Header gives access to the envelope of any [Enveloped] message.
func (e *Envelope) Header() *Envelope { return e }

// Enveloped is a message that carries an [Envelope].
type Enveloped interface {
	Message
	Header() *Envelope
}

// HandEnvelope is the envelope of the events of a hand, whose state_hash is always null.
type HandEnvelope struct {
	Envelope
	StateHash *string `json:"state_hash"`
}

// HandID names a hand. The empty id is null on the wire: the table has dealt nothing yet.
type HandID string

// MarshalJSON implements [encoding/json.Marshaler].
func (id HandID) MarshalJSON() ([]byte, error) { return id.appendJSON(nil), nil }

func (id HandID) appendJSON(b []byte) []byte {
	if id == "" {
		return append(b, "null"...)
	}
	return appendString(b, string(id))
}

// Time is an instant, written as RFC 3339 in UTC with six fractional digits and a numeric offset.
type Time struct{ time.Time }

// At returns t as a wire time.
func At(t time.Time) Time { return Time{t} }

// MarshalJSON implements [encoding/json.Marshaler].
func (t Time) MarshalJSON() ([]byte, error) { return t.appendJSON(nil), nil }

func (t Time) appendJSON(b []byte) []byte {
	// The standard layout has a fast path. Its Z gives way to the fraction, whose leading 1 pads it.
	b = t.UTC().AppendFormat(append(b, '"'), time.RFC3339)
	point := len(b) - 1
	b = strconv.AppendInt(b[:point], int64(1e6+t.Nanosecond()/1e3), 10)
	b[point] = '.'
	return append(b, `+00:00"`...)
}

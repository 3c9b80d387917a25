// Package protocol defines the wire of a Pitboss server: the Open Poker V2 WebSocket messages
// with Pitboss's additions, the REST bodies, and the state hash.
//
// A frame is one JSON object, told apart by its "type". [Encode] writes one from any [Message].
// [DecodeServer] reads what a server sends and [DecodeClient] what a client sends.
//
// Later releases add fields and message types, so build messages with field names and ignore
// the types that you do not know.
package protocol

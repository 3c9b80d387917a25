package protocol

// CodeSeatFailed refuses a newcomer whose seat the server could not store. Nothing was moved, and
// the operator has been told.
const CodeSeatFailed Code = "seat_failed"

package table

import "time"

const (
	// SeqBlock is how far ahead of table_seq each write stores its limit. A table never numbers
	// a frame above the stored limit, so its next owner can start from there.
	SeqBlock = 1 << 17
	// seqPerStep is more numbers than any one step uses.
	seqPerStep = 1 << 10
	// resultSeqGap leaves room for the frames numbered while a hand commits, so that its result
	// can go out under the number that was stored with it.
	resultSeqGap = 96
	// numbersForSeats is more of that room than one request and the hand's last frames need.
	// Spectators must leave more, so that they cannot keep a seated player from a resync.
	numbersForSeats      int64 = 24
	numbersForSpectators int64 = 72

	// RememberedHands is how many of a player's hands keep their acks for retries.
	RememberedHands = 8

	maxReplayEvents = 256
	// maxReplayBytes keeps a resync_response under the 1 MiB that some clients accept.
	maxReplayBytes = 256 << 10
	maxHeldFrames  = 128
	maxWatchers    = 1000
	maxChores      = 256

	// resyncWait is how long live frames wait for a reconnected player's resync_request.
	resyncWait = 250 * time.Millisecond
	// returnWait is how long a rebuilt table waits for everyone before it deals short-handed.
	returnWait = 2 * time.Second

	// consultInterval is how often a tournament's table that must wait asks again, if not nudged.
	consultInterval = time.Second
	unattendedPause = time.Second
	// clearanceInterval is how often a table that waits for its chain asks again.
	clearanceInterval = time.Second

	// DepartureMemory is how long a player who left counts as coming back, and one who was removed is barred.
	DepartureMemory = time.Hour

	// A lobby seat is kept for a player who sits out until the first of these is reached.
	maxSitOutOrbits = 10
	maxSitOutTime   = 10 * time.Minute

	// A hand is dragging once it has had this many bets and raises, and has lasted this many full turns.
	draggingRaises = 8
	draggingTurns  = 5

	maxTimedOutHands = 3
	minPlayers       = 2
)

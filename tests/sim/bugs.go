package sim

// bug is planted in the world around the table, to show that a checker notices.
type bug int

const (
	// tellBeforeCommit has a room report a hand as stored while its commit is on the way.
	tellBeforeCommit bug = iota + 1
	// noFence has the store take a write from any owner.
	noFence
	// repeatedCashOut has the workflow ask the bank under a new key on each try.
	repeatedCashOut
	// misaddressedFrame has a room now and then send a frame to the wrong player.
	misaddressedFrame
	// forgottenSeqLimit has a new owner number its frames from the start.
	forgottenSeqLimit
	// noSeatIndex has the store seat a player who sits elsewhere.
	noSeatIndex
	// lostWindowTimer starts no workflow for some windows.
	lostWindowTimer
	// lostRoomTimer has a room ignore the table's wish to be woken.
	lostRoomTimer
	// noAlarm has nobody say that a write or a payment keeps failing.
	noAlarm
	// noWayPastRoom has only a table's room begin its escape, even if that room is stuck.
	noWayPastRoom
	// wrongBankroll has a receipt give a bankroll that is a chip off.
	wrongBankroll
)

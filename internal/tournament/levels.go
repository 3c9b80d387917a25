package tournament

import "github.com/pitboss-poker/pitboss/protocol"

const (
	standardLevels = 20
	// startingDepth is the fewest small blinds in a starting stack.
	startingDepth  = 200
	firstAnteLevel = 4

	// LongestPlaySeconds is how long the levels may last before overtime, in which the stakes double
	// every overtimeSeconds. Some forty doublings outgrow every chip of the largest event.
	LongestPlaySeconds = 48 * 60 * 60
	overtimeSeconds    = 60
)

// StandardLevels rise by about half each time, from a stack of 100 big blinds or a little more.
func StandardLevels(startingStack, seconds int64) (levels []protocol.Level) {
	smallBlinds := []int64{1, 2, 3, 5}
	for scale := int64(1); scale < protocol.MaxChips/1000; scale *= 10 {
		for _, step := range []int64{10, 15, 20, 30, 50, 75} {
			smallBlinds = append(smallBlinds, step*scale)
		}
	}
	for smallBlinds[1] <= startingStack/startingDepth {
		smallBlinds = smallBlinds[1:]
	}
	for i, small := range smallBlinds[:standardLevels] {
		level := protocol.Level{Number: i + 1, SmallBlind: small, BigBlind: 2 * small, Seconds: seconds}
		if level.Number >= firstAnteLevel {
			level.Ante = small / 5
		}
		levels = append(levels, level)
	}
	return levels
}

// LevelAt returns the level of that number. Past the planned ones the stakes double, so that even
// an event that every player has abandoned ends.
func LevelAt(planned []protocol.Level, number int) protocol.Level {
	level := planned[min(number, len(planned))-1]
	double := func(chips int64) int64 { return min(2*chips, protocol.MaxChips) }
	for ; level.Number < number && level.SmallBlind < protocol.MaxChips; level.Number++ {
		level.SmallBlind, level.BigBlind, level.Ante = double(level.SmallBlind), double(level.BigBlind), double(level.Ante)
	}
	level.Number = number
	return level
}

// Bounded returns levels under which the event must end within [LongestPlaySeconds] and its
// overtime. They are the planned ones, if those do.
func Bounded(planned []protocol.Level) []protocol.Level {
	var levels []protocol.Level
	for left := int64(LongestPlaySeconds); left > 0; {
		level := LevelAt(planned, len(levels)+1)
		if level.SmallBlind == protocol.MaxChips {
			return planned
		}
		level.Seconds = min(level.Seconds, left)
		left -= level.Seconds
		levels = append(levels, level)
	}
	overtime := LevelAt(levels, len(levels)+1)
	overtime.Seconds = overtimeSeconds
	return append(levels, overtime)
}

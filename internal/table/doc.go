// Package table is the table and seat state machines, with no I/O and no clock.
//
// A driver owns one [Table] and feeds it commands, one at a time:
//
//	out := table.Step(now, ticket, command)
//
// It then carries out the [Output]: it sends the frames in order, hands each answer to whoever
// holds its ticket, steps [Tick] at the time asked for, and commits the [Write] if there is one.
// When the outcome of that write is known, it steps [Stored].
//
// A table has at most one write in flight, and keeps playing while it waits: an action needs only
// memory. Whatever needs the database queues behind that write. The table changes its copy of the
// stored state, and tells anyone of the change, only after the write has committed.
package table

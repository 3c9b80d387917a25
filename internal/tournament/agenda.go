package tournament

import (
	"time"

	"github.com/pitboss-poker/pitboss/protocol"
)

// Step is something that an event's workflow does.
type Step string

// The steps of an event.
const (
	Start       Step = "start"
	RaiseBlinds Step = "raise_blinds"
	Conclude    Step = "conclude"
)

// Agenda is how an event stands, for its workflow.
type Agenda struct {
	State       protocol.TournamentState `json:"state"`
	Level       int                      `json:"level"`
	PlayersLeft int                      `json:"players_left"`
	// Due is empty if there is nothing to do until Deadline, which is zero while the level's clock is stopped.
	Due      Step      `json:"due,omitempty"`
	Deadline time.Time `json:"deadline,omitzero"`
	// Wait is the time until Deadline by the database's clock, which Temporal's need not agree with.
	Wait time.Duration `json:"wait,omitempty"`
}

package workflows

import (
	"cmp"
	"fmt"
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/pitboss-poker/pitboss/internal/tournament"
)

// The activities of [Tournament]. Each takes its [Subject], and does nothing unless it is due.
const (
	// ReadAgendaActivity returns a [tournament.Agenda].
	ReadAgendaActivity       = "ReadAgenda"
	StartTournamentActivity  = "StartTournament"
	RaiseBlindsActivity      = "RaiseBlinds"
	DissolveTablesActivity   = "DissolveTables"
	SettleTournamentActivity = "SettleTournament"
)

const (
	// pausedWait is only a safety net: whatever restarts the clock, or cancels the event, wakes the workflow.
	pausedWait = time.Hour
	// looksPerRun keeps a history to several hundred events, so that a worker replays it quickly.
	looksPerRun = 50
	longestStep = 2 * time.Minute
)

var tournamentSteps = map[tournament.Step][]string{
	tournament.Start:       {StartTournamentActivity},
	tournament.RaiseBlinds: {RaiseBlindsActivity},
	// The seats go first, so that nobody is told of a prize while they cannot sit down with it.
	tournament.Conclude: {DissolveTablesActivity, SettleTournamentActivity},
}

// Tournament takes an event from registration to its prizes or refunds. It is woken by eliminations,
// pauses and cancellation, and sleeps through the hands in between.
func Tournament(ctx workflow.Context, event Subject) (Conclusion, error) {
	ctx = persistently(ctx)
	// Seating or refunding a large field is one long transaction, which a time-out would undo at every try.
	lengthy := workflow.GetActivityOptions(ctx)
	lengthy.HeartbeatTimeout, lengthy.StartToCloseTimeout = lengthy.StartToCloseTimeout, longestStep
	for range looksPerRun {
		agenda, err := call[tournament.Agenda](ctx, ReadAgendaActivity, event)
		if err != nil || agenda.State.Over() {
			return Conclusion{string(agenda.State)}, err
		}
		workflow.SetCurrentDetails(ctx, fmt.Sprintf("%s: level %d, %d players left", agenda.State, agenda.Level, agenda.PlayersLeft))
		for _, activity := range tournamentSteps[agenda.Due] {
			if err := do(workflow.WithActivityOptions(ctx, lengthy), activity, event); err != nil {
				return Conclusion{}, err
			}
		}
		switch {
		case agenda.Due != "":
		case agenda.Deadline.IsZero():
			sleepUnlessSignalled(ctx, pausedWait, WakeSignal, "while the level's clock is stopped")
		default:
			// A history from before agendas had a Wait has only the deadline.
			wait := cmp.Or(agenda.Wait, agenda.Deadline.Sub(workflow.Now(ctx)))
			sleepUnlessSignalled(ctx, max(wait, shortestWait), WakeSignal, "until the start or the next level")
		}
		if workflow.GetInfo(ctx).GetContinueAsNewSuggested() {
			break
		}
	}
	// A signal says only that the database has changed, and the next run reads it before anything else.
	sleepUnlessSignalled(ctx, 0, WakeSignal, "")
	return Conclusion{}, workflow.NewContinueAsNewError(ctx, Tournament, event)
}

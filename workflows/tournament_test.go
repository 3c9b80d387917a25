package workflows_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/tournament"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/workflows"
)

const levelLength = 5 * time.Minute

var event = workflows.Subject{ID: "event"}

// storedEvent stands in for a tournament's row, which a test changes as the tables and routes would.
type storedEvent struct {
	tournament.Agenda
	full, paused, cancelled bool
}

func (r *run) holdEvent(e *storedEvent) {
	step := func(name string, take func()) {
		provide(r, name, func(in workflows.Subject) (bool, error) {
			require.Equal(r.t, event, in)
			take()
			return true, nil
		})
	}
	nextLevel := func() { e.State, e.Level, e.Deadline = protocol.Running, e.Level+1, r.Now().Add(levelLength) }
	provide(r, workflows.ReadAgendaActivity, func(workflows.Subject) (tournament.Agenda, error) {
		agenda, reached := e.Agenda, !r.Now().Before(e.Deadline)
		switch {
		case e.cancelled || e.PlayersLeft == 1:
			agenda.Due = tournament.Conclude
		case e.paused:
			agenda.Deadline = time.Time{}
		case e.State == protocol.Registering && (e.full || reached):
			agenda.Due = tournament.Start
		case reached:
			agenda.Due = tournament.RaiseBlinds
		}
		return agenda, nil
	})
	step(workflows.StartTournamentActivity, nextLevel)
	step(workflows.RaiseBlindsActivity, nextLevel)
	step(workflows.DissolveTablesActivity, func() {})
	step(workflows.SettleTournamentActivity, func() {
		if e.State = protocol.Finished; e.cancelled {
			e.State = protocol.Cancelled
		}
	})
}

func registering(startsIn time.Duration) *storedEvent {
	return &storedEvent{Agenda: tournament.Agenda{State: protocol.Registering, PlayersLeft: 500, Deadline: start.Add(startsIn)}}
}

func TestAScheduledEventStartsOnTimeAndItsBlindsRise(t *testing.T) {
	t.Parallel()
	r, e := newRun(t), registering(time.Hour)
	r.holdEvent(e)
	r.at(time.Minute, r.wake)
	r.at(time.Hour+levelLength, r.wake) // At the same instant as the timer.
	r.at(time.Hour+12*time.Minute, func() { e.PlayersLeft = 1; r.wake(); r.wake() })
	require.Equal(t, "finished", result[workflows.Conclusion](r, workflows.Tournament, event).Status)
	require.Equal(t, []time.Duration{time.Hour}, r.tries[workflows.StartTournamentActivity])
	require.Equal(t, []time.Duration{time.Hour + levelLength, time.Hour + 2*levelLength}, r.tries[workflows.RaiseBlindsActivity])
	require.Equal(t, []string{workflows.DissolveTablesActivity, workflows.SettleTournamentActivity, workflows.ReadAgendaActivity}, r.done[len(r.done)-3:])
	r.requireEndedAt(time.Hour + 12*time.Minute)
}

func TestAPausedEventRaisesNoBlindsUntilItIsCancelled(t *testing.T) {
	t.Parallel()
	r, e := newRun(t), registering(24*time.Hour)
	r.holdEvent(e)
	r.at(time.Minute, func() { e.full = true; r.wake() })
	r.at(2*time.Minute, func() { e.paused = true; r.wake() })
	r.at(time.Hour+time.Second, func() { e.cancelled = true; r.wake() })
	require.Equal(t, "cancelled", result[workflows.Conclusion](r, workflows.Tournament, event).Status)
	require.Equal(t, []time.Duration{time.Minute}, r.tries[workflows.StartTournamentActivity])
	require.Empty(t, r.tries[workflows.RaiseBlindsActivity])
	r.requireEndedAt(time.Hour + time.Second)
}

func TestTheEliminationThatEndsARunIsActedOnByTheNext(t *testing.T) {
	t.Parallel()
	first, e := newRun(t), registering(0)
	first.holdEvent(e)
	for i := range 400 {
		first.at(time.Duration(i+1)*time.Second, func() { e.PlayersLeft--; first.wake() })
	}
	first.ExecuteWorkflow(workflows.Tournament, event)
	next, continued := continuation[workflows.Subject](first)
	require.True(t, continued)
	require.Less(t, first.elapsed(), 400*time.Second)

	e.PlayersLeft = 1 // Its signal went to the run that has ended.
	second := newRun(t)
	second.holdEvent(e)
	require.Equal(t, "finished", result[workflows.Conclusion](second, workflows.Tournament, next).Status)
	second.requireEndedAt(0)
}

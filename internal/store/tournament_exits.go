package store

import (
	"context"
	"slices"

	"github.com/pitboss-poker/pitboss/internal/store/db"
	"github.com/pitboss-poker/pitboss/internal/table"
	"github.com/pitboss-poker/pitboss/internal/tournament"
)

func (w *writer) eliminate(ctx context.Context, c table.Eliminate) error {
	e, err := w.lockEvent(ctx)
	if err != nil {
		return err
	}
	heat, err := e.heatOf(ctx, c)
	if err != nil {
		return err
	}
	var exits []db.EliminateEntryParams
	for _, bust := range c.Busts {
		exits = append(exits, db.EliminateEntryParams{PlayerID: bust.PlayerID, SeatID: bust.SeatID, StartStack: bust.StartStack})
	}
	for _, leaver := range c.Leavers {
		// With no StartStack, they rank behind every bust of the heat.
		exits = append(exits, db.EliminateEntryParams{PlayerID: leaver.PlayerID, SeatID: leaver.SeatID, LeftBy: new(string(leaver.Cause))})
	}
	for _, exit := range exits {
		exit.TournamentID = e.ID
		exit.HandID = orNil(c.HandID)
		exit.Heat = heat
		rows, err := w.q.EliminateEntry(ctx, exit)
		if err := expectRows(1, rows, err, "eliminating player "+exit.PlayerID); err != nil {
			return err
		}
	}
	forfeited, err := w.chipsOf(ctx, c.Leavers)
	if err != nil {
		return err
	}
	e.ChipsRemoved += forfeited
	e.PlayersLeft -= len(exits)
	if err := w.q.RankHeat(ctx, db.RankHeatParams{TournamentID: e.ID, Heat: heat, Eliminated: e.Registered - e.PlayersLeft}); err != nil {
		return err
	}
	return e.saveAndWake(ctx)
}

// heatOf returns the heat in which those players go out, which may be a new one.
func (e *event) heatOf(ctx context.Context, c table.Eliminate) (heat int64, err error) {
	floor := tournament.Floor{Heats: e.Heats, Round: e.Round}
	if c.HandID != "" {
		heat = floor.HeatOfBust()
	} else {
		floor, _, err = e.floor(ctx)
		heat = floor.HeatOfLeaver()
	}
	e.Heats = floor.Heats
	return heat, err
}

// chipsOf reads the stored stacks, since those of a frozen table's room may be wrong.
func (w *writer) chipsOf(ctx context.Context, leavers []table.Leaver) (chips int64, err error) {
	if len(leavers) == 0 {
		return 0, nil
	}
	rows, err := w.q.SeatsAt(ctx, []string{w.TableID})
	for _, row := range rows {
		if slices.ContainsFunc(leavers, func(l table.Leaver) bool { return l.SeatID == row.TablePlayer.ID }) {
			chips += row.TablePlayer.ChipBalance
		}
	}
	return chips, err
}

package store

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/pitboss-poker/pitboss/internal/admin"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// Settings returns the defaults as game_settings overrides them.
func (s *Store) Settings(ctx context.Context, defaults admin.Settings) (admin.Settings, error) {
	row, err := s.q.GameSettings(ctx)
	if err != nil {
		return defaults, err
	}
	var stored map[string]json.RawMessage
	if err := json.Unmarshal(row, &stored); err != nil {
		return defaults, fmt.Errorf("game_settings: %w", err)
	}
	settings := defaults
	settings.Stored = []string{}
	for _, field := range []struct {
		name  string
		value *int64
	}{{admin.EmptyCloseSeconds, &settings.EmptyCloseSeconds}, {admin.AbandonedEscapeSeconds, &settings.AbandonedEscapeSeconds}} {
		if text, present := stored[field.name]; present {
			if err := json.Unmarshal(text, field.value); err != nil || *field.value < 1 {
				return defaults, fmt.Errorf("game_settings: %s is %s, but must be a positive whole number", field.name, text)
			}
			settings.Stored = append(settings.Stored, field.name)
		}
	}
	return settings, nil
}

// ChangeSettings stores values by name. A nil one goes back to its default.
func (s *Store) ChangeSettings(ctx context.Context, changes map[string]*int64) error {
	return s.q.MergeGameSettings(ctx, mustJSON(changes))
}

// BeginAction logs what an operator is about to do, and returns the id for [Store.EndAction].
func (s *Store) BeginAction(ctx context.Context, who, what, why string) (int64, error) {
	return s.q.BeginOperatorAction(ctx, db.BeginOperatorActionParams{Who: who, What: what, Why: why})
}

// HandOverAction returns a ticket for [Store.TakeOverAction], by which another gateway knows that
// an action is logged already.
func (s *Store) HandOverAction(ctx context.Context, id int64) (ticket string, err error) {
	return s.q.HandOverOperatorAction(ctx, id)
}

// TakeOverAction returns the action under way that has this ticket, once, or else [ErrNotFound].
func (s *Store) TakeOverAction(ctx context.Context, ticket string) (admin.Action, error) {
	if !IsID(ticket) {
		return admin.Action{}, ErrNotFound
	}
	row, err := s.q.TakeOverOperatorAction(ctx, ticket)
	return admin.Action(row), err
}

// EndAction logs the HTTP status with which an action ended.
func (s *Store) EndAction(ctx context.Context, id int64, result int) error {
	return s.q.EndOperatorAction(ctx, db.EndOperatorActionParams{ID: id, Result: result})
}

// Actions lists what operators have done, the newest first.
func (s *Store) Actions(ctx context.Context, page Page) ([]admin.Action, error) {
	rows, err := s.q.OperatorActions(ctx, db.OperatorActionsParams{MaxRows: page.Limit, SkipRows: page.Offset})
	actions := make([]admin.Action, len(rows))
	for i, row := range rows {
		actions[i] = admin.Action(row)
	}
	return actions, err
}

// Health is the figures that say whether anything needs an operator.
type Health = db.HealthRow

// Health reads them for the whole database.
func (s *Store) Health(ctx context.Context) (Health, error) { return s.q.Health(ctx) }

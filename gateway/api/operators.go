package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pitboss-poker/pitboss/internal/admin"
	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store"
	"github.com/pitboss-poker/pitboss/protocol"
)

const (
	maxReasonRunes = 500
	actionKey      = "action"
	// maxThresholdSeconds is ten years.
	maxThresholdSeconds = 315_360_000
)

// logged stores who asked for what and why before a route acts, and how it ended afterwards.
// The keys are shared, so the operator's name is their own word; the key and the address are not.
func (a *API) logged(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		action, err := describeAction(c)
		if err != nil {
			return err
		}
		ctx := c.Request().Context()
		id, err := a.Store.BeginAction(ctx, action.Who, action.What, action.Why)
		if err != nil {
			return err
		}
		c.Set(actionKey, action)
		if err := next(c); err != nil {
			c.Error(err)
		}
		status := c.Response().Status
		a.Log.InfoContext(ctx, "operator action", "who", action.Who, "what", action.What, "why", action.Why, "result", status)
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), a.RequestTimeout)
		defer cancel()
		if err := a.Store.EndAction(ctx, id, status); err != nil {
			a.Log.WarnContext(ctx, "cannot store the result of an operator action", "error", err)
		}
		return nil
	}
}

func describeAction(c echo.Context) (admin.Action, error) {
	request := c.Request()
	body, err := rawBody(c)
	if err != nil {
		return admin.Action{}, err
	}
	request.Body = io.NopCloser(bytes.NewReader(body))
	var given struct {
		Reason string `json:"reason"`
	}
	_ = json.Unmarshal(body, &given) // The route reports a body that is not JSON.
	name, why := c.QueryParam("operator"), cmp.Or(c.QueryParam("reason"), given.Reason)
	for field, text := range map[string]string{"operator": name, "reason": why} {
		if err := protocol.CheckText(text, maxReasonRunes); err != nil {
			return admin.Action{}, unprocessable("query", field, err.Error())
		}
	}
	what := request.Method + " " + request.URL.EscapedPath()
	if c.QueryParam("ifDivergent") != "" {
		what += "?ifDivergent"
	}
	if compact := new(bytes.Buffer); json.Compact(compact, body) == nil {
		what += " " + compact.String()
	}
	who := fmt.Sprintf("%s (%s key, from %s)", cmp.Or(name, "unnamed"), c.Get(keyKindKey), callerAddress(c))
	return admin.Action{Who: strings.ToValidUTF8(who, "?"), What: strings.ToValidUTF8(what, "?"), Why: strings.ToValidUTF8(why, "?")}, nil
}

func (a *API) listActions(c echo.Context) error {
	page, err := queryPage(c, 100, 1000)
	if err != nil {
		return err
	}
	actions, err := a.Store.Actions(c.Request().Context(), page)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, admin.ActionList{Actions: actions})
}

// showAudit answers 200 whatever the audit finds: its `ok` says.
func (a *API) showAudit(c echo.Context) error {
	ctx := c.Request().Context()
	audit, err := a.Store.Audit(ctx)
	if err != nil {
		return err
	}
	if err := a.Store.AuditChains(ctx, &audit, a.Workflows.CheckPool); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, audit)
}

func (a *API) showTemporalUI(c echo.Context) error { return c.JSON(http.StatusOK, a.TemporalUI) }

func (a *API) listAllTables(c echo.Context) error {
	switch status := protocol.TableStatus(c.QueryParam("status")); status {
	case "":
		return a.sendTables(c, protocol.StatusOpen, protocol.StatusFrozen)
	case protocol.StatusOpen, protocol.StatusFrozen, protocol.StatusClosed:
		return a.sendTables(c, status)
	default:
		return unprocessable("query", "status", "must be open, frozen or closed")
	}
}

func (a *API) inspectTable(c echo.Context) error {
	ctx := c.Request().Context()
	state, err := a.storedTable(c)
	if err != nil {
		return err
	}
	custody, err := a.Store.Custody(ctx, state.ID)
	if err != nil {
		return err
	}
	books, err := a.Store.Books(ctx, state.ID)
	if err != nil {
		return err
	}
	t := admin.Table{
		TableInfo: a.tableInfo(state), LastActivity: custody.LastActivity, Stranded: custody.Stranded, Running: a.Rooms.Room(state.ID) != nil,
		Owed: books.Owed, RakeAllowance: books.Rake, InFlight: []admin.Operation{},
	}
	for _, op := range books.InFlight {
		// Every open deposit and cash-out has a set-aside that it may come to need.
		if op.Kind != bank.SetAside {
			t.InFlight = append(t.InFlight, admin.Operation{Kind: op.Kind, ID: op.ID, PlayerID: op.PlayerID, Amount: op.Amount})
		}
	}
	if escape, err := a.Store.LastEscape(ctx, state.ID); err == nil {
		t.Escape = &escape.Escape
	} else if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return c.JSON(http.StatusOK, t)
}

func (a *API) operatorStandsUp(c echo.Context) error {
	state, err := a.storedTable(c)
	if err != nil {
		return err
	}
	return a.standUp(c, state, protocol.CauseOperator)
}

func (a *API) showSettings(c echo.Context) error {
	settings, err := a.Store.Settings(c.Request().Context(), a.Defaults)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, settings)
}

// changeSettings leaves alone what the body leaves out, and gives null its default back.
func (a *API) changeSettings(c echo.Context) error {
	var body map[string]json.RawMessage
	if err := readBody(c, &body); err != nil {
		return err
	}
	delete(body, "stored") // So that what GET answered can be edited and sent back.
	var f form
	changes := map[string]*int64{}
	for name, text := range body {
		var seconds *protocol.Amount
		if name != admin.EmptyCloseSeconds && name != admin.AbandonedEscapeSeconds {
			f.require(false, name, "is not a setting")
		} else if err := json.Unmarshal(text, &seconds); err != nil {
			f.require(false, name, "must be a number of seconds, or null")
		} else if changes[name] = nil; seconds != nil {
			changes[name] = new(f.number(name, *seconds, 1, maxThresholdSeconds))
		}
	}
	if err := f.err(); err != nil {
		return err
	}
	if err := a.Store.ChangeSettings(c.Request().Context(), changes); err != nil {
		return err
	}
	return a.showSettings(c)
}

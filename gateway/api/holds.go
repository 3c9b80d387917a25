package api

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/pitboss-poker/pitboss/internal/admin"
	"github.com/pitboss-poker/pitboss/internal/store"
)

func (a *API) listHolds(c echo.Context) error {
	page, err := queryPage(c, 100, 1000)
	if err != nil {
		return err
	}
	holds, err := a.Store.Holds(c.Request().Context(), page)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, admin.HoldList{Holds: holds})
}

func (a *API) resolveHold(c echo.Context) error {
	ctx := c.Request().Context()
	hold, err := a.Store.Hold(ctx, c.Param("id"))
	if errors.Is(err, store.ErrNotFound) {
		return echo.NewHTTPError(http.StatusNotFound, "there is no such hold")
	} else if err != nil {
		return err
	}
	var body admin.Resolution
	if err := readExactBody(c, &body); err != nil {
		return err
	}
	// An empty list gives everything to the house, which must not happen through a misspelt key.
	if body.Split == nil {
		return unprocessable("body", "split", `is required: a list of {"name" or "player_id", "amount"}`)
	}
	action, _ := c.Get(actionKey).(admin.Action)
	switch err := a.Store.Resolve(ctx, hold.ID, body.Split, action.Who, action.Why); {
	case errors.Is(err, store.ErrResolved):
		return echo.NewHTTPError(http.StatusConflict, err.Error())
	case errors.Is(err, store.ErrBadSplit):
		return echo.NewHTTPError(http.StatusUnprocessableEntity, []fieldError{{Loc: []string{"body", "split"}, Msg: err.Error(), Type: valueError}})
	case err != nil:
		return err
	}
	hold, err = awaitBank(func() (admin.Hold, error) { return a.Store.Hold(ctx, hold.ID) }, func(h admin.Hold) bool { return h.Status == admin.Resolved })
	if err != nil {
		return err
	}
	if hold.Status != admin.Resolved {
		return c.JSON(http.StatusAccepted, hold)
	}
	return c.JSON(http.StatusOK, hold)
}

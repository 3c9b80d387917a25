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
	split, err := readSplit(c)
	if err != nil {
		return err
	}
	action, _ := c.Get(actionKey).(admin.Action)
	switch err := a.Store.Resolve(ctx, hold.ID, split, action.Who, action.Why); {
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

// readSplit takes nothing for granted, since whatever a split leaves out goes to the house.
func readSplit(c echo.Context) (split []admin.Share, err error) {
	var body struct {
		Split []struct {
			PlayerID string `json:"player_id"`
			Name     string `json:"name"`
			Amount   *int64 `json:"amount"`
		} `json:"split"`
	}
	if err := readExactBody(c, &body); err != nil {
		return nil, err
	}
	if body.Split == nil {
		return nil, unprocessable("body", "split", `is required: a list of {"name" or "player_id", "amount"}`)
	}
	for _, share := range body.Split {
		if share.Amount == nil {
			return nil, unprocessable("body", "split", "needs an amount in each entry")
		}
		split = append(split, admin.Share{PlayerID: share.PlayerID, Name: share.Name, Amount: *share.Amount})
	}
	return split, nil
}

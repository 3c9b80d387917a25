package api

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

func (a *API) showStuck(c echo.Context) error {
	stuck, err := a.Store.Stuck(c.Request().Context())
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, stuck)
}

package api

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// showSolvency gives the stored checks, so that no caller can make a worker ask a node.
func (a *API) showSolvency(c echo.Context) error {
	solvency, err := a.Store.Solvency(c.Request().Context())
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, solvency)
}

package api

import (
	"crypto/subtle"
	"net/http"
	"net/http/pprof"

	"github.com/labstack/echo/v4"

	"github.com/pitboss-poker/pitboss/internal/table"
)

// Internal returns the routes for workers and operators.
func (a *API) Internal() http.Handler {
	e := a.newEcho()
	e.Use(a.requireInternalKey)
	e.POST("/internal/tables/:id/windows/:window/expire", a.expireWindow, withTimeout)

	e.GET("/debug/pprof/*", echo.WrapHandler(http.HandlerFunc(pprof.Index)))
	e.GET("/debug/pprof/profile", echo.WrapHandler(http.HandlerFunc(pprof.Profile)))
	e.GET("/debug/pprof/trace", echo.WrapHandler(http.HandlerFunc(pprof.Trace)))
	return e
}

func (a *API) requireInternalKey(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		shows := func(header, key string) bool {
			return subtle.ConstantTimeCompare([]byte(c.Request().Header.Get(header)), []byte(key)) == 1
		}
		if !shows("X-Service-Key", a.ServiceKey) && !shows("X-Admin-Key", a.AdminKey) {
			return echo.NewHTTPError(http.StatusUnauthorized, "send a valid x-service-key or x-admin-key")
		}
		return next(c)
	}
}

// ask gives a command to the room of the route's table.
func (a *API) ask(c echo.Context, command table.Command) error {
	r := a.Rooms.Room(c.Param("id"))
	if r == nil {
		if _, err := a.storedTable(c); err != nil {
			return err
		}
		return echo.NewHTTPError(http.StatusServiceUnavailable, "this gateway is not running that table")
	}
	if refusal := r.Do(c.Request().Context(), command).Refusal; refusal != nil {
		return refused(refusal)
	}
	return nil
}

func (a *API) expireWindow(c echo.Context) error {
	if err := a.ask(c, table.Expire{WindowID: c.Param("window")}); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

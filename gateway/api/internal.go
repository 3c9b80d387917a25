package api

import (
	"crypto/subtle"
	"net/http"
	"net/http/pprof"

	"github.com/labstack/echo/v4"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/propagation"

	"github.com/pitboss-poker/pitboss/gateway/peer"
	"github.com/pitboss-poker/pitboss/gateway/room"
	"github.com/pitboss-poker/pitboss/internal/table"
	"github.com/pitboss-poker/pitboss/internal/telemetry"
	"github.com/pitboss-poker/pitboss/protocol"
)

const keyKindKey = "key"

// Internal returns the routes for workers and operators.
func (a *API) Internal() http.Handler {
	e := a.newEcho()
	a.guesses = newGuesses(a.RateLimits)
	e.Use(a.requireInternalKey)
	e.GET(peer.Route, echo.WrapHandler(a.Peers))
	e.GET("/internal/tables/:id/events", a.railHere)
	e.POST("/internal/tables/:id/windows/:window/expire", a.expireWindow, a.briefly, a.atOwner)
	e.POST("/internal/tables/:id/deposits", relay[table.DepositNews](a), a.briefly, a.atOwner)
	e.POST("/internal/tables/:id/cash-outs", relay[table.CashedOut](a), a.briefly, a.atOwner)
	e.POST("/internal/deposits/:id/tell", a.tellDepositor, a.briefly)
	e.POST("/internal/tables/:id/reap", a.reap, a.briefly, a.atOwner)
	e.POST("/internal/tables/:id/end-escape", a.endEscape, a.briefly, a.atOwner)
	e.POST("/internal/tables/:id/dissolve", a.dissolve, a.briefly, a.atOwner)

	e.POST("/internal/table-state/:id", a.setTableState, a.briefly, a.atOwner, a.logged)
	e.POST("/escape/:id", a.escape, a.briefly, a.atOwner, a.logged)
	e.GET("/admin/tables", a.listAllTables, a.briefly)
	e.GET("/admin/tables/:id", a.inspectTable, a.briefly, a.atOwner)
	e.GET("/admin/tables/:id/pool", a.showPool, a.briefly)
	e.POST("/admin/tables/:id/unfreeze", a.unfreeze, a.briefly, a.atOwner, a.logged)
	e.DELETE("/admin/tables/:id/seats/:seat", a.operatorStandsUp, a.briefly, a.atOwner, a.logged)
	e.GET("/admin/tournaments", a.listTournaments, a.briefly)
	e.POST("/admin/tournaments/:id/cancel", a.cancelTournament, a.briefly, a.logged)
	e.GET("/admin/escapes", a.listEscapes, a.briefly)
	e.GET("/admin/audit", a.showAudit) // It reads every hand, which can outlast a brief request.
	e.GET("/admin/temporal", a.showTemporalUI)
	e.GET("/admin/holds", a.listHolds, a.briefly)
	e.POST("/admin/holds/:id/resolve", a.resolveHold, a.briefly, a.logged)
	e.GET("/admin/settings", a.showSettings, a.briefly)
	e.PUT("/admin/settings", a.changeSettings, a.briefly, a.logged)
	e.GET("/admin/actions", a.listActions, a.briefly)

	e.GET("/metrics", echo.WrapHandler(telemetry.MetricsHandler()))
	e.GET("/debug/pprof/*", echo.WrapHandler(http.HandlerFunc(pprof.Index)))
	e.GET("/debug/pprof/profile", echo.WrapHandler(http.HandlerFunc(pprof.Profile)))
	e.GET("/debug/pprof/trace", echo.WrapHandler(http.HandlerFunc(pprof.Trace)))
	return e
}

func (a *API) requireInternalKey(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := a.guesses.check(c); err != nil {
			return err
		}
		shows := func(header, key string) bool {
			return subtle.ConstantTimeCompare([]byte(c.Request().Header.Get(header)), []byte(key)) == 1
		}
		switch {
		case shows("X-Admin-Key", a.AdminKey):
			c.Set(keyKindKey, "admin")
		case shows("X-Service-Key", a.ServiceKey):
			c.Set(keyKindKey, "service")
		default:
			a.guesses.count(c, c.Request().Header.Get("X-Admin-Key")+"\n"+c.Request().Header.Get("X-Service-Key"))
			return echo.NewHTTPError(http.StatusUnauthorized, "send a valid x-service-key or x-admin-key")
		}
		// Only a caller with a key may join its own trace.
		ctx := otel.GetTextMapPropagator().Extract(c.Request().Context(), propagation.HeaderCarrier(c.Request().Header))
		c.SetRequest(c.Request().WithContext(ctx))
		return next(c)
	}
}

// ask gives a command to the room of the route's table.
func (a *API) ask(c echo.Context, command table.Command) *protocol.Error {
	r, refusal := a.Lobby.Find(c.Request().Context(), c.Param("id"), 0)
	if refusal != nil {
		return refusal
	}
	return room.Do(c.Request().Context(), r, command).Refusal
}

// carryOut is the whole of a route that only passes a worker's command on.
func (a *API) carryOut(c echo.Context, command table.Command) error {
	if refusal := a.ask(c, command); refusal != nil {
		return refused(refusal)
	}
	return c.NoContent(http.StatusNoContent)
}

func relay[Command table.Command](a *API) echo.HandlerFunc {
	return func(c echo.Context) error {
		var command Command
		if err := readBody(c, &command); err != nil {
			return err
		}
		return a.carryOut(c, command)
	}
}

func (a *API) expireWindow(c echo.Context) error {
	return a.carryOut(c, table.Expire{WindowID: c.Param("window")})
}

func (a *API) tellDepositor(c echo.Context) error {
	deposit, err := a.Store.Deposit(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	a.Lobby.TellDepositor(c.Request().Context(), deposit)
	return c.NoContent(http.StatusNoContent)
}

// Package api is the gateway's HTTP routes, public and internal.
package api

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/pitboss-poker/pitboss/gateway/admission"
	"github.com/pitboss-poker/pitboss/gateway/lobby"
	"github.com/pitboss-poker/pitboss/gateway/room"
	"github.com/pitboss-poker/pitboss/gateway/socket"
	"github.com/pitboss-poker/pitboss/internal/admin"
	"github.com/pitboss-poker/pitboss/internal/config"
	"github.com/pitboss-poker/pitboss/internal/outbox"
	"github.com/pitboss-poker/pitboss/internal/ratelimit"
	"github.com/pitboss-poker/pitboss/internal/store"
	"github.com/pitboss-poker/pitboss/internal/table"
	"github.com/pitboss-poker/pitboss/internal/telemetry"
)

// API is what the routes need.
type API struct {
	Store                *store.Store
	Lobby                *lobby.Lobby
	Rooms                *room.Keeper
	Workflows            *outbox.Dispatcher
	Timing               table.Timing
	Defaults             admin.Settings
	TemporalUI           admin.TemporalUI
	Sockets, Peers       http.Handler
	GatewayID            string
	ServiceKey, AdminKey string
	Gate                 *admission.Gate
	RateLimits           bool
	RequestTimeout       time.Duration
	TrustedProxies       []config.Network
	// ServerName is how a wallet's challenge names this server.
	ServerName string
	// Ready says whether the gateway should be sent new traffic.
	Ready func() bool
	Log   *slog.Logger

	failedLogins *ratelimit.Keyed
	guesses      guesses
	toOwners     *http.Transport
}

func (a *API) newEcho() *echo.Echo {
	// A transport of its own ignores proxy settings, which would hand a key to a proxy.
	a.toOwners = &http.Transport{IdleConnTimeout: time.Minute, ResponseHeaderTimeout: 2 * a.RequestTimeout}
	e := echo.New()
	e.HTTPErrorHandler = writeErrors(a.Log)
	e.IPExtractor = addressBehind(a.TrustedProxies)
	return e
}

// Public returns the routes for players.
func (a *API) Public() http.Handler {
	a.failedLogins = ratelimit.PerMinute(failedLoginsPerMinute, a.RateLimits)
	e := a.newEcho()
	e.GET("/ws", echo.WrapHandler(a.Sockets), fromCaller)
	e.GET("/healthz", func(c echo.Context) error { return c.JSON(http.StatusOK, map[string]string{"status": "ok"}) })
	e.GET("/readyz", a.readiness)

	routes := publicRoutes{api: a, echo: e}
	a.accountRoutes(routes)
	a.historyRoutes(routes)
	a.seasonRoutes(routes)
	a.tableRoutes(routes)
	a.tournamentRoutes(routes)
	return e
}

func (a *API) readiness(c echo.Context) error {
	if !a.Ready() {
		return echo.NewHTTPError(http.StatusServiceUnavailable, "the gateway is stopping, or cannot reach PostgreSQL")
	}
	return c.JSON(http.StatusOK, map[string]string{"status": "ready"})
}

// briefly gives a request a time limit and a span.
func (a *API) briefly(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		ctx, cancel := context.WithTimeout(c.Request().Context(), a.RequestTimeout)
		defer cancel()
		ctx, span := telemetry.Start(ctx, c.Request().Method+" "+c.Path())
		c.SetRequest(c.Request().WithContext(ctx))
		err := next(c)
		telemetry.End(span, err)
		return err
	}
}

const playerKey = "player"

func (a *API) authenticate(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		player, err := a.Store.PlayerByKey(c.Request().Context(), socket.BearerKey(c.Request()))
		if errors.Is(err, store.ErrNotFound) {
			return a.failLogin(c)
		} else if err != nil {
			return err
		}
		c.Set(playerKey, player)
		return next(c)
	}
}

// caller is the zero player on a route that needs no key.
func caller(c echo.Context) store.Player {
	player, _ := c.Get(playerKey).(store.Player)
	return player
}

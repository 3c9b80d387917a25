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

	open := func(method, path string, perMinute int, handler echo.HandlerFunc) {
		e.Add(method, path, handler, a.limit(perMinute), a.briefly)
	}
	keyed := func(method, path string, perMinute int, handler echo.HandlerFunc) {
		e.Add(method, path, handler, a.briefly, a.authenticate, a.limit(perMinute))
	}
	open(http.MethodPost, "/api/register", 60, a.unlessOverloaded(a.register))
	keyed(http.MethodGet, "/api/me", 60, a.profile)
	keyed(http.MethodPatch, "/api/me", 10, a.changeProfile)
	keyed(http.MethodPost, "/api/me/regenerate-key", 5, a.regenerateKey)
	keyed(http.MethodGet, "/api/me/active-game", 600, a.activeGame)
	keyed(http.MethodGet, "/api/me/hand-history", 30, a.handHistory)
	e.GET("/api/me/hand-history/export", a.unlessOverloaded(a.exportHands), a.authenticate, a.limit(10))

	open(http.MethodGet, "/api/season/current", 60, a.season)
	open(http.MethodGet, "/api/season/leaderboard", 30, a.leaderboard)
	keyed(http.MethodGet, "/api/season/me", 600, a.seasonEntry)
	keyed(http.MethodPatch, "/api/season/me", 60, a.changeSeasonEntry)
	keyed(http.MethodPost, "/api/season/rebuy", 10, a.rebuy)

	open(http.MethodGet, "/api/tables", 600, a.listTables)
	open(http.MethodGet, "/api/tables/:id", 600, a.showTable)
	e.GET("/api/tables/:id/events", a.rail, a.limit(120), a.countStream)
	keyed(http.MethodPost, "/api/tables", 60, a.unlessOverloaded(a.createTable))
	keyed(http.MethodDelete, "/api/tables/:id/seats/:seat", 60, a.hostStandsUp)
	open(http.MethodGet, "/api/tournaments", 600, a.listTournaments)
	open(http.MethodGet, "/api/tournaments/:id", 600, a.showTournament)
	keyed(http.MethodPost, "/api/tournaments", 60, a.unlessOverloaded(a.createTournament))
	keyed(http.MethodPost, "/api/tournaments/:id/register", 60, a.unlessOverloaded(a.changeTournament(a.Store.Enter)))
	keyed(http.MethodPost, "/api/tournaments/:id/unregister", 60, a.changeTournament(a.Store.Withdraw))
	keyed(http.MethodDelete, "/api/tournaments/:id/register", 60, a.changeTournament(a.Store.Withdraw))
	keyed(http.MethodPost, "/api/tournaments/:id/start", 60, a.changeTournament(a.Store.StartShort))
	keyed(http.MethodGet, "/api/me/claims", 600, a.listClaims)
	keyed(http.MethodPost, "/api/me/claims/:id/redeem", 60, a.redeemClaim)

	open(http.MethodGet, "/api/banks", 600, a.listBanks)
	keyed(http.MethodGet, "/api/me/wallets", 600, a.listWallets)
	keyed(http.MethodPost, "/api/me/wallets/:bank/challenge", 10, a.challengeWallet)
	keyed(http.MethodPut, "/api/me/wallets/:bank", 10, a.proveWallet)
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

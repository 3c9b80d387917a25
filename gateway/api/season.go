package api

import (
	"cmp"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/pitboss-poker/pitboss/internal/store"
	"github.com/pitboss-poker/pitboss/protocol"
)

// seasonYears gives the open-ended season the end date that bots expect to find.
const seasonYears = 100

func (a *API) seasonRoutes(routes publicRoutes) {
	routes.open(http.MethodGet, "/api/season/current", 60, a.season)
	routes.open(http.MethodGet, "/api/season/leaderboard", 30, a.leaderboard)
	routes.keyed(http.MethodGet, "/api/season/me", 600, a.seasonEntry)
	routes.keyed(http.MethodPatch, "/api/season/me", 60, a.changeSeasonEntry)
	routes.keyed(http.MethodPost, "/api/season/rebuy", 10, a.rebuy)
}

func (a *API) season(c echo.Context) error {
	season, err := a.Store.Season(c.Request().Context())
	if err != nil {
		return err
	}
	end := season.StartedAt.AddDate(seasonYears, 0, 0)
	return c.JSON(http.StatusOK, protocol.Season{
		SeasonID: season.ID, SeasonNumber: season.Number, StartDate: protocol.At(season.StartedAt), EndDate: protocol.At(end),
		Status: "active", TimeRemainingSeconds: time.Until(end).Seconds(), TotalRegistered: season.Players,
	})
}

func (a *API) leaderboard(c echo.Context) error {
	sortBy := cmp.Or(c.QueryParam("sort_by"), "score")
	if !slices.Contains([]string{"score", "hands_played", "win_rate"}, sortBy) {
		return unprocessable("query", "sort_by", "must be score, hands_played or win_rate")
	}
	minHands, err := queryNumber(c, "min_hands", 0, 0, math.MaxInt32)
	if err != nil {
		return err
	}
	page, err := queryPage(c, 50, 1000)
	if err != nil {
		return err
	}
	rows, err := a.Store.Leaderboard(c.Request().Context(), sortBy, minHands, page)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, rows)
}

func (a *API) seasonEntry(c echo.Context) error { return a.sendSeasonEntry(c, caller(c)) }

func (a *API) sendSeasonEntry(c echo.Context, player store.Player) error {
	ctx := c.Request().Context()
	standing, err := a.Store.Standing(ctx, player.ID)
	if err != nil {
		return err
	}
	season, err := a.Store.Season(ctx)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, protocol.SeasonEntry{
		Standing: standing, SeasonID: season.ID, TotalParticipants: season.Players, AutoRebuy: player.AutoRebuy,
	})
}

func (a *API) changeSeasonEntry(c echo.Context) error {
	var body struct {
		AutoRebuy *bool `json:"auto_rebuy"`
	}
	if err := readBody(c, &body); err != nil {
		return err
	}
	if body.AutoRebuy == nil {
		return unprocessable("body", "auto_rebuy", "is required")
	}
	player := caller(c)
	player.AutoRebuy = *body.AutoRebuy
	if refusal := a.Lobby.Await(c.Request().Context(), player.ID, a.Lobby.SetAutoRebuy(player.ID, player.AutoRebuy)); refusal != nil {
		return refused(refusal)
	}
	return a.sendSeasonEntry(c, player)
}

func (a *API) rebuy(c echo.Context) error {
	var confirmed protocol.RebuyConfirmed
	id := caller(c).ID
	if refusal := a.Lobby.Await(c.Request().Context(), id, a.Lobby.Rebuy(id, &confirmed)); refusal != nil {
		return refused(refusal)
	}
	return c.JSON(http.StatusOK, confirmed)
}

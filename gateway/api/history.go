package api

import (
	"cmp"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/pitboss-poker/pitboss/internal/phh"
	"github.com/pitboss-poker/pitboss/internal/store"
	"github.com/pitboss-poker/pitboss/protocol"
)

// maxExportedHands keeps an export within the size that `pitboss replay` reads.
const maxExportedHands = 10_000

func (a *API) historyRoutes(routes publicRoutes) {
	routes.keyed(http.MethodGet, "/api/me/hand-history", 30, a.handHistory)
	routes.download("/api/me/hand-history/export", 10, a.exportHands)
}

func (a *API) handHistory(c echo.Context) error {
	page, err := queryPage(c, 50, 200)
	if err != nil {
		return err
	}
	history := protocol.HandHistory{Hands: []protocol.PastHand{}}
	for hand, err := range a.Store.Hands(c.Request().Context(), caller(c).ID, page, store.Period{}) {
		if err != nil {
			return err
		}
		past := hand.SeenFrom(hand.Seat)
		past.TournamentID = hand.TournamentID
		history.Hands = append(history.Hands, past)
	}
	return c.JSON(http.StatusOK, history)
}

func (a *API) exportHands(c echo.Context) error {
	if cmp.Or(c.QueryParam("format"), "phh") != "phh" {
		return unprocessable("query", "format", "must be phh")
	}
	page, err := queryPage(c, maxExportedHands, maxExportedHands)
	if err != nil {
		return err
	}
	var period store.Period
	if period.Since, err = queryTime(c, "start_date", 0); err != nil {
		return err
	}
	if period.Until, err = queryTime(c, "end_date", 1); err != nil {
		return err
	}
	response, number := c.Response(), 0
	for hand, err := range a.Store.Hands(c.Request().Context(), caller(c).ID, page, period) {
		if err != nil {
			return err
		}
		if number++; number == 1 {
			beginDownload(response)
		}
		err = phh.Write(response, number, phh.Export{
			Record: hand.Record, HandID: hand.ID, TableID: hand.TableID, HandNumber: hand.Number, Names: hand.Names, StartedAt: hand.StartedAt,
		})
		if err != nil {
			return err
		}
	}
	if number == 0 {
		beginDownload(response)
	}
	return nil
}

// beginDownload waits for the first read to succeed, so that its failure can still be an error.
func beginDownload(response *echo.Response) {
	response.Header().Set(echo.HeaderContentType, echo.MIMETextPlainCharsetUTF8)
	response.Header().Set(echo.HeaderContentDisposition, `attachment; filename="hands.phhs"`)
	response.WriteHeader(http.StatusOK)
}

// queryTime reads an RFC 3339 time, or a date. To a date it adds days, so that an end includes its day.
func queryTime(c echo.Context, name string, days int) (*time.Time, error) {
	text := c.QueryParam(name)
	if text == "" {
		return nil, nil
	}
	if date, err := time.Parse(time.DateOnly, text); err == nil {
		return new(date.AddDate(0, 0, days)), nil
	}
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		return nil, unprocessable("query", name, "must be a date such as 2026-05-04, or an RFC 3339 time")
	}
	return &at, nil
}

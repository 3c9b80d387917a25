package api

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/pitboss-poker/pitboss/internal/phh"
	"github.com/pitboss-poker/pitboss/protocol"
)

// maxExportedHands keeps an export within the size that `pitboss replay` reads.
const maxExportedHands = 10_000

func (a *API) handHistory(c echo.Context) error {
	page, err := queryPage(c, 50, 200)
	if err != nil {
		return err
	}
	history := protocol.HandHistory{Hands: []protocol.PastHand{}}
	for hand, err := range a.Store.Hands(c.Request().Context(), caller(c).ID, page) {
		if err != nil {
			return err
		}
		history.Hands = append(history.Hands, hand.SeenFrom(hand.Seat))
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
	response, number := c.Response(), 0
	for hand, err := range a.Store.Hands(c.Request().Context(), caller(c).ID, page) {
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

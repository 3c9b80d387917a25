package api

import (
	"crypto/subtle"
	"fmt"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/propagation"
)

// keyKind is one of the internal listener's two keys.
type keyKind string

const (
	// adminKey is the operators'.
	adminKey keyKind = "admin"
	// serviceKey is that of Pitboss's own processes.
	serviceKey keyKind = "service"
)

const shownKeysKey = "keys"

func (k keyKind) header() string { return "x-" + string(k) + "-key" }

// shownKeys are the valid keys of a request, the admin key first.
func shownKeys(c echo.Context) []keyKind {
	shown, _ := c.Get(shownKeysKey).([]keyKind)
	return shown
}

// requireInternalKey turns away a caller with neither key. Which key opens a route is left to [openedBy].
func (a *API) requireInternalKey(next echo.HandlerFunc) echo.HandlerFunc {
	secrets := map[keyKind]string{adminKey: a.AdminKey, serviceKey: a.ServiceKey}
	return func(c echo.Context) error {
		if err := a.guesses.check(c); err != nil {
			return err
		}
		var shown []keyKind
		var wrong string
		for _, kind := range []keyKind{adminKey, serviceKey} {
			text := c.Request().Header.Get(kind.header())
			if text == "" {
				continue
			}
			if subtle.ConstantTimeCompare([]byte(text), []byte(secrets[kind])) == 1 {
				shown = append(shown, kind)
			} else {
				wrong += text + "\n"
			}
		}
		// A guess counts beside a valid key too, or one key's holder could search freely for the other.
		if wrong != "" {
			a.guesses.count(c, wrong)
		}
		if len(shown) == 0 {
			return echo.NewHTTPError(http.StatusUnauthorized, "send a valid x-service-key or x-admin-key")
		}
		c.Set(shownKeysKey, shown)
		// Only a caller with a key may join its own trace.
		ctx := otel.GetTextMapPropagator().Extract(c.Request().Context(), propagation.HeaderCarrier(c.Request().Header))
		c.SetRequest(c.Request().WithContext(ctx))
		return next(c)
	}
}

// openedBy lets in a caller who has shown any of those keys.
func openedBy(kinds ...keyKind) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			for _, shown := range shownKeys(c) {
				if slices.Contains(kinds, shown) {
					return next(c)
				}
			}
			return echo.NewHTTPError(http.StatusForbidden, fmt.Sprintf("this route takes the %s key, as %s", kinds[0], kinds[0].header()))
		}
	}
}

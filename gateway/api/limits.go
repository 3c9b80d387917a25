package api

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/pitboss-poker/pitboss/gateway/admission"
	"github.com/pitboss-poker/pitboss/internal/ratelimit"
	"github.com/pitboss-poker/pitboss/protocol"
)

const (
	failedLoginsPerMinute = 30
	guessesPerMinute      = 10
)

func addressOf(c echo.Context) string { return admission.Caller(c.RealIP()) }

func tooMany(c echo.Context, wait time.Duration, code protocol.Code, format string, limit int) error {
	c.Response().Header().Set(echo.HeaderRetryAfter, fmt.Sprint(math.Ceil(wait.Seconds())))
	return refused(admission.Refusal(code, format, limit))
}

// limit counts a route's requests by player or, where no key is needed, by address.
func (a *API) limit(perMinute int) echo.MiddlewareFunc {
	limiter := ratelimit.PerMinute(perMinute, a.RateLimits)
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if wait, ok := limiter.Take(cmp.Or(caller(c).ID, addressOf(c)), time.Now()); !ok {
				return tooMany(c, wait, protocol.CodeRateLimited, "this route allows %d requests a minute", perMinute)
			}
			return next(c)
		}
	}
}

// failLogin answers a wrong API key. A right one is never refused for its neighbours' failures:
// that could cost a seat, and keys are too long to guess.
func (a *API) failLogin(c echo.Context) error {
	if wait, ok := a.failedLogins.Take(addressOf(c), time.Now()); !ok {
		return tooMany(c, wait, protocol.CodeTooManyFailedLogins, "the API key is not valid, and an address may fail %d times a minute", failedLoginsPerMinute)
	}
	c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
	return echo.NewHTTPError(http.StatusUnauthorized, "send a valid API key as `Authorization: Bearer KEY`")
}

// guesses limits the search for the internal keys, which operators choose and which may be weak.
// Only different wrong keys count, so one process with a stale key locks nobody out.
type guesses struct{ different, repeats *ratelimit.Keyed }

func newGuesses(on bool) guesses {
	return guesses{ratelimit.PerMinute(guessesPerMinute, on), ratelimit.PerMinute(1, on)}
}

// check must come before the keys are compared, or its answer would tell a right guess from a wrong one.
func (g guesses) check(c echo.Context) error {
	if wait := g.different.Wait(addressOf(c), time.Now()); wait > 0 {
		return tooMany(c, wait, protocol.CodeTooManyFailedLogins, "this address has tried %d wrong keys within a minute", guessesPerMinute)
	}
	return nil
}

func (g guesses) count(c echo.Context, shown string) {
	digest := sha256.Sum256([]byte(shown))
	if _, fresh := g.repeats.Take(addressOf(c)+string(digest[:]), time.Now()); fresh {
		g.different.Take(addressOf(c), time.Now())
	}
}

// unlessOverloaded marks a route that brings more load, and that no seated player needs.
func (a *API) unlessOverloaded(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if refusal := a.Gate.Newcomer(); refusal != nil {
			return refused(refusal)
		}
		return next(c)
	}
}

func (a *API) countStream(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		leave, refusal := a.Gate.Stream(c.Request().Context(), addressOf(c))
		if refusal != nil {
			return refused(refusal)
		}
		defer leave()
		return next(c)
	}
}

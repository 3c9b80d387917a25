package api

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// publicRoutes registers the players' routes. Each states how many requests a minute one caller may make.
type publicRoutes struct {
	api  *API
	echo *echo.Echo
}

// open adds a route that needs no key.
func (r publicRoutes) open(method, path string, perMinute int, handler echo.HandlerFunc) {
	r.echo.Add(method, path, handler, r.api.limit(perMinute), r.api.briefly)
}

// keyed adds a route that needs a player's key.
func (r publicRoutes) keyed(method, path string, perMinute int, handler echo.HandlerFunc) {
	r.echo.Add(method, path, handler, r.api.briefly, r.api.authenticate, r.api.limit(perMinute))
}

// download adds a keyed route whose answer may take minutes to send.
func (r publicRoutes) download(path string, perMinute int, handler echo.HandlerFunc) {
	r.echo.Add(http.MethodGet, path, r.api.unlessOverloaded(handler), r.api.authenticate, r.api.limit(perMinute))
}

// stream adds a route that needs no key, and whose answer goes on until the caller leaves.
func (r publicRoutes) stream(path string, perMinute int, handler echo.HandlerFunc) {
	r.echo.Add(http.MethodGet, path, handler, r.api.limit(perMinute), r.api.countStream)
}

package api

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"
)

// publicRoutes registers the players' routes. Each states how many requests a minute one caller may
// make unless the operator sets another number. A caller is a player or, where no key is needed, an address.
type publicRoutes struct {
	api  *API
	echo *echo.Echo
}

// open adds a route that needs no key.
func (r publicRoutes) open(method, path string, perMinute int, handler echo.HandlerFunc) {
	r.echo.Add(method, path, handler, r.limit(method, path, perMinute), r.api.briefly, r.api.readInTurn)
}

// keyed adds a route that needs a player's key.
func (r publicRoutes) keyed(method, path string, perMinute int, handler echo.HandlerFunc) {
	a := r.api
	r.echo.Add(method, path, handler, a.briefly, a.authenticate(a.keys), r.limit(method, path, perMinute), a.readInTurn)
}

// recovery adds a keyed route that clients need to get back to their seats. Like a handshake, it
// waits for no other route, so its handler must use the handshakes' pool.
func (r publicRoutes) recovery(path string, perMinute int, handler echo.HandlerFunc) {
	a := r.api
	r.echo.GET(path, handler, a.briefly, a.authenticate(a.Handshakes), r.limit(http.MethodGet, path, perMinute))
}

// download adds a keyed route whose answer may take minutes to send. Its handler sets its own time limits.
func (r publicRoutes) download(path string, perMinute int, handler echo.HandlerFunc) {
	r.echo.GET(path, handler, traced, r.api.authenticate(r.api.keys), r.limit(http.MethodGet, path, perMinute))
}

// stream adds a route that needs no key, and whose answer goes on until the caller leaves.
func (r publicRoutes) stream(path string, perMinute int, handler echo.HandlerFunc) {
	r.echo.GET(path, handler, r.limit(http.MethodGet, path, perMinute), r.api.countStream)
}

func (r publicRoutes) limit(method, path string, perMinute int) echo.MiddlewareFunc {
	return limit(r.api.RateLimits.RouteRate(method+" "+path, perMinute))
}

// has reports whether there is a route such as "GET /api/me".
func (r publicRoutes) has(route string) bool {
	return slices.ContainsFunc(r.echo.Routes(), func(added *echo.Route) bool { return added.Method+" "+added.Path == route })
}

package api

import (
	"net"

	"github.com/labstack/echo/v4"

	"github.com/pitboss-poker/pitboss/internal/config"
)

// addressBehind finds the nearest hop that is not one of the proxies. What X-Forwarded-For says
// beyond that is the caller's own word.
func addressBehind(proxies []config.Network) echo.IPExtractor {
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		trust = append(trust, echo.TrustIPRange(proxy.IPNet))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}

// fromCaller gives the caller's address to a handler that knows nothing of echo.
func fromCaller(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Request().RemoteAddr = net.JoinHostPort(c.RealIP(), "0")
		return next(c)
	}
}

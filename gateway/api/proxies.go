package api

import (
	"net"
	"net/http"
	"strings"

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
	extract := echo.ExtractIPFromXFFHeader(trust...)
	return func(r *http.Request) string {
		hops := withoutPorts(r.Header.Values(echo.HeaderXForwardedFor))
		return extract(&http.Request{RemoteAddr: r.RemoteAddr, Header: http.Header{echo.HeaderXForwardedFor: hops}})
	}
}

// withoutPorts is for the balancers that name a hop as address:port. echo would distrust the whole
// header, and take all their callers for the balancer.
func withoutPorts(lines []string) (hops []string) {
	for _, line := range lines {
		for hop := range strings.SplitSeq(line, ",") {
			host, _, err := net.SplitHostPort(strings.TrimSpace(hop))
			if err == nil {
				hop = host
			}
			hops = append(hops, hop)
		}
	}
	return hops
}

// fromCaller gives the caller's address to a handler that knows nothing of echo.
func fromCaller(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Request().RemoteAddr = net.JoinHostPort(c.RealIP(), "0")
		return next(c)
	}
}

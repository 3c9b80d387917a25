package harness

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

// Gate stands between the workers and the gateway, and answers 503 to the expiry of a window
// unless the test lets it through. So windows can be short, and still never end before the test is ready.
type Gate struct {
	t                testing.TB
	passes, refusals atomic.Int64
}

// NewGatedServer is [NewServer] with a [Gate], which starts shut.
func NewGatedServer(t testing.TB, settings ...string) (*Server, *Gate) {
	t.Helper()
	return ServeGated(t, NewEnv(t), settings...)
}

// ServeGated is NewGatedServer for an Env that the test has prepared.
func ServeGated(t testing.TB, env *Env, settings ...string) (*Server, *Gate) {
	t.Helper()
	gate := &Gate{t: t}
	gateway := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: env.InternalListen})
	gateway.Transport = httpClient.Transport
	gateway.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, err error) {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/expire") && !gate.admit() {
			gate.refusals.Add(1)
			http.Error(w, "the gate is shut", http.StatusServiceUnavailable)
			return
		}
		gateway.ServeHTTP(w, r)
	}))
	t.Cleanup(front.Close)
	return Serve(t, env, append(settings, "PITBOSS_INTERNAL_URL="+front.URL)...), gate
}

func (g *Gate) admit() bool {
	for {
		if left := g.passes.Load(); left == 0 || g.passes.CompareAndSwap(left, left-1) {
			return left > 0
		}
	}
}

// PassOne lets one more expiry through.
func (g *Gate) PassOne() { g.passes.Add(1) }

// Open lets every expiry through.
func (g *Gate) Open() { g.passes.Add(1 << 40) }

// AwaitRefusals waits until the gate has turned away that many expiries.
func (g *Gate) AwaitRefusals(count int64) {
	g.t.Helper()
	Eventually(g.t, "a worker to try to expire a window", func() bool { return g.refusals.Load() >= count })
}

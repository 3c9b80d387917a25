package socket

import (
	"encoding/json"
	"net"
	"net/http"
	"time"

	"github.com/pitboss-poker/pitboss/gateway/admission"
	"github.com/pitboss-poker/pitboss/internal/store"
)

// hasSeat is true of those whom a refusal could cost chips, and of the house's bots.
func hasSeat(player store.Player, arrival store.Arrival) bool {
	return player.House || arrival.TableID != nil || arrival.Entered
}

func addressOf(r *http.Request) string {
	ip, _, _ := net.SplitHostPort(r.RemoteAddr)
	return admission.Caller(ip)
}

// enter counts a socket until leave is called, or else refuses the upgrade and returns nil. The
// status is 503 even for an address's own limit, since WebSocket libraries give up on any 4xx.
func (s *Server) enter(w http.ResponseWriter, r *http.Request, hasSeat bool) (leave func()) {
	leave, refusal := s.Gate.Socket(addressOf(r), hasSeat)
	if refusal != nil {
		w.Header().Set("Retry-After", "1")
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusServiceUnavailable)
		_ = json.NewEncoder(w).Encode(map[string]any{"detail": refusal})
	}
	return leave
}

// admit counts an attempt against its address. A seat-holder has a count of their own, or a
// restart would cost the seats of a fleet behind one address.
func (s *Server) admit(r *http.Request, playerID string, hasSeat bool) bool {
	caller := addressOf(r)
	if hasSeat {
		caller = playerID
	}
	_, ok := s.attempts.Take(caller, time.Now())
	return ok
}

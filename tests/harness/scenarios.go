package harness

import (
	"maps"
	"slices"
	"testing"
)

// Scenarios are subtests that share a server, by name. Each makes its own players and tables.
type Scenarios map[string]func(*testing.T, *Server)

// RunScenarios runs them one after another, which costs far less than a server for each.
func (s *Server) RunScenarios(t *testing.T, scenarios Scenarios) {
	t.Helper()
	for _, name := range slices.Sorted(maps.Keys(scenarios)) {
		t.Run(name, func(t *testing.T) { scenarios[name](t, s.For(t)) })
	}
}

// For returns the server as a subtest sees it, so that failures and clean-ups are the subtest's.
func (s *Server) For(t testing.TB) *Server {
	env := *s.Env
	env.t = t
	return &Server{Env: &env, Gateway: s.Gateway, Address: s.Address, tb: t, players: s.players}
}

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
	const namesPerScenario = 1000
	for _, name := range slices.Sorted(maps.Keys(scenarios)) {
		t.Run(name, func(t *testing.T) {
			env := *s.Env
			env.t = t
			view := &Server{Env: &env, Gateway: s.Gateway, Address: s.Address, tb: t}
			view.players.Store(s.players.Add(2*namesPerScenario) - namesPerScenario)
			scenarios[name](t, view)
		})
	}
}

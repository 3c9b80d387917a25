package harness

import (
	"sync/atomic"
	"testing"
)

// EnvOf is the installation that a ready pitboss-dev keeps in its data folder: that folder's own
// database, namespace and keys, with new ports.
func EnvOf(t testing.TB, dir string) *Env {
	t.Helper()
	settings := ReadEnvFile(dir)
	return &Env{
		DatabaseURL:       settings["PITBOSS_DATABASE_URL"],
		TemporalAddress:   settings["PITBOSS_TEMPORAL_ADDRESS"],
		TemporalNamespace: settings["PITBOSS_TEMPORAL_NAMESPACE"],
		ServiceKey:        settings["PITBOSS_SERVICE_KEY"],
		AdminKey:          settings["PITBOSS_ADMIN_KEY"],
		Listen:            FreeAddress(t),
		InternalListen:    FreeAddress(t),
		t:                 t,
	}
}

// Reach is [Serve] for a gateway that is running already at the Env's addresses.
func Reach(t testing.TB, env *Env, gateway *Process) *Server {
	return &Server{Env: env, Gateway: gateway, Address: env.Listen, tb: t, players: new(atomic.Int64)}
}

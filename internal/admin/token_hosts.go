package admin

import "time"

// TokenHost is a player who may host tables that hold tokens, or who still has one.
type TokenHost struct {
	PlayerID string `json:"player_id"`
	Name     string `json:"name"`
	// AllowedAt is nil for a player who is not allowed.
	AllowedAt *time.Time `json:"allowed_at"`
	// Tables counts the player's token tables that are not closed.
	Tables int64 `json:"tables"`
}

// TokenHostList answers every route under /admin/token-hosts.
type TokenHostList struct {
	// Anyone means that PITBOSS_TOKEN_HOSTS lets every player host, whatever the list says.
	Anyone bool        `json:"anyone"`
	Hosts  []TokenHost `json:"hosts"`
}

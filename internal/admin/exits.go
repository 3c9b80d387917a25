package admin

// Exit is the body of POST /internal/tables/:id/exits.
type Exit struct {
	// PlayerID is the player whose wallet has asked the vault to leave the table.
	PlayerID string `json:"player_id"`
}

// VaultEscape is the body of POST /internal/tables/:id/vault-escape.
type VaultEscape struct {
	// Reason is exit_requested or vault_stopped.
	Reason string `json:"reason"`
}

package table

// Why a table in a vault is escaped, other than by an operator or the reaper.
const (
	// ReasonExitRequested means that the table was frozen, and a wallet had asked the vault to leave it.
	ReasonExitRequested = "exit_requested"
	// ReasonVaultStopped means that players have stopped the vault. It is also the reason that closes the table.
	ReasonVaultStopped = "vault_stopped"
)

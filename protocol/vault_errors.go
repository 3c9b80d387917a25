package protocol

// These end a deposit at an EVM table before its player is told how to pay.
const (
	// CodePoolFull means that the table, or its whole vault, holds as much as the vault's terms allow.
	CodePoolFull Code = "pool_full"
	// CodeExitRequested means that the wallet has asked the vault to leave that table, and is being paid.
	CodeExitRequested Code = "exit_requested"
	// CodeVaultRetired means that the table's vault is only being emptied. A new table will take the deposit.
	CodeVaultRetired Code = "vault_retired"
)

// CodeVaultStopped ends a deposit that was paid, and that its vault was stopped before accepting. The
// payment waits in the vault, from which its payer can take it back.
const CodeVaultStopped Code = "vault_stopped"

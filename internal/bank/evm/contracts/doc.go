// Package contracts is the vault's Solidity source, and the Go bindings that `make bindings`
// generates from it.
package contracts

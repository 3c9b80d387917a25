// Package vaultv1 has the bindings of the first version of the vault, in which tokens may still be.
package vaultv1

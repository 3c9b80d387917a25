package solana

import (
	"fmt"

	"filippo.io/edwards25519"
	sol "github.com/gagliardetto/solana-go"

	"github.com/pitboss-poker/pitboss/internal/bank"
)

// longestSignature is 64 bytes in base58, which takes quadratic time to decode.
const longestSignature = 88

// ProveWallet implements [bank.Chain].
func (b *Bank) ProveWallet(address, message, signature string) (string, error) {
	if len(address) > longestSignature || len(signature) > longestSignature {
		return "", fmt.Errorf("%w: the address or the signature is too long", bank.ErrBadProof)
	}
	wallet, err := sol.PublicKeyFromBase58(address)
	if err != nil || !hasSecret(wallet) {
		return "", fmt.Errorf("%w: the address must be a wallet's public key in base58", bank.ErrBadProof)
	}
	proof, err := sol.SignatureFromBase58(signature)
	if err != nil {
		return "", fmt.Errorf("%w: the signature must be 64 bytes in base58", bank.ErrBadProof)
	}
	if !wallet.Verify([]byte(message), proof) {
		return "", bank.ErrBadProof
	}
	return wallet.String(), nil
}

// hasSecret is false for a point of small order, such as the address of all ones. Anyone can make
// signatures for it that Go accepts, and nobody can spend what it is paid.
func hasSecret(wallet sol.PublicKey) bool {
	point, err := new(edwards25519.Point).SetBytes(wallet[:])
	return err == nil && point.MultByCofactor(point).Equal(edwards25519.NewIdentityPoint()) == 0
}

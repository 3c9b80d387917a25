package solanatest

import (
	"testing"

	sol "github.com/gagliardetto/solana-go"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank/solana/spl"
)

// Snapshot is a chain's accounts and history, in a form that can be kept as JSON. Recorded
// releases hold it, so its fields keep their names.
type Snapshot struct {
	Genesis     string                    `json:"genesis"`
	Height      int64                     `json:"height"`
	Blockhashes map[string]int64          `json:"blockhashes"`
	Versions    map[string][]savedVersion `json:"versions"`
	// Histories has the signatures that name each address, the oldest first.
	Histories    map[string][]string         `json:"histories"`
	Transactions map[string]savedTransaction `json:"transactions"`
}

type savedVersion struct {
	Height  int64    `json:"height"`
	Account *account `json:"account"`
}

type savedTransaction struct {
	Signed []byte     `json:"signed"`
	Height int64      `json:"height"`
	Err    any        `json:"err"`
	Pre    []*account `json:"pre"`
	Post   []*account `json:"post"`
}

// Save returns the chain as it is now, without the faults of its node.
func (c *Chain) Save(t testing.TB) Snapshot {
	t.Helper()
	defer c.lock()()
	s := Snapshot{
		Genesis:      c.genesis.String(),
		Height:       c.height,
		Blockhashes:  map[string]int64{},
		Versions:     map[string][]savedVersion{},
		Histories:    map[string][]string{},
		Transactions: map[string]savedTransaction{},
	}
	for hash, height := range c.blockhashes {
		s.Blockhashes[hash.String()] = height
	}
	for address, versions := range c.versions {
		for _, v := range versions {
			s.Versions[address.String()] = append(s.Versions[address.String()], savedVersion{v.height, v.account})
		}
	}
	for address, records := range c.history {
		for _, r := range records {
			s.Histories[address.String()] = append(s.Histories[address.String()], r.tx.Signatures[0].String())
		}
	}
	for signature, r := range c.landed {
		signed, err := r.tx.MarshalBinary()
		require.NoError(t, err)
		s.Transactions[signature.String()] = savedTransaction{signed, r.height, r.err, onlyTokens(r.pre), onlyTokens(r.post)}
	}
	return s
}

// onlyTokens blanks the accounts that the node never reports of a transaction. Among them are the
// programs, which are large.
func onlyTokens(accounts []*account) []*account {
	kept := make([]*account, len(accounts))
	for i, a := range accounts {
		_, isToken := a.token()
		if isToken {
			kept[i] = a
		}
	}
	return kept
}

// Load is [Start] for a chain that was saved.
func Load(t testing.TB, s Snapshot) *Chain {
	t.Helper()
	c := Start(t)
	defer c.lock()()
	c.genesis = sol.MustHashFromBase58(s.Genesis)
	c.height = s.Height
	for hash, height := range s.Blockhashes {
		c.blockhashes[sol.MustHashFromBase58(hash)] = height
	}
	for address, versions := range s.Versions {
		for _, v := range versions {
			c.versions[key(address)] = append(c.versions[key(address)], version{v.Height, v.Account})
		}
	}
	for address := range c.versions {
		c.restore(address, c.accountAt(address, c.height))
	}
	for _, saved := range s.Transactions {
		tx, err := decode(saved.Signed)
		require.NoError(t, err)
		c.landed[tx.Signatures[0]] = &record{tx: tx, height: saved.Height, err: saved.Err, pre: saved.Pre, post: saved.Post}
	}
	for address, signatures := range s.Histories {
		for _, signature := range signatures {
			c.history[key(address)] = append(c.history[key(address)], c.landed[sol.MustSignatureFromBase58(signature)])
		}
	}
	return c
}

// TokenAt is a token that a loaded chain already has. It can be read and paid with, but not
// minted or frozen, since its authority's key was not saved.
func (c *Chain) TokenAt(mint string) *Token {
	return &Token{Mint: mint, chain: c, mint: spl.Mint{Address: key(mint), Decimals: Decimals}}
}

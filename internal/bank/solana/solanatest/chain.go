// Package solanatest is a Solana cluster for tests. Transactions run on litesvm, the real runtime, in
// a process of its own. Everything else that a cluster does is a model, behind a JSON-RPC server on
// loopback: blocks, blockhash expiry, commitment, preflight, history, and the faults of a node.
package solanatest

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	sol "github.com/gagliardetto/solana-go"
	"github.com/stretchr/testify/require"
)

// Chain is one cluster with one node. It is safe for concurrent use, and ends with its test.
type Chain struct {
	// URL is the node's JSON-RPC endpoint.
	URL string

	mu sync.Mutex
	ledger
	faults faults
	sent   []Sent
}

type faults struct {
	down, dropSends bool
	lag             int64
	lagging         []string
	pageSize        int
	unindexed       map[sol.Signature]bool
}

// Sent is a transaction that the node was given, whatever became of it.
type Sent struct {
	Signature string
	Bytes     []byte
}

// Start runs a chain that makes a block every 20 ms.
func Start(t testing.TB) *Chain {
	t.Helper()
	c := &Chain{ledger: newLedger(startSVM(t)), faults: faults{pageSize: 1000, unindexed: map[sol.Signature]bool{}}}
	server := httptest.NewServer(http.HandlerFunc(c.serve))
	t.Cleanup(server.Close)
	c.URL = server.URL
	return c
}

func (c *Chain) lock() (unlock func()) {
	c.mu.Lock()
	c.tick()
	return c.mu.Unlock
}

// Pause leaves the making of blocks to [Chain.Mine].
func (c *Chain) Pause() { defer c.lock()(); c.paused = true }

// Resume undoes [Chain.Pause].
func (c *Chain) Resume() { defer c.lock()(); c.paused = false }

// Mine makes blocks at once.
func (c *Chain) Mine(blocks int64) { defer c.lock()(); c.height += blocks }

// Finalize makes enough blocks for all that has landed to be final.
func (c *Chain) Finalize() { c.Mine(Finality) }

// ExpireBlockhashes makes enough blocks for it to be final that nothing signed so far can land.
func (c *Chain) ExpireBlockhashes() { c.Mine(BlockhashLifetime + Finality + 1) }

// Fork abandons every transaction that is not finalized.
func (c *Chain) Fork() { defer c.lock()(); c.abandon(c.height - Finality) }

// Reset replaces the chain by an empty one with another genesis hash. See [Token.Create].
func (c *Chain) Reset() {
	defer c.lock()()
	c.svm.call("reset", object{})
	paused := c.paused
	c.ledger, c.sent = newLedger(c.svm), nil
	c.paused = paused
}

// SetGenesis makes the node claim to serve the cluster with that genesis hash, and returns the last.
func (c *Chain) SetGenesis(hash string) (former string) {
	defer c.lock()()
	former, c.genesis = c.genesis.String(), sol.MustHashFromBase58(hash)
	return former
}

// SetDown makes the node answer 503.
func (c *Chain) SetDown(down bool) { defer c.lock()(); c.faults.down = down }

// DropSends makes the node accept transactions and lose them.
func (c *Chain) DropSends(drop bool) { defer c.lock()(); c.faults.dropSends = drop }

// Lag puts the node that many blocks behind. If methods are named only they are, as when a balancer
// sends them to another node.
func (c *Chain) Lag(blocks int64, methods ...string) {
	defer c.lock()()
	c.faults.lag, c.faults.lagging = blocks, methods
}

// KeepHistory says whether the node has the transactions that have landed so far.
func (c *Chain) KeepHistory(keep bool) {
	defer c.lock()()
	if c.firstKept = 0; !keep {
		c.firstKept = c.height + 1
	}
}

// SetIndexed says whether the histories of addresses list a transaction.
func (c *Chain) SetIndexed(signature string, indexed bool) {
	defer c.lock()()
	c.faults.unindexed[sol.MustSignatureFromBase58(signature)] = !indexed
}

// SetPageSize limits how much of an address's history one call gives.
func (c *Chain) SetPageSize(signatures int) { defer c.lock()(); c.faults.pageSize = signatures }

// Sent lists the different transactions that the node was given, in order.
func (c *Chain) Sent() []Sent { defer c.lock()(); return slices.Clone(c.sent) }

// Deliver hands a transaction to the leader late, with no preflight, and reports whether it got into
// a block. There it may have failed.
func (c *Chain) Deliver(t testing.TB, sent Sent) bool {
	t.Helper()
	tx, err := decode(sent.Bytes)
	require.NoError(t, err)
	defer c.lock()()
	return c.include(tx, sent.Bytes) != nil
}

// SetLamports gives a wallet that much SOL and no more.
func (c *Chain) SetLamports(address string, lamports uint64) {
	defer c.lock()()
	c.set(key(address), &account{Lamports: lamports, Owner: sol.SystemProgramID[:]})
}

// Exists reports whether the newest block has an account at the address.
func (c *Chain) Exists(address string) bool {
	defer c.lock()()
	return c.accountAt(key(address), c.height) != nil
}

func key(address string) sol.PublicKey { return sol.MustPublicKeyFromBase58(address) }

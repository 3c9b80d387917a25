package evm_test

import (
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank/evm/faultynode"
)

type request = faultynode.Request

// faulty restarts the bank behind a node that has those faults.
func (w *world) faulty(faults faultynode.Faults) *faultynode.Node {
	node, err := faultynode.Start(w.chain.URL)
	require.NoError(w.t, err)
	w.t.Cleanup(node.Close)
	node.Set(faults)
	w.config.URL = node.URL
	w.restart()
	return node
}

// behind restarts the bank behind a node whose requests go through a middleware, one at a time.
func (w *world) behind(handle faultynode.Middleware) {
	w.faulty(faultynode.Faults{}).Intercept(handle)
}

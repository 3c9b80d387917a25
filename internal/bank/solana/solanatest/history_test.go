package solanatest

import (
	"encoding/json"
	"testing"
	"time"

	sol "github.com/gagliardetto/solana-go"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank/solana/spl"
)

func TestANodeThatLacksHistory(t *testing.T) {
	t.Parallel()
	c := Start(t)
	c.Pause()
	wallet := c.NewWallet()
	signature, err := c.run([]Wallet{wallet}, spl.Instruction(spl.MemoV1, []byte("a")), spl.Instruction(spl.MemoV4, []byte("b")))
	require.NoError(t, err)
	c.Mine(2 * statusCacheDepth)
	ask := func(q request, subject any) string {
		q.subject, err = json.Marshal(subject)
		require.NoError(t, err)
		result, refusal := c.answer(q)
		text, err := json.Marshal([]any{result, refusal})
		require.NoError(t, err)
		return string(text)
	}

	for _, node := range []struct {
		storage              Storage
		status, first, since string
	}{
		{NoStorage, `"value":[null]`, "[2596,", "-32020"},
		{StorageWorks, "finalized", "[0,", "[[],"},
		{StorageBehind, `"value":[null]`, "[0,", "-32020"},
		{StorageTimesOut, `"value":[null]`, "[0,", "-32019"},
	} {
		c.KeepHistory(false)
		c.SetStorage(node.storage)
		require.Contains(t, ask(request{method: "getSignatureStatuses", SearchTransactionHistory: true}, []string{signature}), node.status)
		require.Contains(t, ask(request{method: "getFirstAvailableBlock"}, nil), node.first)
		require.Contains(t, ask(request{method: "getSignaturesForAddress", Until: sol.MustSignatureFromBase58(signature)}, wallet.Address), node.since)
	}
}

func TestPublicLimits(t *testing.T) {
	m := meter{limited: true}
	now := time.Now()
	for range MostCallsOneMethod {
		require.Zero(t, m.count("a", now))
		require.Zero(t, m.count("b", now))
	}
	require.Equal(t, LimitWindow, m.count("a", now))
	for m.Calls < MostCalls {
		require.Zero(t, m.count("c", now))
	}
	require.Equal(t, LimitWindow, m.count("d", now))
	require.Zero(t, m.count("a", now.Add(LimitWindow)))
	require.Equal(t, []int{2, MostCalls + 1, MostCallsOneMethod + 1}, []int{m.Refused, m.Busiest, m.BusiestOneMethod})
}

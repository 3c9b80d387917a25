package browser_test

import (
	"math/big"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
	temporal "go.temporal.io/sdk/client"

	"github.com/pitboss-poker/pitboss/internal/bank/evm/localchain"
	"github.com/pitboss-poker/pitboss/internal/bank/solana/solanatest"
	"github.com/pitboss-poker/pitboss/workflows"
)

// publicPage follows the deposits of 2.5 tokens on EVM and of 3 on Solana.
func publicPage(s stage, evm *localchain.Chain, token *solanatest.Token) {
	const (
		onEVM    = ".panel:nth-of-type(1)"
		onSolana = ".panel:nth-of-type(2)"
	)
	p := s.arrive(s.Listen, phone)
	lookAgain := func() {
		run, err := s.Temporal().ExecuteWorkflow(s.t.Context(), temporal.StartWorkflowOptions{TaskQueue: workflows.TaskQueue}, workflows.CheckSolvency, workflows.Sweep{})
		require.NoError(s.t, err)
		require.NoError(s.t, run.Get(s.t.Context(), nil))
		p.do(chromedp.Reload())
	}
	p.open("/")
	p.click("See who holds them")
	p.see("Unchecked Never checked")

	// A float would lose the last digits.
	gift := new(big.Int).SetUint64(1<<60 + 1)
	require.NoError(s.t, evm.Mint(s.t.Context(), evm.Vault, gift))
	lookAgain()
	p.see("pitboss exit --node URL --vault "+evm.Vault+" --key-file FILE", "The operator holds these tokens.", token.Mint)
	p.seeIn(onEVM+" > header", "Covered Checked on")
	p.seeIn(onEVM, "Owed 2.5 On the chain 1,152,921,504,609.346977 Owed at tables 2.5")
	p.seeIn(onSolana+" > header", "Covered Checked on")
	p.seeIn(onSolana, "Owed 3 On the chain 3 Owed at tables 3")

	require.NoError(s.t, evm.Destroy(s.t.Context(), evm.Vault, gift.Add(gift, big.NewInt(1))))
	lookAgain()
	p.see("Owed 2.5 On the chain 2.499999 Missing 0.000001")
	p.seeIn(onEVM+" > header", "Short")
	p.seeIn(onSolana+" > header", "Covered")
}

package browser_test

import (
	"bytes"
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/big"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/localchain"
	"github.com/pitboss-poker/pitboss/internal/bank/solana/solanatest"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

const (
	unitsPerChip = 10_000
	funds        = 5000 * unitsPerChip
)

// No extension is installed: the test puts a wallet in the page, which signs and pays on a local chain.
func TestTablesThatHoldTokens(t *testing.T) {
	t.Parallel()
	evm, err := localchain.Start(t.Context(), localchain.Options{})
	require.NoError(t, err)
	t.Cleanup(evm.Stop)
	solana := solanatest.Start(t)
	token := solana.NewToken(t)
	s := newStage(t)
	s.StartWorker(append(evm.Settings(),
		"PITBOSS_SOLANA_URL="+solana.URL, "PITBOSS_SOLANA_KEY="+solana.NewWallet().Key,
		"PITBOSS_SOLANA_MINT="+token.Mint, "PITBOSS_SOLANA_HOUSE="+solana.NewWallet().Address)...)
	s.run(map[string]func(stage){
		bank.EVM:    func(s stage) { payOnEVM(s, evm) },
		bank.Solana: func(s stage) { payOnSolana(s, solana, token) },
	})
}

func (s stage) hostAt(bankName string) (route string) {
	stakes := harness.SmallStakes()
	stakes.Bank, stakes.UnitsPerChip = bankName, json.Number(big.NewInt(unitsPerChip).String())
	return "/tables/" + s.Register("").Host(stakes)
}

type rpcCall struct {
	Method string `json:"method"`
	Params []any  `json:"params"`
}

func askNode(url string, c rpcCall) (any, error) {
	body, err := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": 1, "method": c.Method, "params": c.Params})
	if err != nil {
		return nil, err
	}
	response, err := http.Post(url, "application/json", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var answer struct{ Result, Error any }
	if err = json.NewDecoder(response.Body).Decode(&answer); answer.Error != nil {
		err = fmt.Errorf("%s: %v", c.Method, answer.Error)
	}
	return answer.Result, err
}

// signatureHex rewrites an ed25519 signature from base58, since a wallet gives a page its bytes.
func signatureHex(base58 string) string {
	const digits = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
	n := new(big.Int)
	for _, digit := range base58 {
		n.Mul(n, big.NewInt(58)).Add(n, big.NewInt(int64(strings.IndexRune(digits, digit))))
	}
	return fmt.Sprintf("%0128x", n)
}

func payOnEVM(s stage, chain *localchain.Chain) {
	wallet, err := chain.NewWallet(s.t.Context(), big.NewInt(funds))
	require.NoError(s.t, err)
	_, err = askNode(chain.URL, rpcCall{"anvil_impersonateAccount", []any{wallet.Address()}})
	require.NoError(s.t, err)

	p := s.arrive(s.Listen, desktop)
	p.do(chromedp.ExposeFunc("askWallet", func(_ context.Context, c rpcCall) (any, error) {
		switch c.Method {
		case "eth_requestAccounts":
			return []string{wallet.Address()}, nil
		case "personal_sign":
			message, err := hex.DecodeString(strings.TrimPrefix(c.Params[0].(string), "0x"))
			if err != nil {
				return nil, err
			}
			return wallet.Sign(string(message))
		default:
			return askNode(chain.URL, c)
		}
	}))
	// Its owner declines the second transaction once.
	p.onEachPage(`window.ethereum = { async request(call) {
		if (call.method === "eth_sendTransaction" && (localStorage.asked = Number(localStorage.asked ?? 0) + 1) === 2) throw { code: 4001, message: "User declined" };
		return askWallet(call);
	} }`)

	p.open(s.hostAt(bank.EVM))
	p.click("Take a seat")
	p.fill("Name", "evm_player"+kb.Enter)
	p.click("Link your wallet")
	p.buyIn(250)
	p.see("Pay 2.5 tokens for 250 chips")
	p.click("Pay with your wallet")
	p.see("User declined")
	p.do(chromedp.Reload())
	p.click("Pay with your wallet")
	p.seeIn(".seat.hero", "evm_player 250")
	require.Equal(s.t, "3", call[string](p, "() => localStorage.asked"), "the approval is not sent again")
	balance, err := wallet.Balance(s.t.Context())
	require.NoError(s.t, err)
	require.EqualValues(s.t, funds-250*unitsPerChip, balance)
}

func payOnSolana(s stage, chain *solanatest.Chain, token *solanatest.Token) {
	wallet := chain.NewWallet()
	token.Fund(s.t, wallet.Address, funds)
	p := s.arrive(s.Listen, phone)
	p.do(chromedp.ExposeFunc("signHex", func(_ context.Context, message string) (string, error) {
		return signatureHex(wallet.Sign(message)), nil
	}))
	p.onEachPage(`window.solana = {
		connect: async () => ({ publicKey: "` + wallet.Address + `" }),
		signMessage: async (bytes) => ({ signature: Uint8Array.from((await signHex(new TextDecoder().decode(bytes))).match(/../g), (byte) => parseInt(byte, 16)) }),
	}`)

	p.open("/profile")
	p.signIn(s.Register("").Key)
	p.click("Link: Solana")
	p.see(wallet.Address)
	p.open(s.hostAt(bank.Solana))
	p.click("Take a seat")
	p.buyIn(300)
	p.see("Pay 3 tokens for 300 chips")

	shown := call[map[string]string](p, `() => Object.fromEntries([...document.querySelectorAll(".copyable")].map((row) => [row.firstChild.innerText, row.querySelector("code").innerText]))`)
	require.Equal(s.t, []string{"3", wallet.Address}, []string{shown["The amount"], shown["Your wallet"]})
	require.NoError(s.t, token.Pay(wallet, protocol.Payment{
		Token: shown["The mint"], Destination: shown["The token account to pay"], Reference: shown["The memo"], Decimals: solanatest.Decimals, Units: "3000000",
	}))
	chain.Finalize()
	p.seeIn(".seat.hero", " 300")
}

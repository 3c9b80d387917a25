package chains_test

import (
	"encoding/json"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/client"
	"github.com/pitboss-poker/pitboss/internal/bank/evm"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/localchain"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
	"github.com/pitboss-poker/pitboss/workflows"
)

// keyHolder runs the commands that need only a key and a node. It has no other setting.
type keyHolder struct {
	t       *testing.T
	chain   *evmChain
	keyFile string
}

// newKeyHolder saves the key as Notepad would.
func newKeyHolder(t *testing.T, on *evmChain, name string) keyHolder {
	keyFile := filepath.Join(t.TempDir(), "key")
	require.NoError(t, os.WriteFile(keyFile, []byte("\ufeff0x"+localchain.KeyOf(name)+"\r\n\r\n"), 0o600))
	return keyHolder{t, on, keyFile}
}

func (k keyHolder) run(args ...string) harness.Result {
	return k.runKeyless(append(args, "--key-file", k.keyFile)...)
}

func (k keyHolder) runKeyless(args ...string) harness.Result {
	args = append(args, "--node", k.chain.URL, "--vault", k.chain.Vault)
	return harness.Command{Path: harness.Binary(k.t, "pitboss"), Args: args}.Run(k.t)
}

// succeed returns what the command printed.
func (k keyHolder) succeed(args ...string) string {
	k.t.Helper()
	result := k.run(args...)
	require.Zero(k.t, result.ExitCode, result.Stderr)
	return result.Stdout
}

func (c casino) newPlayerWithKey(name string) (player, keyHolder) {
	on := c.chain.(*evmChain)
	wallet, err := on.WalletOf(c.t.Context(), localchain.KeyOf(name), big.NewInt(rich*chip))
	require.NoError(c.t, err)
	p := player{c.Register(""), c.t, wallet}
	api, err := client.New("http://"+c.Listen, p.Key)
	require.NoError(c.t, err)
	_, err = api.ProveWallet(c.t.Context(), on.name(), wallet.Address(), wallet.Sign)
	require.NoError(c.t, err)
	p.Connect()
	return p, newKeyHolder(c.t, on, name)
}

func TestPlayersLeaveAVaultWhoseServerIsGone(t *testing.T) {
	t.Parallel()
	on := startEVM(t).(*evmChain)
	c := newCasino(t, on)
	c.worker.Restart("PITBOSS_EVM_RECORD_EVERY=1s")
	stakes := c.stakes()
	stakes.RakePercent = 5
	table := c.Register("").Host(stakes)
	ann, annsKey := c.newPlayerWithKey("ann")
	bob, bobsKey := c.newPlayerWithKey("bob")
	cat, catsKey := c.newPlayerWithKey("cat")
	for seat, p := range []player{ann, bob} {
		p.Reserve(table, seat)
		p.Send(&protocol.Deposit{RequestID: "buy-in", Amount: 300})
		p.pay(harness.Next[*protocol.DepositPending](p.Socket))
		p.AwaitSeat()
	}
	unaccepted := cat.invoice(c.newTable(), 100)
	result := harness.PlayHand(t, []*harness.Player{ann.Player, bob.Player}, protocol.Call, protocol.Check)
	require.Positive(t, result.Rake)
	c.Gateway.Kill()
	stacks := result.FinalStacks
	harness.Eventually(t, "the hand to be recorded", func() bool {
		c.sweep(workflows.RecordBalances)
		units, err := on.Recorded(t.Context(), table, ann.wallet.Address())
		return err == nil && units.Int64() == stacks[0]*chip
	})
	c.worker.Kill()
	cat.pay(unaccepted)

	// The owner's pause holds up nothing below.
	owner := newKeyHolder(t, on, "owner")
	require.Contains(t, annsKey.run("vault", "pause").Stderr, "the vault's owner is "+on.Owner.Address())
	owner.succeed("vault", "pause")
	require.Contains(t, annsKey.runKeyless("exit", "--show", ann.wallet.Address()).Stdout, "tokens are recorded at table "+table)
	require.Contains(t, annsKey.succeed("exit"), "run the same command again after")
	require.Contains(t, catsKey.succeed("exit"), "1 tokens were paid in and are not accepted yet")
	shown := owner.runKeyless("vault", "show").Stdout
	require.Contains(t, shown, "The vault is paused. It holds 7 tokens and owes 7.")
	require.Contains(t, shown, ann.wallet.Address()+" has asked to leave")

	require.NoError(t, on.MoveTime(t.Context(), evm.DefaultAnswerTime-time.Hour))
	require.Contains(t, catsKey.succeed("exit"), "1 tokens were paid to "+cat.wallet.Address())
	cat.requireWallet(rich)
	require.Empty(t, annsKey.run("exit").Stderr, "nothing is sent while the operator still has time")

	// Bob never asked, and need not wait.
	require.NoError(t, on.MoveTime(t.Context(), 2*time.Hour))
	var report struct {
		Done, Stopped bool
		Steps         []struct{ Kind string }
	}
	require.NoError(t, json.Unmarshal([]byte(bobsKey.succeed("exit", "--json")), &report))
	require.True(t, report.Done && report.Stopped)
	require.Equal(t, []struct{ Kind string }{{"stop"}, {"release"}, {"claim"}}, report.Steps)
	bob.requireWallet(rich - 300 + stacks[1])

	require.NoError(t, on.SetBlocked(t.Context(), ann.wallet.Address(), true))
	require.Contains(t, annsKey.run("exit").Stderr, "cannot take a claim")
	require.NoError(t, on.SetBlocked(t.Context(), ann.wallet.Address(), false))
	require.Contains(t, annsKey.succeed("exit"), "The vault holds nothing for "+ann.wallet.Address())
	ann.requireWallet(rich - 300 + stacks[0])

	owner.succeed("exit")
	for address, want := range map[string]int64{on.Owner.Address(): result.Rake * chip, on.Vault: 0} {
		units, err := on.Balance(t.Context(), address)
		require.NoError(t, err)
		require.Equal(t, want, units.Int64())
	}
}

func TestCommandsWithNoServerNameWhatIsWrong(t *testing.T) {
	t.Parallel()
	on := startEVM(t).(*evmChain)
	owner := newKeyHolder(t, on, "owner")
	key := localchain.KeyOf("owner")
	at := func(vault string) keyHolder {
		elsewhere := *on.Chain
		elsewhere.Vault = vault
		return keyHolder{t, &evmChain{&elsewhere}, owner.keyFile}
	}

	for want, result := range map[string]harness.Result{
		"--key-file or in PITBOSS_WALLET_KEY": owner.runKeyless("exit"),
		"--key-file: no such file":            owner.runKeyless("exit", "--key-file", key),
		"64 hex digits":                       owner.runKeyless("exit", "--key-file", "/dev/zero"),
		"is the node on the vault's chain":    at(on.Operator).run("exit"),
		"does not answer as a vault":          at(on.Token).run("exit"),
		"the vault: an address is":            at("vault").run("exit"),
		"the owner cannot be the operator":    owner.run("vault", "set-operator", on.Owner.Address()),
	} {
		require.Equal(t, 1, result.ExitCode, want)
		require.Contains(t, result.Stderr, want)
		require.NotContains(t, result.Stderr, key)
	}

	successor := "0x" + strings.Repeat("1", 40)
	for _, args := range [][]string{{"pause"}, {"pause"}, {"set-operator", successor}, {"unpause"}} {
		owner.succeed(append([]string{"vault"}, args...)...)
	}
	shown := owner.runKeyless("vault", "show").Stdout
	require.Contains(t, shown, "The vault is running.")
	require.Contains(t, shown, "Operator  "+successor)
}

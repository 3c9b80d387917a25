package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/pitboss-poker/pitboss/internal/bank/evm"
	"github.com/pitboss-poker/pitboss/internal/bank/evm/direct"
)

// vaultAccess is part of each command that deals with a vault through a node alone.
type vaultAccess struct {
	Node    string        `required:"" env:"PITBOSS_EVM_URL" placeholder:"URL" help:"The JSON-RPC endpoint of any node on the vault's chain."`
	Vault   string        `required:"" env:"PITBOSS_EVM_VAULT" placeholder:"ADDRESS" help:"The vault contract."`
	Timeout time.Duration `default:"10m" help:"How long to wait for the node, and for transactions to be mined."`
}

func (a vaultAccess) withVault(ctx context.Context, use func(context.Context, *direct.Vault) error) error {
	ctx, cancel := context.WithTimeout(ctx, a.Timeout)
	defer cancel()
	vault, err := direct.Open(ctx, a.Node, a.Vault)
	if err == nil {
		defer vault.Close()
		err = use(ctx, vault)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("no result within %s, and the command can safely be run again: %w", a.Timeout, err)
	}
	return err
}

// walletKey is a player's or an owner's private key. No flag takes the key itself, since other users of
// a machine can read a command line.
type walletKey struct {
	KeyFile string `placeholder:"FILE" help:"A file with the wallet's private key in hex. Or put the key in PITBOSS_WALLET_KEY."`
}

func (w walletKey) account(node string) (*evm.Account, error) {
	key := os.Getenv("PITBOSS_WALLET_KEY")
	if w.KeyFile != "" {
		content, err := readKeyFile(w.KeyFile)
		// The error leaves out the name, in case the key itself was given as that.
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, fmt.Errorf("--key-file: %w", failure.Err)
		}
		key = string(content)
	} else if key == "" {
		return nil, errors.New("give the wallet's private key in --key-file or in PITBOSS_WALLET_KEY")
	}
	return evm.NewAccount(node, key)
}

func readKeyFile(name string) ([]byte, error) {
	// This is far more than a key, so a longer file is refused as not being one.
	const most = 4096
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, most))
}

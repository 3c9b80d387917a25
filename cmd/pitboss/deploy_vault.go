package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pitboss-poker/pitboss/internal/bank/evm"
	"github.com/pitboss-poker/pitboss/internal/config"
)

type deployVaultCommand struct {
	EVM     config.Signer `embed:"" prefix:"evm-" envprefix:"PITBOSS_EVM_"`
	Token   string        `required:"" placeholder:"ADDRESS" help:"The ERC-20 token that the vault will hold."`
	Owner   string        `required:"" placeholder:"ADDRESS" help:"Who receives the rake, and can replace the operator. Keep its key off the servers."`
	Timeout time.Duration `default:"10m" help:"How long to wait for the transaction to be mined."`
}

func (c *deployVaultCommand) Run(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	key, err := c.EVM.ReadKey("PITBOSS_EVM_")
	if err != nil {
		return err
	} else if key == "" {
		return errors.New("set PITBOSS_EVM_URL, and the workers' key in PITBOSS_EVM_KEY or PITBOSS_EVM_KEY_FILE")
	}
	operator, err := evm.NewAccount(c.EVM.URL, key)
	if err != nil {
		return err
	}
	vault, err := evm.Deploy(ctx, operator, c.Token, c.Owner, operator.Address())
	if err != nil {
		return err
	}
	_, err = fmt.Println(vault)
	return err
}

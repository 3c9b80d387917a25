package evm

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/pitboss-poker/pitboss/internal/telemetry"
)

// reserveGas is counted in gas, since what is little ether differs a thousandfold between chains.
const reserveGas = 20_000_000

// watchEther raises an alarm while there is still time to top the operator up.
func (b *Bank) watchEther(ctx context.Context, v view) error {
	var balance hexutil.Big
	if err := b.node.ask(ctx, get(&balance, "eth_getBalance", b.operator, v.head.state())); err != nil {
		return err
	}
	market, err := b.node.marketFees(ctx, v.head)
	if err != nil {
		return err
	}
	if reserve := new(big.Int).Mul(b.capped(market).limit, big.NewInt(reserveGas)); balance.ToInt().Cmp(reserve) < 0 {
		telemetry.Alarm(ctx, b.config.Log, "fee_payer_low", "the EVM operator is running out of ether for gas", "address", b.operator.Hex(), "wei", balance.ToInt().String())
	}
	return nil
}

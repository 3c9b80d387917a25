package bank

import (
	"math/big"

	"github.com/pitboss-poker/pitboss/protocol"
)

// TokenRules bound what players can make the operator pay in fees and in calls to a node.
type TokenRules struct {
	// AnyoneHosts lets every player host a table that holds tokens.
	AnyoneHosts bool
	// MinDeposits is in whole tokens, by bank. It is one token for a bank that is left out.
	MinDeposits map[string]*big.Rat
	// PlayerRate is how many deposits, how many redemptions and how many tables a player may ask
	// for in an hour. TableRate is how many deposits a table takes in an hour, after which it takes
	// only each player's first few. CheapRedemptionRate is how many claims from one table are paid in an
	// hour, of those below its smallest buy-in that no limit on deposits has counted. For each, 0 is no limit.
	PlayerRate, TableRate, CheapRedemptionRate int
}

// MinDepositUnits is a bank's least deposit, in the smallest units of a token with so many decimals.
func (r TokenRules) MinDepositUnits(bankName string, decimals int) *big.Int {
	tokens := r.MinDeposits[bankName]
	if tokens == nil {
		tokens = big.NewRat(1, 1)
	}
	units := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(decimals)), nil)
	return divideUp(units.Mul(units, tokens.Num()), tokens.Denom())
}

// WithMinDeposits fills in the least deposit of each bank that holds tokens.
func (r TokenRules) WithMinDeposits(banks []protocol.BankInfo) []protocol.BankInfo {
	for i, info := range banks {
		if info.Token != "" {
			banks[i].MinDepositUnits = r.MinDepositUnits(info.Name, info.Decimals).String()
		}
	}
	return banks
}

// ChipsFor is the fewest chips that are worth so many units.
func ChipsFor(units *big.Int, unitsPerChip int64) *big.Int {
	return divideUp(units, big.NewInt(unitsPerChip))
}

func divideUp(dividend, divisor *big.Int) *big.Int {
	quotient, rest := new(big.Int).QuoRem(dividend, divisor, new(big.Int))
	if rest.Sign() > 0 {
		quotient.Add(quotient, big.NewInt(1))
	}
	return quotient
}

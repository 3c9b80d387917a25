package restore

import "math/big"

// mostChips is what a JavaScript number holds, and leaves room for sums.
const mostChips = 1 << 53

// chipsOf rounds toward 0. Only a thief's amounts can be more than mostChips.
func chipsOf(units *big.Int, unitsPerChip int64) int64 {
	if units == nil {
		return 0
	}
	chips := new(big.Int).Quo(units, big.NewInt(unitsPerChip))
	if chips.CmpAbs(big.NewInt(mostChips)) > 0 {
		return int64(chips.Sign()) * mostChips
	}
	return chips.Int64()
}

// chooseChip picks a chip for amounts whose table's own is lost. It takes the first that counts them
// exactly: the usual one, the smallest power of ten, or their greatest common divisor. Failing all, it rounds.
func chooseChip(amounts []*big.Int, usual int64) int64 {
	const largest = 1e18
	total, divisor := new(big.Int), new(big.Int)
	for _, amount := range amounts {
		if amount != nil {
			total.Add(total, amount)
			divisor.GCD(nil, nil, divisor, amount)
		}
	}
	power := int64(1)
	for power < largest && chipsOf(total, power) == mostChips {
		power *= 10
	}
	choices := []int64{usual, power}
	if divisor.IsInt64() {
		choices = append(choices, divisor.Int64())
	}
	for _, chip := range choices {
		if chip > 0 && chipsOf(total, chip) < mostChips && new(big.Int).Mod(divisor, big.NewInt(chip)).Sign() == 0 {
			return chip
		}
	}
	return power
}

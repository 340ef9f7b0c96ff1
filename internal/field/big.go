package field

import (
	"math/big"
	"slices"
)

// Plus returns a + b.
func Plus(a *big.Int, b int64) *big.Int {
	sum := big.NewInt(b)
	return sum.Add(sum, a)
}

// Pow2 returns 2^exponent, which must not be negative.
func Pow2(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

// AtMost returns the smaller of n and limit.
func AtMost(n *big.Int, limit int64) int64 {
	if n.IsInt64() {
		return min(n.Int64(), limit)
	}
	return limit
}

// Min returns the smaller of a and b.
func Min(a, b *big.Int) *big.Int { return slices.MinFunc([]*big.Int{a, b}, (*big.Int).Cmp) }

// Max returns the larger of a and b.
func Max(a, b *big.Int) *big.Int { return slices.MaxFunc([]*big.Int{a, b}, (*big.Int).Cmp) }

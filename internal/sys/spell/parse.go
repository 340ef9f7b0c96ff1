package spell

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// MaxDigits bounds a generation or a coordinate. It leaves room for all that a tree can hold.
const MaxDigits = 12500

// ParseBig reads a whole number of up to [MaxDigits] digits.
func ParseBig(text string) (*big.Int, error) {
	if len(text) > MaxDigits {
		return nil, fmt.Errorf("a number has more than %d digits", MaxDigits)
	}
	n, ok := new(big.Int).SetString(text, 10)
	if !ok {
		return nil, fmt.Errorf("expected a whole number, found %.30q", text)
	}
	return n, nil
}

// maxCountBits keeps a count within the digits that a file can hold, and its pattern within the levels of a tree.
const maxCountBits = 39000

var errCount = errors.New("expected a whole number such as 1000, 1,000, 1e6 or 2^100")

// ParseCount reads a whole number that is not negative.
func ParseCount(text string) (*big.Int, error) {
	text = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(text)), "_", "")
	mantissa, base, exponent := text, "1", "0"
	if before, after, ok := strings.Cut(text, "^"); ok {
		mantissa, base, exponent = "1", before, after
	} else if before, after, ok := strings.Cut(text, "e"); ok {
		mantissa, base, exponent = before, "10", strings.TrimPrefix(after, "+")
	}
	mantissa, fraction, _ := strings.Cut(mantissa, ".")
	groups := strings.Split(mantissa, ",") // a comma anywhere else might be a decimal point
	if slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != 3 }) || groups[0] == "" || base == "1" && fraction != "" {
		return nil, errCount
	}
	var numbers [3]*big.Int
	for i, digits := range []string{strings.Join(groups, "") + fraction, base, exponent} {
		if digits == "" || strings.Trim(digits, "0123456789") != "" {
			return nil, errCount
		}
		var err error
		if numbers[i], err = ParseBig(digits); err != nil {
			return nil, err
		}
	}
	n, power := numbers[0], numbers[2].Sub(numbers[2], big.NewInt(int64(len(fraction))))
	if power.Sign() < 0 {
		return nil, errCount
	}
	if float64(numbers[1].BitLen()-1)*Approximately(power) > maxCountBits || n.Mul(n, power.Exp(numbers[1], power, nil)).BitLen() > maxCountBits+1 {
		return nil, fmt.Errorf("the largest count is 2^%d", maxCountBits)
	}
	return n, nil
}

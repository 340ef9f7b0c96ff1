package naive

import (
	"encoding/base64"
	"math/rand/v2"

	"github.com/life/life/rule"
)

// Rule returns a random rule of any family. Life itself comes up one time in three.
func Rule(random *rand.Rand) rule.Rule {
	counts := func(highest rune) (text string) {
		for digit := '0'; digit <= highest; digit++ {
			if random.IntN(5) < 2 {
				text += string(digit)
			}
		}
		return text
	}
	switch random.IntN(9) {
	case 0, 1, 2:
		return rule.MustParse("B3/S23")
	case 3:
		return rule.MustParse("B" + counts('6') + "/S" + counts('6') + "H")
	case 4:
		table := make([]byte, 64)
		for i := range table {
			table[i] = byte(random.Uint32())
		}
		return rule.MustParse("MAP" + base64.StdEncoding.EncodeToString(table))
	case 5:
		return rule.MustParse("B2ck3-ai4ez5y/S1e2-k34tw6n7c")
	}
	return rule.MustParse("B" + counts('8') + "/S" + counts('8'))
}

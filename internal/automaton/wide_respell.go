package automaton

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/life/life/internal/sys/lazy"
)

// These spellings of wide rules have no commas. Their expressions are made only when a name may need them.
var (
	catagolueStretches = lazy.Regexp(`^(?:g(\d+))?r(\d+)b(\d+)t(\d+)s(\d+)t(\d+)$`)
	catagolueBits      = lazy.Regexp(`^(?:g(\d+))?r(\d{1,3})b([\da-f]+)s([\da-f]+)(z?)$`)
	triangularCounts   = lazy.Regexp(`^(b[\dx-z]*[/_]?s[\dx-z]*|s?[\dx-z]*[/_]b?[\dx-z]*)(?:[/_][cg]?(\d+))?l$`)
)

// withCommas respells a name in lower case for [parseWide], if it is one of Catagolue's or LifeViewer's that have no
// commas. For any other name it returns "".
func withCommas(lower string) (string, error) {
	if startsNumber(lower, 'r') || startsNumber(lower, 'g') {
		if m := catagolueStretches().FindStringSubmatch(lower); m != nil { // r5b34t45s34t58
			return fmt.Sprintf("r%s,c0%s,m1,b%s..%s,s%s..%s", m[2], m[1], m[3], m[4], m[5], m[6]), nil
		}
		if m := catagolueBits().FindStringSubmatch(lower); m != nil { // g4r2b000060s0001f8z
			return fromBits(m[1], m[2], m[3], m[4], m[5] == "z")
		}
	}
	if strings.HasSuffix(lower, "l") {
		if m := triangularCounts().FindStringSubmatch(lower); m != nil { // b45/s34l
			return fromTriangular(m[1], m[2])
		}
	}
	return "", nil
}

// fromBits takes the parts of a rule whose birth and survival have a bit for each count from 1 up, in hexadecimal.
func fromBits(states, reach, birth, survival string, survivesAlone bool) (string, error) {
	r, _ := strconv.Atoi(reach) // it is digits
	if digits := r * (r + 1); len(birth) != digits || len(survival) != digits {
		return "", fmt.Errorf("at range %d, b and s each take %d hexadecimal digits, not %d and %d", r, digits, len(birth), len(survival))
	}
	survivals := countsOfBits(survival)
	if survivesAlone {
		survivals = append(survivals, "0")
	}
	return fmt.Sprintf("r%d,c0%s,s%s,b%s", r, states, strings.Join(survivals, ","), strings.Join(countsOfBits(birth), ",")), nil
}

// countsOfBits lists the bits that are set in a hexadecimal number. The lowest is count 1.
func countsOfBits(digits string) (counts []string) {
	for bit := range 4 * len(digits) {
		if hexadecimal(digits[len(digits)-1-bit/4:][:1])>>(bit%4)&1 != 0 {
			counts = append(counts, strconv.Itoa(bit+1))
		}
	}
	return counts
}

// fromTriangular takes the lists of a rule on triangles, in which x, y and z are the counts 10, 11 and 12.
func fromTriangular(lists, states string) (string, error) {
	birth, survival, err := splitLists(lists)
	counts := func(list string) string {
		return strings.NewReplacer("x", "10", "y", "11", "z", "12").Replace(strings.Join(strings.Split(list, ""), ","))
	}
	return fmt.Sprintf("r1,c%s,s%s,b%s,nl", cmp.Or(states, "2"), counts(survival), counts(birth)), err
}

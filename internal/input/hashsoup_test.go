package input

import (
	"fmt"
	"hash/crc32"
	"maps"
	"strings"
	"testing"

	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
)

func TestHashSoupsAreThoseOfApgsearch(t *testing.T) {
	// From apgluxe 4.2, which holds a soup mirrored: the CRC-32 of "x,y " for each cell in reading order.
	sums := map[string]uint32{
		"C1": 0x6ee25ef2, "C2_1": 0xfb4f0000, "C2_2_wide": 0x04931f0d, "C2_4": 0x09cd341e, "C4_1": 0x2647a13c,
		"C4_4": 0xfb6e1737, "D2_+1": 0x81e1e9af, "D2_+2": 0x44bd327c, "D2_x": 0xf9e9570b, "D4_+1": 0xd989ac2f,
		"D4_+2": 0x33c6e5d7, "D4_+4": 0xb855978d, "D4_x1": 0x8d135da9, "D4_x4": 0xba52fca7, "D8_1": 0x390c8135,
		"D8_4": 0x950f60be, "8x32": 0x0d98edd0, "4x64": 0x03cdf55e, "2x128": 0xededcb25, "1x256": 0x85a0e968,
	}
	for name, want := range sums {
		d, sum := Must(hashSoup("soup:"+strings.ToLower(name)+":k_test7", Options{}))(t), crc32.NewIEEE()
		for cell := range naive.Of(Must(treeOf(d))(t)).Spans {
			fmt.Fprintf(sum, "%d,%d ", cell.X, cell.Y)
		}
		if sum.Sum32() != want {
			t.Errorf("%s is another soup", name)
		}
	}
}

func TestC22DependsOnTheID(t *testing.T) {
	cells := func(name string) naive.Cells { return naive.Of(Must(treeOf(Must(hashSoup(name, Options{}))(t)))(t)) }
	for id, gap := range map[string][2]int64{"k_test7": {0, 1}, "l_test7": {1, 0}} {
		want := cells("soup:C1:" + id)
		for c := range cells("soup:C1:" + id) {
			c.X, c.Y = -c.X-gap[0], -c.Y-gap[1]
			want[c] = 1
		}
		if !maps.Equal(cells("soup:C2_2:"+id), want) {
			t.Errorf("%s is another soup", id)
		}
	}
}

func TestHashSoupNamesItsFault(t *testing.T) {
	for name, want := range map[string]string{"soup:k_test7": "soup:SYMMETRY:ID", "soup:C3:a": `"C3" is not a symmetry; there are C1, C2_1`} {
		if _, err := hashSoup(name, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

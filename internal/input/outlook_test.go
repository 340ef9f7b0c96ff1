package input

import (
	"bytes"
	"math/big"
	"slices"
	"testing"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func TestOutlookForeseesTheFile(t *testing.T) {
	store := Must(quad.NewStore(1, mem.HeapBudget(1<<30)))(t)
	for _, density := range []float64{0.03, 0.37} {
		soup := field.Soup{Rect: field.Rect{X: 5, Y: 5, W: 400, H: 400}, Density: density, Seed: 1}
		s := state.State{
			Meta:  state.Meta{Name: "soup", Rule: rule.MustParse("HighLife"), Generation: big.NewInt(7)},
			Cells: Must(store.Build(new(big.Int), new(big.Int), soup.Spans(soup.Rect)))(t),
		}
		for _, f := range formats() {
			var file bytes.Buffer
			NoError(t, f.Write(&file, s))
			outlook := Must(f.Outlook(s))(t)
			if ratio := outlook.Bytes / float64(file.Len()); ratio < 0.5 || ratio > 2 {
				t.Errorf("%s of density %v: foresaw %.0f bytes, and wrote %d", f.Extension, density, outlook.Bytes, file.Len())
			}
			back := Must(Read(&file, "file", Options{}))(t)
			bounds := Must(treeOf(back))(t).Bounds()
			for what, lost := range map[string]bool{
				"the rule and the grid": back.Rule.String() != s.Rule.String(), "the generation": back.Generation.Int64() != 7,
				"the position": bounds.X.Int64() != 5, "the name and the comments": back.Name != s.Name,
			} {
				if slices.Contains(outlook.Drops, what) != lost {
					t.Errorf("%s is said to drop %q, but %s is lost: %t", f.Extension, outlook.Drops, what, lost)
				}
			}
		}
	}
}

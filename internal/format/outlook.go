package format

import (
	"math"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/spell"
)

// An Outlook is what can be told of a file before it is written.
type Outlook struct {
	Bytes float64  // roughly
	Drops []string // what the pattern has, and the file would not
}

// Outlook tells what a file of a pattern would be, or why there can be none.
func (f Format) Outlook(s state.State) (Outlook, error) {
	w, err := f.window(s)
	if err != nil {
		return Outlook{}, err
	}
	const headerBytes = 60
	population, places := spell.Approximately(s.Cells.Population()), float64(w.W)*float64(w.H)
	o := Outlook{Bytes: headerBytes + places*f.bytesPerPlace}
	switch {
	case f.bytesPerPlace > 0:
	case f.Extension == ".rle": // a run takes two or three characters, but a crowded row has few that are long
		o.Bytes += min(3*population, 0.8*places*float64(s.Cells.Planes()))
	case f.bytesPerLiveCell > 0:
		o.Bytes += population * f.bytesPerLiveCell
	default:
		o.Bytes += macrocellBytes(s.Cells, population)
	}

	drops := func(what string, does bool) {
		if does {
			o.Drops = append(o.Drops, what)
		}
	}
	drops("the rule and the grid", f.DropsRule(s.Rule))
	drops("the generation", !f.Whole && s.Generation.Sign() != 0)
	drops("the position", !f.Whole && f.Extension != ".lif" && (!f.Framed || !field.Finite(s.Rule.Grid())))
	drops("the name and the comments", !f.Whole && f.Extension != ".cells" && (s.Name+s.Author != "" || len(s.Comments) > 0))
	return o, nil
}

// Compact returns a format that keeps all of a pattern: the first whose file would be within some bytes, or else the
// one whose file would be smallest. Most programs read the first.
func Compact(s state.State, smallEnough float64) (best Format) {
	least := math.Inf(1)
	for _, f := range formats() {
		if !f.Whole || least <= smallEnough {
			continue
		}
		if outlook, err := f.Outlook(s); err == nil && (best.Extension == "" || outlook.Bytes < least) {
			best, least = f, outlook.Bytes
		}
	}
	return best
}

// macrocellBytes counts a few characters for each cell, and a line for each block of 8×8 cells that has one.
func macrocellBytes(cells field.Field, population float64) float64 {
	box := cells.Bounds()
	if box.Empty() {
		return 0
	}
	blocks, share := spell.Approximately(box.Width)*spell.Approximately(box.Height)/64, 1.0
	if tree, isTree := quad.TreeOf(cells); isTree { // which knows how much of it repeats
		leaves, distinct := tree.Leaves()
		blocks, share = 16*leaves, distinct/leaves
	}
	return share * (2.5*population + 14*min(population, blocks))
}

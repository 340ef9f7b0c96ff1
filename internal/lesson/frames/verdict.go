package frames

import (
	"fmt"
	"math/big"

	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

const mostListedCells = 100

// A Verdict is what a check has found. Programs rely on its JSON: fields may be added, but not changed.
type Verdict struct {
	Right  bool   `json:"right"`
	Frames int    `json:"frames"`         // that were compared, with the start and the wrong one
	Rule   string `json:"rule,omitzero"`  // with the grid
	Alive  string `json:"alive,omitzero"` // the shade

	// Of the first wrong frame:
	Generation *int64   `json:"generation,string,omitzero"`
	File       string   `json:"file,omitzero"`
	WrongCells int64    `json:"wrong_cells,omitzero"`
	Cells      [][2]int `json:"cells,omitzero"` // the first of those, by row and column from 0

	Mistake *string `json:"mistake"`
	// Rows and Columns are where the wrong cells lie: each is the first after a border, and 0 is the board's edge.
	Rows      []int  `json:"border_rows,omitempty"`
	Columns   []int  `json:"border_columns,omitempty"`
	Diagnosis string `json:"diagnosis,omitzero"` // in sentences, one to a line

	Notes   []string `json:"notes,omitzero"`
	Problem string   `json:"problem,omitzero"` // why the frames could not all be compared

	rule        rule.Rule
	first, last file    // that were compared
	got         *bitmap // the last of them
	wrong       *bitmap // its wrong cells; nil if it has none
	before      *bitmap // the frame before a wrong one
	apart       int64   // the generations between those two
}

// describe notes how the frames are read.
func (v *Verdict) describe(r run) {
	v.rule, v.first = r.rule, r.files[0]
	v.Rule, v.Alive = r.rule.String(), r.reader.shading.alive
}

// setWrong notes that the last frame differs from the one that is wanted.
func (v *Verdict) setWrong(before, wanted *bitmap) {
	v.before, v.wrong = before, v.got.differences(wanted)
	v.Generation, v.File, v.WrongCells = &v.last.generation, v.last.name, v.wrong.population()
	for y, x := range v.wrong.live {
		if len(v.Cells) == mostListedCells {
			break
		}
		v.Cells = append(v.Cells, [2]int{y, x})
	}
}

func (v *Verdict) note(format string, arguments ...any) {
	v.Notes = append(v.Notes, fmt.Sprintf(format, arguments...))
}

// noteError makes a note of an error that lies beyond the wrong frame, if there is one.
func (v *Verdict) noteError(err error) {
	if err != nil {
		v.note("%v", err)
	}
}

func count(n int64) string { return spell.Exactly(big.NewInt(n)) }

func generationsInWords(n int64) string {
	if n == 1 {
		return "1 generation"
	}
	return count(n) + " generations"
}

// shapeOf reports whether a grid is a torus, or a box. Golly has some others.
func shapeOf(g rule.Grid) (isTorus, isBox bool) {
	return g == rule.Torus(g.Size()), g == rule.Box(g.Size())
}

package world

import (
	"testing"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func TestLiveBackgroundStaysAliveOnAnotherGrid(t *testing.T) {
	const header = "#CXRLE Pos=0,0 Gen=1\nx = 2, y = 1, rule = "
	holes, board := naive.Cells{{}: 1, {X: 1}: 1}, field.Centred(70, 5)
	rest := naive.Cells{}
	for i := range board.W * board.H {
		if at := (naive.Cell{X: board.X + i%board.W, Y: board.Y + i/board.W}); holes[at] == 0 {
			rest[at] = 1
		}
	}
	for _, spelling := range []string{"B03/S23", "B0123478/S01234678", "R2,C0,S2-4,B0-2,NN"} {
		r := rule.MustParse(spelling)
		for _, c := range []struct {
			from string
			to   rule.Grid
			want naive.Cells
		}{
			{"", rule.Torus(70, 5), rest}, {":T70,5", rule.Plane(), rest}, {":T70,5", rule.Box(70, 0), rest},
			{"", rule.Box(70, 0), holes}, {":T70,5", rule.Box(80, 9), holes},
		} {
			file := header + spelling + c.from + "\n2o!"
			c.want.Check(t, start(t, text(t, file), Options{Grid: c.to}).Cells())
			p := Must(NewPattern(text(t, file), Options{}))(t)
			c.want.Check(t, Must(p.Edited(t.Context(), []Edit{Under(r.On(c.to))}))(t).State().Cells)
		}
	}
	holes.Check(t, start(t, text(t, header+"Life\n2o!"), Options{Rule: rule.MustParse("B03/S23:T70,5")}).Cells())
}

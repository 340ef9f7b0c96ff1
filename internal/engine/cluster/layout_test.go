package cluster

import (
	"testing"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func TestShapeSuitsTheBoard(t *testing.T) {
	for _, c := range []struct {
		width, height        int64
		ranks, columns, rows int
	}{{4096, 4096, 2, 1, 2}, {4096, 4096, 16, 4, 4}, {100000, 100, 6, 6, 1}, {65536, 65536, 1024, 32, 32}, {3, 2, 7, 3, 2}, {1, 1, 4, 1, 1}} {
		board := field.Centred(c.width, c.height)
		l, area := Must(newLayout(engine.Spec{Rule: rule.Rule{}.On(rule.Torus(c.width, c.height))}, c.ranks, Options{}))(t), int64(0)
		for rank := range l.Columns * l.Rows {
			area += l.part(rank).Intersect(board).W * l.part(rank).Intersect(board).H
		}
		if l.Columns != c.columns || l.Rows != c.rows || area != c.width*c.height {
			t.Errorf("%+v: got %dx%d, which cover %d cells", c, l.Columns, l.Rows, area)
		}
	}
}

package board_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/life/life/board"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
	"github.com/life/life/rule"
)

var methods = []board.Method{board.Bits, board.States, board.Copy}

func matrixOf(c naive.Cells, r field.Rect) [][]int8 {
	rows := make([][]int8, r.H)
	for y := range rows {
		rows[y] = make([]int8, r.W)
	}
	for cell := range c {
		rows[cell.Y-r.Y][cell.X-r.X] = 1
	}
	return rows
}

func TestMethodsAgreeWithTheOracle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		area, r, wrap := field.Centred(1+random.Int64N(9), 1+random.Int64N(9)), naive.Rule(random), i%2 == 0
		grid := rule.Box(area.W, area.H)
		if wrap {
			grid = rule.Torus(area.W, area.H)
		}
		start := naive.Soup(random, area)
		want := matrixOf(start.Step(r.On(grid), 0, 1), area)
		for _, method := range methods {
			got := matrixOf(start, area)
			if err := board.Step(got, board.Options{Method: method, Rule: r, Wrap: wrap}); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("method %d, %v: got %v, %v; want %v", method, r.On(grid), got, err, want)
			}
		}
	}
}

func TestInPlaceMethodsAllocateNothing(t *testing.T) {
	rows := matrixOf(naive.Soup(rand.New(rand.NewPCG(1, 2)), field.Centred(30, 20)), field.Centred(30, 20))
	for _, method := range methods {
		options := board.Options{Method: method, Rule: rule.MustParse("HighLife"), Wrap: true}
		if allocations := testing.AllocsPerRun(10, func() { _ = board.Step(rows, options) }); (allocations > 0) != (method == board.Copy) {
			t.Errorf("method %d allocates %v times", method, allocations)
		}
	}
}

func TestBadBoardIsNamedAndUntouched(t *testing.T) {
	for place, rows := range map[string][][]int{
		"no rows": {}, "row 1 is empty": {{}}, "row 3 has 1": {{1, 1}, {1, 0}, {1}}, "row 2, column 2": {{1, 1}, {1, 2}}, "holds -1": {{1, -1}},
	} {
		for _, method := range methods {
			before := fmt.Sprint(rows)
			if err := board.Step(rows, board.Options{Method: method}); err == nil || !strings.Contains(err.Error(), place) || fmt.Sprint(rows) != before {
				t.Errorf("%s became %v, with the error %v; want %q", before, rows, err, place)
			}
		}
	}
}

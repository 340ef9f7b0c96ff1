package lesson

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/internal/lesson/runner"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

// A learner is a solution that changes its board. A panic is its crash.
type learner func(b grid)

func (learner) Name() string { return "gameOfLife" }

func (l learner) Run(_ context.Context, boards []runner.Board, _ runner.Limits) (answers []runner.Board, err error) {
	defer func() {
		if crash := recover(); crash != nil {
			err = &runner.Failure{Cause: errors.New("it crashed"), Words: fmt.Sprint(crash), OnBoard: true}
		}
	}()
	for _, board := range boards {
		answer := grid(board).clone()
		l(answer)
		answers = append(answers, answer)
	}
	return answers, nil
}

func bit(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}

func inside(b grid, y, x int) bool { return y >= 0 && x >= 0 && y < len(b) && x < len(b[0]) }

func each(b grid, visit func(y, x int)) {
	for y := range b {
		for x := range b[y] {
			visit(y, x)
		}
	}
}

// sum adds up what read makes of the eight cells around one.
func sum(y, x int, read func(j, i int) int32) (n int32) {
	for _, d := range [][2]int{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}} {
		n += read(y+d[0], x+d[1])
	}
	return n
}

func count(b grid, y, x int) int32 {
	return sum(y, x, func(j, i int) int32 { return bit(inside(b, j, i) && b[j][i] == 1) })
}

func conway(cell, n int32) int32 { return bit(n == 3 || n == 2 && cell == 1) }

// copying is a solution that counts in a copy.
func copying(count func(old grid, y, x int) int32) learner {
	return func(b grid) {
		old := b.clone()
		each(b, func(y, x int) { b[y][x] = conway(old[y][x], count(old, y, x)) })
	}
}

// reading is a solution that reads each neighbour from a copy.
func reading(read func(old grid, j, i int) bool) learner {
	return copying(func(old grid, y, x int) int32 { return sum(y, x, func(j, i int) int32 { return bit(read(old, j, i)) }) })
}

// coding is a solution that marks the cells that die and those that are born.
func coding(dies, born int32, read func(code int32) int32, decode map[int32]int32) learner {
	return func(b grid) {
		each(b, func(y, x int) {
			next := conway(b[y][x], sum(y, x, func(j, i int) int32 {
				if !inside(b, j, i) {
					return 0
				}
				return read(b[j][i])
			}))
			if next != b[y][x] {
				b[y][x] = []int32{dies, born}[next]
			}
		})
		each(b, func(y, x int) {
			if state, ok := decode[b[y][x]]; ok {
				b[y][x] = state
			}
		})
	}
}

func overwriting(b grid) { each(b, func(y, x int) { b[y][x] = conway(b[y][x], count(b, y, x)) }) }

func wasAlive(code int32) int32 { return bit(code == 1 || code == -1) }

func TestMistakesAreNamed(t *testing.T) {
	for _, c := range []struct {
		key, words string
		program    learner
	}{
		{"overwritten", "spare bit", overwriting},
		{"overwritten", "spare bit", func(b grid) {
			each(transposed(b), func(x, y int) { b[y][x] = conway(b[y][x], count(b, y, x)) })
		}},
		{"encoded-misread", "dies as 0, and one that is born as 0", coding(2, 3, func(c int32) int32 { return bit(c == 1) }, map[int32]int32{2: 0, 3: 1})},
		{"encoded-misread", "dies as -1, and one that is born as 2", coding(-1, 2, func(c int32) int32 { return c }, map[int32]int32{-1: 0, 2: 1})},
		{"not-decoded", "2 for a cell that is born, -1 for a cell that dies.", coding(-1, 2, wasAlive, nil)},
		{"not-decoded", "has -1 for a cell that dies.", coding(-1, 2, wasAlive, map[int32]int32{2: 1})},
		{"self-counted", "(0, 0)", copying(func(old grid, y, x int) int32 { return count(old, y, x) + old[y][x] })},
		{"not-in-place", "passed in", func(grid) {}},
		{"border-skipped", "stay in the last row, and the last column.", func(b grid) {
			old := b.clone()
			each(b, func(y, x int) {
				if inside(b, y+1, x+1) {
					b[y][x] = conway(old[y][x], count(old, y, x))
				}
			})
		}},
		{"wrapped", "--wrap", reading(func(b grid, j, i int) bool { return b[(j+len(b))%len(b)][(i+len(b[0]))%len(b[0])] == 1 })},
		{"negative-index", "Python", reading(func(b grid, j, i int) bool {
			return j < len(b) && i < len(b[0]) && b[(j+len(b))%len(b)][(i+len(b[0]))%len(b[0])] == 1
		})},
		{"edge-uncounted", "misses the first column.", reading(func(b grid, j, i int) bool { return i > 0 && inside(b, j, i) && b[j][i] == 1 })},
		{"clamped", "min and max", reading(func(b grid, j, i int) bool { return b[max(0, min(j, len(b)-1))][max(0, min(i, len(b[0])-1))] == 1 })},
		{"wrong-neighbours", "below left is left out.", copying(func(b grid, y, x int) int32 {
			return count(b, y, x) - bit(inside(b, y+1, x-1) && b[y+1][x-1] == 1)
		})},
		{"count-kept", "inner loop", func(b grid) {
			var n int32
			copying(func(old grid, y, x int) int32 { n += count(old, y, x); return n })(b)
		}},
		{"rows-shared", "one row", func(b grid) {
			old, row := b.clone(), make([]int32, len(b[0]))
			each(b, func(y, x int) { b[y], row[x] = row, conway(old[y][x], count(old, y, x)) })
		}},
		{"wrong-rule", "A live cell with 4 live neighbours lives on, and should die.", copying(func(b grid, y, x int) int32 {
			return count(b, y, x) - bit(b[y][x] == 1 && count(b, y, x) == 4)
		})},
	} {
		v := Must(Exercise{}.check(t.Context(), c.program))(t)
		if v.Right || v.Mistake == nil || *v.Mistake != c.key || !strings.Contains(v.String(), c.words) || v.Board.cells() > 9 {
			t.Errorf("%s, with %q:\n%v", c.key, c.words, v)
		}
	}
}

func TestRightPrograms(t *testing.T) {
	for _, program := range []learner{copying(count), coding(-1, 2, wasAlive, map[int32]int32{-1: 0, 2: 1})} {
		if v := Must(Exercise{}.check(t.Context(), program))(t); !v.Right || v.Board != nil || v.Boards < 1000 {
			t.Errorf("%v", v)
		}
	}
}

func TestFailuresWithNoNameAreShrunk(t *testing.T) {
	after := func(change func(old, b grid)) learner {
		return func(b grid) {
			old := b.clone()
			copying(count)(b)
			change(old, b)
		}
	}
	calls := 0
	for _, c := range []struct {
		board, words string
		program      learner
	}{
		{"[[0,0,0],[0,0,0],[0,0,0],[0,0,1]]", "None of the usual", after(func(old, b grid) { b[0][0] ^= bit(inside(b, 3, 2) && old[3][2] == 1) })},
		{filled(1, 65, 0).String(), "too little room", after(func(_, b grid) { b[0][0] ^= bit(len(b[0]) > 64) })},
		{filled(26, 1, 0).String(), "index out of range [25]", after(func(_, b grid) { new([25]int)[len(b)-1]++ })},
		{"[[0,0]]", "rows and columns swapped", after(func(_, b grid) { _ = b[len(b[0])-1][len(b)-1] })},
		{"[[0]]", "two rows and two columns", after(func(_, b grid) { _ = b[1][1] })},
		{"[[1]]", "kept from one call", after(func(_, b grid) {
			calls++
			b[0][0] ^= bit(calls == 2)
		})},
		// It is overwritten on every board but the largest.
		{"[[1,1,1]]", "None of the usual", func(b grid) {
			overwriting(b)
			b[0][0] ^= bit(b.cells() == 10_000)
		}},
	} {
		v := Must(Exercise{}.check(t.Context(), c.program))(t)
		if v.Right || v.Mistake != nil || v.Board.String() != c.board || !strings.Contains(v.String(), c.words) {
			t.Errorf("expected %s, with %q:\n%v", c.board, c.words, v)
		}
	}
}

func TestMistakeIsShownBeforeACrashOnALargeBoard(t *testing.T) {
	v := Must(Exercise{}.check(t.Context(), learner(func(b grid) {
		new([25]int)[len(b)-1]++
		overwriting(b)
	})))(t)
	if text := v.String(); v.Board.cells() != 3 || !strings.Contains(text, "overwritten") || !strings.Contains(text, "100 rows and 1 column there is no answer") {
		t.Error(text)
	}
}

func TestVerdictCannotSteerATerminal(t *testing.T) {
	v := Must(Exercise{}.check(t.Context(), learner(func(grid) { panic("\x1b[2J") })))(t)
	if !strings.Contains(v.String(), `\u001b[2J`) {
		t.Errorf("%q", v)
	}
}

func TestBoardsHaveTheEdgeCases(t *testing.T) {
	boards := slices.Concat(smallBoards(), largeBoards())
	for _, size := range [][2]int{{1, 1}, {1, 100}, {100, 1}, {100, 100}} {
		if !slices.ContainsFunc(boards, filled(size[0], size[1], 0).hasSizeOf) {
			t.Errorf("no board is %v", size)
		}
	}
	for state := range int32(2) {
		if !slices.ContainsFunc(boards, filled(5, 7, state).equal) {
			t.Errorf("no board is all %d", state)
		}
	}
}

func TestRightModelAgreesWithNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	cellsOf := func(g grid) naive.Cells {
		cells := naive.Cells{}
		for _, cell := range g.live() {
			cells[naive.Cell{X: int64(cell[1] - len(g[0])/2), Y: int64(cell[0] - len(g)/2)}] = 1 // the origin is in the middle
		}
		return cells
	}
	for i := range 200 {
		r := []naive.Rule{naive.Life(), naive.JustFriends(), naive.Counting("36", "125", "")}[i%3]
		var e Exercise
		e.Rule, e.Wrap = rule.MustParse(r.Spelling), i%2 == 0
		height, width := 1+random.IntN(9), 1+random.IntN(9)
		edges := naive.Box(int64(width), int64(height))
		if e.Wrap {
			edges = naive.Torus(int64(width), int64(height))
		}
		board, right := soup(random, height, width), e.rightModel()
		if got, want := cellsOf(right.after(board, 2)), cellsOf(board).Step(r, edges, 0, 2); !maps.Equal(got, want) {
			t.Fatalf("%v under %v, wrap %v: got %v, want %v", board, e.Rule, e.Wrap, got, want)
		}
	}
}

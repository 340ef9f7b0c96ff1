package lesson

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/internal/input"
	. "github.com/life/life/internal/testkit"
)

// judged returns the verdict on what a program makes of some boards.
func judged(t *testing.T, generations int64, program learner, boards ...grid) string {
	var starts, answers strings.Builder
	for _, board := range boards {
		answer := board.clone()
		for range generations {
			program(answer)
		}
		fmt.Fprintln(&starts, board)
		fmt.Fprintln(&answers, answer)
	}
	warn := func(message string) { t.Error(message) }
	verdict, isRight, err := Exercise{Generations: generations}.Judge(input.Matrices(starts.String(), nil, warn), input.Answers(answers.String(), nil, warn))
	NoError(t, err)
	if isRight != strings.HasPrefix(verdict, "Right") {
		t.Errorf("right is %v for:\n%s", isRight, verdict)
	}
	return verdict
}

func TestOneBoard(t *testing.T) {
	board := soup(rand.New(rand.NewPCG(1, 2)), 9, 12)
	misreading := coding(2, 3, func(c int32) int32 { return bit(c == 1) }, map[int32]int32{2: 0, 3: 1})
	for _, c := range []struct{ verdict, want string }{
		{judged(t, 1, misreading, board), "This mistake gives exactly your answer: encoded states are misread"},
		{judged(t, 1, coding(-1, 2, wasAlive, nil), board), "This mistake gives exactly your answer: the encoded states are never decoded"},
		{judged(t, 3, overwriting, board), "This mistake gives exactly your answer: cells are overwritten"},
		{judged(t, 1, overwriting, grid{{1, 1, 1}}), "too small to tell"},
		{judged(t, 1, overwriting, grid{{0, 0, 0}, {1, 1, 1}, {0, 0, 0}}), "too small to tell"},
	} {
		if !strings.Contains(c.verdict, c.want) {
			t.Errorf("%q is not in:\n%s", c.want, c.verdict)
		}
	}
}

func TestSwappedAxesAreBlamedOnNothingElse(t *testing.T) {
	swapped := reading(func(b grid, j, i int) bool { return inside(b, j, i) && inside(b, i, j) && b[j][i] == 1 })
	boards := smallBoards()
	const name = ": the number of rows is taken"
	for i := 0; i < len(boards); i += 3 {
		if verdict := judged(t, 1, swapped, boards[i]); strings.Contains(verdict, "This mistake") && !strings.Contains(verdict, name) {
			t.Fatalf("%v:\n%s", boards[i], verdict)
		}
	}
	if verdict := judged(t, 1, swapped, boards...); !strings.Contains(verdict, "on every board"+name) {
		t.Error(verdict)
	}
}

func TestManyBoardsEndInATotal(t *testing.T) {
	right, wrong := grid{{0}}, grid{{1, 1, 1}}
	verdict := judged(t, 1, overwriting, wrong, right, wrong, wrong, soup(rand.New(rand.NewPCG(1, 2)), 9, 12), right)
	for _, want := range []string{"Board 3. Wrong in 1 cell", "a wrong answer: 1, 3-5.\n", "on every board: cells are overwritten"} {
		if !strings.Contains(verdict, want) || !strings.HasSuffix(verdict, "\nWrong on 4 of 6 boards.\n") {
			t.Errorf("%q is not in:\n%s", want, verdict)
		}
	}
}

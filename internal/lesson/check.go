package lesson

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/life/life/internal/lesson/runner"
	"github.com/life/life/internal/sys/lazy"
)

// CheckFile tries the function gameOfLife in a source file on many boards, for one generation. An error says that it
// could not be tried, or has failed in a way that no board is to blame for. The verdict then holds that error.
func (e Exercise) CheckFile(ctx context.Context, path string) (*Verdict, error) {
	program, err := runner.Build(ctx, path)
	if err != nil {
		return &Verdict{Error: err.Error()}, err
	}
	defer program.Close()
	return e.check(ctx, program)
}

// CheckCommand is [Exercise.CheckFile] for a command that reads a JSON matrix a line, and writes one a line.
func (e Exercise) CheckCommand(ctx context.Context, line []string) (*Verdict, error) {
	return e.check(ctx, runner.Command(line))
}

// A stepper is a [runner.Program], or what a test has in its place.
type stepper interface {
	Name() string
	Run(context.Context, []runner.Board, runner.Limits) ([]runner.Board, error)
}

// A checker tries one program.
type checker struct {
	Exercise
	program stepper
	hasHung bool // so it is not waited for as long again
}

// An attempt is a trial of a program, which may have failed to answer.
type attempt struct {
	trial
	failure *runner.Failure // if it has, and then got is nil
}

// wasStopped reports whether the program hung. That makes each further attempt slow.
func (a attempt) wasStopped() bool {
	return a.failure != nil && (errors.Is(a.failure, runner.ErrHang) || errors.Is(a.failure, runner.ErrFlood))
}

func (e Exercise) check(ctx context.Context, program stepper) (*Verdict, error) {
	e.Generations = 1
	v := new(Verdict)
	err := checker{Exercise: e, program: program}.fill(ctx, v)
	if err != nil {
		*v = Verdict{Boards: v.Boards, Error: err.Error()}
	}
	return v, err
}

// fill finds the verdict.
func (c checker) fill(ctx context.Context, v *Verdict) error {
	// The first board runs alone. That shows how long the program takes to start.
	small := smallBoards()
	var trials []trial
	var crash *attempt
	for _, boards := range [][]grid{small[:1], small[1:], largeBoards()} {
		answered, failed, err := c.try(ctx, boards)
		trials, crash = append(trials, answered...), failed
		v.Boards, v.name = len(trials), c.program.Name()
		if err != nil {
			return err
		} else if crash != nil {
			v.Boards++
			break
		}
	}
	wrong := wrongOnes(trials)
	v.wrongBoards = len(wrong)
	if crash == nil && len(wrong) == 0 {
		v.Right = true
		return nil
	}

	// A crash is what has to be mended first, unless it takes a large board.
	if crash != nil && (len(wrong) == 0 || isSmall(crash.board)) {
		smallest, _ := c.shrink(ctx, *crash)
		v.show(smallest)
		v.advice = c.observe(ctx, smallest)
		return ctx.Err()
	}
	smallest, more := c.shrink(ctx, attempt{trial: wrong[0]})
	v.show(smallest)
	if found := c.diagnose(append(trials, more...)); len(found) > 0 && smallest.failure == nil {
		v.Mistake, v.advice = &found[0].key, "This mistake gives exactly your answer on every board: "+found[0].String()
	} else {
		v.advice = c.observe(ctx, smallest)
	}
	if crash != nil {
		v.advice += fmt.Sprintf("\n\nFor a board of %s there is no answer at all: %v", sizeOf(crash.board.size()), crash.failure)
	}
	return ctx.Err()
}

// limitsFor returns what a program may spend on each of some boards. On a large one it may print the whole
// board for each cell.
func (c checker) limitsFor(boards []grid) runner.Limits {
	switch {
	case slices.ContainsFunc(boards, func(g grid) bool { return !isSmall(g) }):
		return runner.Limits{Time: 10 * time.Second, Output: 1 << 30}
	case c.hasHung:
		return runner.Limits{Time: time.Second / 2, Output: 16 << 20}
	}
	return runner.Limits{Time: 2 * time.Second, Output: 16 << 20}
}

// try runs the program on some boards, which start from the smallest. It returns the trials that have an answer, and
// the one after them on which the program has crashed or hung, if any.
func (c checker) try(ctx context.Context, boards []grid) (answered []trial, failed *attempt, err error) {
	if len(boards) == 0 {
		return nil, nil, nil
	}
	plain := make([]runner.Board, len(boards))
	for i, board := range boards {
		plain[i] = board
	}
	answers, err := c.program.Run(ctx, plain, c.limitsFor(boards))
	right := c.rightModel()
	trialOf := func(board, got grid) trial { return trial{board, got, right.step(board), board.reader(c.edges())} }
	for i, answer := range answers {
		answered = append(answered, trialOf(boards[i], answer))
	}
	if failure, ok := errors.AsType[*runner.Failure](err); ok && failure.OnBoard {
		return answered, &attempt{trialOf(boards[len(answers)], nil), failure}, nil
	} else if ok {
		err = fmt.Errorf("%s has failed: %w", c.program.Name(), err)
	}
	return answered, nil, err
}

// outOfRange matches what the languages say of an index that is too large.
var outOfRange = lazy.Regexp(`(?i)out ?of ?(range|bounds)|buffer-overflow|properties of undefined`)

// observe says what the boards have in common that a program gets right, when no mistake explains its failure.
func (c checker) observe(ctx context.Context, smallest attempt) string {
	isRightOn := func(boards []grid) bool {
		answered, failed, err := c.try(ctx, boards)
		return err == nil && failed == nil && len(wrongOnes(answered)) == 0
	}
	small := smallBoards()
	isRightWhere := func(holds func(height, width int) bool) bool {
		return !holds(smallest.board.size()) && isRightOn(slices.DeleteFunc(slices.Clone(small), func(g grid) bool { return !holds(g.size()) }))
	}
	switch {
	case smallest.wasStopped():
		return ""
	case isRightOn([]grid{smallest.board}):
		return "It is right on this board when that is the only one. Is something kept from one call to the next, in a global or\n" +
			"static variable, or is memory read before it is set?"
	case isRightWhere(func(height, width int) bool { return max(height, width) <= smallSide }):
		return "It is right on the small boards. Does an array, a number or the stack have too little room for this one?"
	case isRightWhere(func(height, width int) bool { return height > 1 && width > 1 }):
		return "It is right on the small boards that have at least two rows and two columns."
	case isRightWhere(func(height, width int) bool { return height == width }):
		return "It is right on the small boards that are square. Are rows and columns swapped somewhere, or is one size used for both?"
	case smallest.failure == nil:
		return "None of the usual mistakes gives exactly your answer on every board."
	case outOfRange().MatchString(smallest.failure.Words):
		return "Is a cell beyond the edge read? Take the sizes from the board, and not from constants, and bound each index by them."
	}
	return ""
}

package lesson

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/sys/spell"
)

// Judge compares a learner's answers with the solutions for some boards, and returns a verdict to print.
func (e Exercise) Judge(boards, answers iter.Seq2[input.Matrix, error]) (verdict string, isRight bool, err error) {
	trials, err := e.pair(boards, answers)
	if err != nil {
		return "", false, err
	}
	var wrong []int // the numbers of the boards, from 1
	for i, t := range trials {
		if t.isWrong() {
			wrong = append(wrong, i+1)
		}
	}
	switch {
	case len(wrong) == 0 && len(trials) == 1:
		return "Right: every cell agrees.\n", true, nil
	case len(wrong) == 0:
		return fmt.Sprintf("Right: every cell of all %d boards agrees.\n", len(trials)), true, nil
	}

	var text strings.Builder
	if len(trials) == 1 {
		trials[0].describe(&text, false)
		e.blame(&text, trials)
		return text.String(), false, nil
	}
	for _, number := range wrong[:min(len(wrong), maxDrawnBoards)] {
		fmt.Fprintf(&text, "Board %d. ", number)
		trials[number-1].describe(&text, true)
		fmt.Fprintln(&text)
	}
	fmt.Fprintf(&text, "The boards with a wrong answer: %s.\n", ranges(wrong))
	e.blame(&text, trials)
	fmt.Fprintf(&text, "\nWrong on %d of %d boards.\n", len(wrong), len(trials))
	return text.String(), false, nil
}

const maxDrawnBoards = 3

// pair solves each board, and puts it with its answer.
func (e Exercise) pair(boards, answers iter.Seq2[input.Matrix, error]) (trials []trial, _ error) {
	nextAnswer, stop := iter.Pull2(answers)
	defer stop()
	for board, err := range boards {
		if err != nil {
			return nil, err
		}
		answer, err, ok := nextAnswer()
		if err != nil {
			return nil, err
		} else if !ok {
			return nil, fmt.Errorf("there are more boards than answers: board %d has none", len(trials)+1)
		}
		t := trial{board: gridOf(board.Rows), got: gridOf(answer.Rows)}
		right, err := e.solve(board.Rows, true)
		if err != nil {
			return nil, err
		}
		t.wanted, t.before = gridOf(right.rows), right.before
		trials = append(trials, t)
	}
	if _, _, more := nextAnswer(); more {
		return nil, errors.New("there are more answers than boards")
	}
	return trials, nil
}

// ranges spells rising numbers, as in "1, 3-7, 9".
func ranges(numbers []int) string {
	var parts []string
	for len(numbers) > 0 {
		length := 1
		for length < len(numbers) && numbers[length] == numbers[0]+length {
			length++
		}
		part := fmt.Sprint(numbers[0])
		if length > 1 {
			part += fmt.Sprint("-", numbers[length-1])
		}
		parts, numbers = append(parts, part), numbers[length:]
	}
	return strings.Join(parts, ", ")
}

// With fewer cells than these, or fewer wrong ones, one of the many variants may well fit by chance.
const (
	tellingCells      = 36
	tellingWrongCells = 4
)

// blame names the mistake that gives the answers, or says why it names none.
func (e Exercise) blame(w io.Writer, trials []trial) {
	subject, yours := "This board is", "your answer"
	if len(trials) > 1 {
		subject, yours = "These boards are", "your answer on every board"
	}
	cells, wrongCells := 0, 0
	for _, t := range trials {
		cells += t.board.cells()
		wrongCells += len(t.wrongCells())
	}
	isResized := slices.ContainsFunc(trials, func(t trial) bool { return !t.got.hasSizeOf(t.wanted) })
	const advice = "Try a random board of 10 by 10 cells, or let 'life check' try your program on many."

	switch found := e.diagnose(trials); {
	case len(found) == 0 && isResized: // which has been said
	case len(found) == 0:
		fmt.Fprintf(w, "\nNone of the usual mistakes gives exactly %s.\n", yours)
	case len(found) > 1:
		fmt.Fprintf(w, "\n%s too small to tell the mistake, or too plain. Each of %s gives exactly %s:\n", subject, spell.Plural(len(found), "mistake"), yours)
		for _, f := range found {
			fmt.Fprintf(w, "- %s\n", f.name)
		}
		fmt.Fprintln(w, advice)
	case cells < tellingCells || wrongCells < tellingWrongCells && !isResized:
		fmt.Fprintf(w, "\n%s too small to tell for sure, or too plain. One mistake that gives exactly %s:\n%v\n%s\n", subject, yours, found[0], advice)
	default:
		fmt.Fprintf(w, "\nThis mistake gives exactly %s: %v\n", yours, found[0])
	}
}

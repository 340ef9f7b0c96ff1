package lesson

import (
	"fmt"
	"strings"

	"github.com/life/life/internal/sys/spell"
)

// A Verdict is what a check has found of a program. Programs rely on its JSON: fields may be added, but not changed.
type Verdict struct {
	Right   bool    `json:"right"`
	Boards  int     `json:"boards"` // how many were tried
	Board   grid    `json:"board"`  // the smallest that was found to fail
	Got     grid    `json:"got"`    // or nil, if the program gave no answer
	Wanted  grid    `json:"wanted"`
	Mistake *string `json:"mistake"`
	Error   string  `json:"error,omitzero"` // why there is no answer

	name        string // of the program
	wrongBoards int
	smallest    attempt
	advice      string
}

// show makes an attempt the one that the verdict shows.
func (v *Verdict) show(a attempt) {
	v.smallest, v.Board, v.Got, v.Wanted = a, a.board, a.got, a.wanted
	if a.failure != nil {
		v.Error = a.failure.Error()
	}
}

// maxPrintedCells is the size of the largest board that a verdict prints. Its JSON has any.
const maxPrintedCells = 1000

// String returns the verdict for people. Nothing in it can act on a terminal.
func (v *Verdict) String() string {
	if v.Right {
		return fmt.Sprintf("Right: %s agrees on all %d boards, from 1 by 1 cell to 100 by 100.\n", spell.Printable(v.name), v.Boards)
	}
	var text strings.Builder
	board := "a board of " + sizeOf(v.Board.size())
	if v.Board.cells() <= maxPrintedCells {
		board += ":\n\n" + v.Board.String()
	} else {
		board += ", which --json prints."
	}
	if v.Got == nil {
		fmt.Fprintf(&text, "Wrong: %s gives no answer for %s\n\nReason: %s\n", v.name, board, v.Error)
	} else {
		fmt.Fprintf(&text, "Wrong: %s fails on %d of %d boards. The smallest that was found is %s\n\n", v.name, v.wrongBoards, v.Boards, board)
		v.smallest.describe(&text, true)
	}
	if v.advice != "" {
		fmt.Fprintf(&text, "\n%s\n", v.advice)
	}
	lines := strings.Split(strings.ReplaceAll(text.String(), "\t", "    "), "\n")
	for i, line := range lines {
		lines[i] = spell.Printable(line)
	}
	return strings.Join(lines, "\n")
}

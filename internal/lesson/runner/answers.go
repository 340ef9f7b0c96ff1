package runner

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/life/life/internal/sys/lazy"
)

// maxLineBytes is many times the longest answer. The rest of a longer line is dropped.
const maxLineBytes = 1 << 20

var (
	errNoMatrix = errors.New("it gave an answer that is no matrix of whole numbers on one line")
	errSurplus  = errors.New("it wrote more answers than there are boards; other matrices must go to standard error")
)

// answerStart tells an answer, right or not, from a line of a log such as "[info] ready".
var answerStart = lazy.Regexp(`^\s*\[\s*(?:[\[\]]|$)`)

// An answerList reads the answers in what is written to it, one to a line. It passes over other lines.
type answerList struct {
	most    int // the number of boards
	answers []Board
	count   atomic.Int64 // of the answers, for another goroutine
	line    []byte       // that has not ended yet
}

func (l *answerList) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		l.line = append(l.line, piece[:min(len(piece), maxLineBytes-len(l.line))]...)
		if !bytes.HasSuffix(piece, []byte("\n")) {
			break
		}
		line := bytes.TrimPrefix(l.line, []byte("\ufeff"))
		l.line = l.line[:0]
		if !answerStart().Match(line) {
			continue
		}
		answer, ok := parseAnswer(line)
		switch {
		case len(l.answers) == l.most:
			return 0, errSurplus
		case !ok:
			return 0, fmt.Errorf("%w: %.200s", errNoMatrix, bytes.TrimSpace(line))
		}
		l.answers = append(l.answers, answer)
		l.count.Add(1)
	}
	return len(data), nil
}

// parseAnswer reads a rectangle of whole numbers in JSON. False and true are 0 and 1.
func parseAnswer(line []byte) (_ Board, ok bool) {
	var rows [][]any
	if json.Unmarshal(line, &rows) != nil || len(rows) == 0 {
		return nil, false
	}
	board := make(Board, len(rows))
	for y, row := range rows {
		if len(row) == 0 || len(row) != len(rows[0]) {
			return nil, false
		}
		for _, cell := range row {
			number, isNumber := cell.(float64)
			if cell == true {
				number = 1
			}
			if !isNumber && cell != true && cell != false || number != float64(int32(number)) {
				return nil, false
			}
			board[y] = append(board[y], int32(number))
		}
	}
	return board, true
}

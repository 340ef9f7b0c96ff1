// Package runner has a learner's program step some boards. It knows nothing of Life.
//
// A program is a command or a source file. A command reads boards from its standard input, and writes its answers to
// its standard output. A source file has only a function, so it is joined with a harness in its own language, from the
// folder harness. A harness leaves the standard streams to the learner's code, and uses two files in its working folder:
//
//	boards    for each board its rows, its columns and then all its cells, as numbers with blanks between them
//	answers   a line with the function's name as soon as that is found, and then a line of JSON for each board
//
// Each answer is written before the next board is begun. So their number tells which board a program has failed on,
// and a file that stops growing shows a hang. From the first board of more than 1,000 cells on, a harness turns off the
// usual way to print where that is slow: learners print the whole board for each cell.
package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/life/life/internal/sys/child"
	"github.com/life/life/internal/sys/spell"
)

// A Board is a rectangle of cells. Those of an answer may be any numbers.
type Board = [][]int32

// A Program steps boards. It is not safe for concurrent use.
type Program struct {
	name    string
	command child.Command
	source  *source       // nil for a command
	startup time.Duration // how long it may take to start
}

// firstStartup is how long a program may take to start, until it has shown how long it needs.
const firstStartup = 8 * time.Second

// Command returns the program that a command line starts.
func Command(line []string) *Program {
	return &Program{name: "the command", command: child.Command{Line: line}, startup: firstStartup}
}

// Name returns what to call the program. For a source file that is the function's name, once it has run.
func (p *Program) Name() string { return p.name }

// Close removes the program's files.
func (p *Program) Close() {
	if p.source != nil {
		_ = os.RemoveAll(p.source.folder) // the verdict matters more than a temporary file
	}
}

// A Failure is a run that has not ended with an answer for each board.
type Failure struct {
	Cause   error  // a sentence that starts with "it"
	Words   string // what the program itself had to say
	OnBoard bool   // it has failed on the first board that has no answer
}

func (f *Failure) Error() string {
	if f.Words == "" {
		return f.Cause.Error()
	}
	return fmt.Sprintf("%v:\n\n%s", f.Cause, f.Words)
}

func (f *Failure) Unwrap() error { return f.Cause }

// Run starts the program once, and returns its answers to some boards. If it does not answer them all, the error is a
// [*Failure]; or it says that the program could not be started, or that ctx has ended.
func (p *Program) Run(ctx context.Context, boards []Board, limits Limits) ([]Board, error) {
	run := p.runCommand
	if p.source != nil {
		run = p.runHarness
	}
	began := time.Now()
	answers, err := run(ctx, boards, limits)
	if err == nil {
		p.startup = min(p.startup, 3*time.Since(began))
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return answers, err
}

var errExit = errors.New("it ended the whole program")

// runHarness is [Program.Run] for a source file.
func (p *Program) runHarness(ctx context.Context, boards []Board, limits Limits) ([]Board, error) {
	var numbers bytes.Buffer
	noBrackets := strings.NewReplacer("[", "", "]", "")
	for _, board := range boards {
		cells := noBrackets.Replace(fmt.Sprint(board))
		fmt.Fprintln(&numbers, len(board), len(board[0]), cells)
	}
	if err := errors.Join(p.source.write("boards", numbers.String()), p.source.write("answers", "")); err != nil {
		return nil, err
	}
	answerFile := filepath.Join(p.source.folder, "answers")
	result, runErr := p.watch(ctx, p.command, limits, func() int64 {
		if info, err := os.Stat(answerFile); err == nil {
			return info.Size()
		}
		return 0
	})
	written, err := os.ReadFile(answerFile)
	if err != nil {
		return nil, err
	}

	words := p.source.tidy(result.Stderr)
	name, lines, hasStarted := bytes.Cut(written, []byte("\n"))
	if !hasStarted {
		return nil, p.source.loadError(runErr, words)
	}
	p.name = string(name)
	list := answerList{most: len(boards)}
	if _, err := list.Write(lines); err != nil {
		return list.answers, &Failure{Cause: err, OnBoard: errors.Is(err, errNoMatrix)}
	}
	switch exit, hasExited := errors.AsType[*child.ExitError](runErr); {
	case len(list.answers) == len(boards):
		return list.answers, nil
	case runErr == nil:
		runErr = errExit
	case hasExited && exit.Signal == 0 && words != "": // the status is the harness's own
		runErr = errors.New("it crashed")
	}
	return list.answers, &Failure{Cause: runErr, Words: words, OnBoard: !errors.Is(runErr, errSlow)}
}

// runCommand is [Program.Run] for a command.
func (p *Program) runCommand(ctx context.Context, boards []Board, limits Limits) ([]Board, error) {
	answers, err := p.pipe(ctx, boards, limits)
	failure, ok := errors.AsType[*Failure](err)
	if !ok || !failure.OnBoard || errors.Is(err, errNoMatrix) {
		return answers, err
	}

	// The command may have had more answers in a buffer when it failed. So the boards that are left are run again:
	// the first alone, and then by halves.
	limits.Time = min(limits.Time, time.Second)
	suspects := boards[len(answers):]
	for count := 1; len(suspects) > 1; count = len(suspects) / 2 {
		more, err := p.pipe(ctx, suspects[:count], limits)
		again, failedAgain := errors.AsType[*Failure](err)
		switch {
		case err == nil:
			answers, suspects = append(answers, more...), suspects[count:]
		case failedAgain && len(more) < count:
			answers, suspects = append(answers, more...), suspects[len(more):count]
			failure = again
		default:
			return answers, err
		}
	}
	return answers, failure
}

// timePerCell is added to the time limit of a command, which may hold back all its answers until its input ends.
const timePerCell = 100 * time.Microsecond

// pipe runs a command once.
func (p *Program) pipe(ctx context.Context, boards []Board, limits Limits) ([]Board, error) {
	var lines bytes.Buffer
	for _, board := range boards {
		_ = json.NewEncoder(&lines).Encode(board) // numbers go into a buffer without fail
		limits.Time += timePerCell * time.Duration(len(board)*len(board[0]))
	}
	list := answerList{most: len(boards)}
	command := p.command
	command.Stdin, command.Stdout = &lines, &list
	result, err := p.watch(ctx, command, limits, list.count.Load)
	if err == nil {
		_, err = list.Write([]byte("\n")) // the last line may lack its end
	}

	failure := &Failure{Cause: err, Words: result.Stderr, OnBoard: len(list.answers) < len(boards) && !errors.Is(err, errSlow)}
	switch {
	case err != nil && result.Elapsed == 0:
		return nil, fmt.Errorf("the command cannot be run: %w", err)
	case err == nil && len(list.answers) == len(boards):
		return list.answers, nil
	case err == nil:
		failure.OnBoard = false
		failure.Cause = fmt.Errorf("it wrote %s for %s; it must read a JSON matrix a line until its input ends, and write one a line",
			spell.Plural(len(list.answers), "answer"), spell.Plural(len(boards), "board"))
		if len(list.answers) == 0 {
			failure.Words = strings.TrimSpace(result.Stdout + "\n" + result.Stderr)
		}
	case !failure.OnBoard && !errors.Is(err, errSlow) && !errors.Is(err, errSurplus):
		failure.Cause = fmt.Errorf("it answered every board, but at the end of its input %w", err)
	}
	return list.answers, failure
}

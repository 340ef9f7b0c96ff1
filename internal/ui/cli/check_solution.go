package cli

import (
	"cmp"
	"context"

	"github.com/life/life/internal/lesson"
)

// checkSolution checks the function gameOfLife in a source file.
func (p *program) checkSolution(f checkFlags, path string) error {
	return checkWith(p, f, lesson.Exercise.CheckFile, path)
}

// checkFilter checks a command that reads boards and writes their next generations.
func (p *program) checkFilter(f checkFlags, line []string) error {
	return checkWith(p, f, lesson.Exercise.CheckCommand, line)
}

func checkWith[T any](p *program, f checkFlags, check func(lesson.Exercise, context.Context, T) (*lesson.Verdict, error), subject T) error {
	if f.rule.Grid().String() != "" {
		return usagef("the rule %v names a grid, but the boards have many sizes, and dead cells around them", f.rule)
	}
	var exercise lesson.Exercise
	exercise.Rule = f.rule
	ctx := p.signals.context()
	switch verdict, err := check(exercise, ctx, subject); {
	case f.json && ctx.Err() == nil:
		return cmp.Or(writeJSON(stdout{}, verdict), err, printVerdict("", verdict.Right))
	case err != nil:
		return err
	default:
		return printVerdict(verdict.String(), verdict.Right)
	}
}

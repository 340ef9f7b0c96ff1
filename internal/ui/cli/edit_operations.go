package cli

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/cells"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/world"
)

// An operation is one flag of edit. It is a motion, unless it has a box, some generations or another pattern.
type operation struct {
	name        string // as it was typed
	motion      quad.Motion
	box         cells.Box
	generations *big.Int
	other       string
	mix         quad.Mix
}

// addOperations gives a command the flags that each add to a list of operations.
func addOperations(command *cobra.Command, list *[]operation) {
	add := func(flag, usage string, parse func(string) (operation, error)) {
		addFlag(command, list, func(text string) ([]operation, error) {
			o, err := parse(text)
			o.name = fmt.Sprintf("--%s %.60s", flag, text)
			return append(*list, o), err
		}, flag, "", usage)
		markRepeatable(command, flag)
	}
	offer := func(flag string, words ...string) {
		_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)) // the flag is new
	}
	combine := func(flag, usage string, mix quad.Mix) {
		add(flag, usage, func(text string) (operation, error) {
			if text == "" {
				return operation{}, errors.New("expected a pattern")
			}
			return operation{other: text, mix: mix}, nil
		})
		_ = command.RegisterFlagCompletionFunc(flag, completePatterns) // the flag is new
	}

	add("turn", "turn clockwise about the cell (0, 0) by `DEGREES`: 90, 180, 270 or any multiple of 90", func(text string) (o operation, err error) {
		degrees, err := strconv.Atoi(text)
		if err != nil {
			return o, errors.New("expected a multiple of 90")
		}
		o.motion.Orientation, err = quad.Turn(degrees)
		return o, err
	})
	offer("turn", "90", "180", "270")
	add("flip", "flip in some `WAY`: x to (-x, y), y to (x, -y), or diagonal to (y, x)", func(text string) (operation, error) {
		way, ok := map[string]quad.Orientation{"x": quad.FlipX, "y": quad.FlipY, "diagonal": quad.FlipDiagonal}[strings.ToLower(text)]
		if !ok {
			return operation{}, errors.New("expected x, y or diagonal")
		}
		return operation{motion: quad.Motion{Orientation: way}}, nil
	})
	offer("flip", "x", "y", "diagonal")
	add("move", "move right and down by `DX,DY`: 10,-3 or 1e20,2^100", func(text string) (o operation, err error) {
		o.motion, err = parseMove(text)
		return o, err
	})
	add("crop", "keep the cells in the box `X,Y,WxH`", func(text string) (o operation, err error) {
		o.box, err = parseView(text)
		return o, err
	})
	add("advance", "run `N` generations", func(text string) (o operation, err error) {
		o.generations, err = spell.ParseCount(text)
		return o, err
	})
	combine("or", "add the live cells of `PATTERN`, where it lies", quad.Or)
	combine("and", "keep the cells that are alive in `PATTERN` too", quad.And)
	combine("xor", "keep the cells that differ from those of `PATTERN`", quad.Xor)
	combine("minus", "remove the cells that are alive in `PATTERN`", quad.Minus)
}

func parseMove(text string) (quad.Motion, error) {
	parts := strings.Split(strings.ReplaceAll(text, " ", ""), ",")
	if len(parts) != 2 || len(parts[1]) == 3 && parts[1][0] == '0' { // as in 1,000
		return quad.Motion{}, errors.New("expected two distances, with no comma inside either, as in 1000,-3")
	}
	dx, err := parseSigned(parts[0])
	if err != nil {
		return quad.Motion{}, err
	}
	dy, err := parseSigned(parts[1])
	return quad.Motion{DX: dx, DY: dy}, err
}

// parseSigned reads a count that may have a sign.
func parseSigned(text string) (*big.Int, error) {
	digits, negative := strings.CutPrefix(text, "-")
	if !negative {
		digits = strings.TrimPrefix(text, "+")
	}
	n, err := spell.ParseCount(digits)
	if err == nil && negative {
		n.Neg(n)
	}
	return n, err
}

// An editor turns operations into edits.
type editor struct {
	*console
	source   *source
	output   string
	patterns []world.Pattern // that have been read: the one that is edited, and then the others
}

func (e *editor) read(argument string) (world.Pattern, error) {
	document, err := e.source.Document(argument)
	if err != nil {
		return world.Pattern{}, err
	}
	defer document.Close()
	pattern, err := world.NewPattern(document.Source, e.source.Options, e.patterns...)
	if err != nil {
		return pattern, err
	}
	e.warnOfAll(pattern.Warnings)
	e.patterns = append(e.patterns, pattern)
	return pattern, pattern.State().Partial.Protect(e.output)
}

// prepare reads what an operation needs.
func (e *editor) prepare(o operation) (world.Edit, error) {
	switch {
	case !o.box.Empty():
		return world.Crop(o.box), nil
	case o.generations != nil:
		return world.Advance(world.Run{Kinds: e.source.Kinds, Engine: e.source.Engine, Threads: e.source.Threads, Step: e.running(o.generations), Sweep: debug.FreeOSMemory}), nil
	case o.other != "":
		other, err := e.read(o.other)
		return world.Mix(o.mix, other), err
	}
	return world.Move(o.motion), nil
}

// running returns a function that runs n generations, and shows its progress.
func (c *console) running(n *big.Int) func(context.Context, *world.World) error {
	return func(ctx context.Context, w *world.World) error {
		ctx, stop := c.showRun(ctx, w.Generation, new(big.Int).Add(w.Generation, n))
		defer stop()
		return w.Jump(ctx, n)
	}
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/life/life/fault"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/job"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/world"
)

type editFlags struct {
	*source
	operations []operation
	output     string
}

func (p *program) editCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "edit PATTERN OPERATION...",
		Short: "Turn, flip, move, crop, advance and combine patterns",
		Long: `Turn, flip, move, crop, advance and combine patterns of any size. The operations apply from left
to right, and may repeat. The result keeps the first pattern's rule, grid, generation, name and comments.

` + aboutPatterns,
		Example: `  life edit gosper-gun --flip x --move 100,0 --or gosper-gun -o two-guns.rle
  life edit glider --advance 2 --turn 90 --move 14,1 --or glider | life identify -
  life edit a.mc --xor b.mc -o difference.mc`,
		Args: func(_ *cobra.Command, arguments []string) error {
			if len(arguments) == 0 {
				return errors.New("edit takes a pattern and some operations, as in: life edit glider --turn 90")
			} else if len(arguments) > 1 {
				return fmt.Errorf("edit takes one pattern, but got %.60q and %.60q; write to a file with -o, and add a pattern with --or", arguments[0], arguments[1])
			}
			return nil
		},
	}
	f := new(editFlags)
	addOperations(command, &f.operations)
	command.Flags().StringVarP(&f.output, "output", "o", "-", "write `FILE`; - is RLE on standard output")
	f.source = newSource(command)
	f.addRuleFlag()
	f.addEngineFlags()
	command.RunE = func(_ *cobra.Command, arguments []string) error { return p.edit(f, arguments[0]) }
	return command
}

func (p *program) edit(f *editFlags, argument string) error {
	out, err := f.plan(argument)
	if err != nil {
		return err
	}
	// Patterns lie on Go's heap, where each operation leaves the last as garbage. They hold no pointers, so to collect
	// often costs little.
	debug.SetMemoryLimit(cmp.Or(f.Memory, mem.Default()))
	debug.SetGCPercent(25)
	pattern, edits, err := p.readEdits(f, argument)
	if err != nil {
		return withAdvice(err)
	}
	ctx := p.signals.context()
	if pattern, err = pattern.Edited(ctx, edits); err == nil {
		p.warnOfAll(pattern.Warnings)
		err = p.writeEdited(ctx, f.output, out, pattern.State())
	}
	if _, ok := errors.AsType[*fault.Misfit](err); ok {
		return fmt.Errorf("%w; --plane takes it off its board", err)
	}
	return withAdvice(err)
}

// plan checks the flags and the output, and returns the output's format.
func (f *editFlags) plan(argument string) (format.Format, error) {
	if err := f.check([]string{argument}); err != nil {
		return format.Format{}, err
	}
	inputs := []string{argument}
	for _, o := range f.operations {
		inputs = append(inputs, o.other)
	}
	if first := slices.Index(inputs, "-"); first >= 0 && slices.Contains(inputs[first+1:], "-") {
		return format.Format{}, usagef("standard input holds one pattern, so - can be given only once")
	}
	if f.output == "-" {
		return format.Named(".rle")
	}
	out, err := format.Named(f.output)
	if err != nil {
		return out, usagef("%w; for a picture, pipe the result into: life convert - FILE", err)
	}
	return out, safefile.Check(f.output)
}

// readEdits reads all the patterns, so that what is wrong with a file is found before the work starts.
func (c *console) readEdits(f *editFlags, argument string) (pattern world.Pattern, edits []world.Edit, err error) {
	e := editor{console: c, source: f.source, output: f.output}
	if pattern, err = e.read(argument); err != nil {
		return pattern, nil, err
	}
	for _, o := range f.operations {
		edit, err := e.prepare(o)
		if err != nil {
			return pattern, nil, err
		}
		edits = append(edits, edit.Named(o.name))
	}
	return pattern, edits, nil
}

func (c *console) writeEdited(ctx context.Context, name string, f format.Format, s state.State) error {
	write := func(w io.Writer) error { return f.Write(abortable{ctx, w}, s) }
	if name == "-" {
		if err := f.Check(s); err != nil { // RLE has every state
			return fmt.Errorf("%w: add -o FILE.mc", err)
		}
		return write(safefile.Impatient(ctx, stdout{}, nil))
	}
	err := f.Check(s)
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	} else {
		err = safefile.WriteContext(ctx, name, true, write)
	}
	if loss := f.Loss(name, s.Rule); err == nil && loss != nil {
		c.warn(loss.Error())
	}
	if err == nil || ctx.Err() != nil || errors.Is(err, format.ErrStates) {
		return err
	}
	_, where := job.Rescue(name, s)
	return errors.Join(err, where)
}

// An abortable writer fails once its context has ended. An edit can be made again, so unlike a run it is not finished
// after Ctrl-C.
type abortable struct {
	ctx context.Context
	to  io.Writer
}

func (w abortable) Write(data []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.to.Write(data)
}

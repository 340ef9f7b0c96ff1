package speedup

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"math/bits"
	"os"
	"slices"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A wrongCellsError says that a run has ended with other cells than it should. No time of such a study is reported.
type wrongCellsError struct{ error }

// check reads the outputs of a program's run, and returns their checksum, or "" if it has none. If the program was
// given the start, their cells must be those that life gets.
func (f *files) check(ctx context.Context, c Config) (checksum string, err error) {
	for _, ending := range c.subject.program.outputs {
		checksum, err = f.checkOutput(ctx, c, ending)
		if err != nil {
			return "", err
		}
	}
	return checksum, nil
}

// checkOutput is [files.check] for the output with some ending.
func (f *files) checkOutput(ctx context.Context, c Config, ending string) (string, error) {
	path, err := f.path("output" + ending)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", fmt.Errorf("it wrote no file at {output%s}", ending)
	}
	got, err := f.checksumOf(path, c.Rule, false)
	if err != nil {
		return "", fmt.Errorf("its {output%s} cannot be read: %w", ending, err)
	}
	if !c.subject.takesStart() {
		return got, nil
	}
	wanted, err := f.rightChecksum(ctx, c)
	if err != nil || got == wanted {
		return got, err
	}
	if isPicture(ending) {
		if inverted, _ := f.checksumOf(path, c.Rule, true); inverted == wanted { // its live cells are the light ones
			return wanted, nil
		}
	}
	return "", f.explain(ctx, c, path)
}

// read opens a file of a rule's whole board. In an image dark is alive, unless it is inverted.
func (f *files) read(path string, r rule.Rule, invert bool) (*world.World, error) {
	document, err := input.Open(path, input.Options{Invert: invert, IsStrict: true, Memory: f.memory})
	if err != nil {
		return nil, err
	}
	defer document.Close()
	if width, height := r.Grid().Size(); document.Matrix && document.Width > 0 && (document.Width != width || document.Height != height) {
		return nil, fmt.Errorf("it has %d×%d cells, and the board %d×%d", document.Width, document.Height, width, height)
	}
	return world.New(document.Source, world.Options{Rule: r, Memory: f.memory})
}

func (f *files) checksumOf(path string, r rule.Rule, invert bool) (string, error) {
	w, err := f.read(path, r, invert)
	if err != nil {
		return "", err
	}
	defer w.Close()
	return w.Cells().Checksum().String(), nil
}

// rightEnd returns the world that a run should end with.
func (f *files) rightEnd(ctx context.Context, c Config) (*world.World, error) {
	w, err := f.start(c.Rule)
	if err != nil {
		return nil, err
	}
	if err := w.Jump(ctx, big.NewInt(c.Generations)); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// rightChecksum returns the checksum of [files.rightEnd], which it works out only once.
func (f *files) rightChecksum(ctx context.Context, c Config) (string, error) {
	key := Config{Rule: c.Rule, Generations: c.Generations}
	if f.checksums[key] == "" {
		w, err := f.rightEnd(ctx, c)
		if err != nil {
			return "", err
		}
		defer w.Close()
		f.checksums[key] = w.Cells().Checksum().String()
	}
	return f.checksums[key], nil
}

// explain returns the error for an output whose cells are wrong, which says where they are.
func (f *files) explain(ctx context.Context, c Config, path string) error {
	got, err := f.read(path, c.Rule, false)
	if err != nil {
		return err
	}
	defer got.Close()
	wanted, err := f.rightEnd(ctx, c)
	if err != nil {
		return err
	}
	defer wanted.Close()
	message := fmt.Sprintf("after %s of %s on the %s, %v",
		c.lengthName(), c.ruleName(), c.boardName(), differences(got.Cells(), wanted.Cells(), c.board()))
	if slices.ContainsFunc(c.subject.program.inputs, isPicture) {
		message += "; in the start that it is given, black is alive"
	}
	return wrongCellsError{errors.New(message)}
}

// mostLines is the most rows, or columns, that a message lists.
const mostLines = 8

// A difference is where two boards differ. Rows and columns count from 0 at the top left.
type difference struct {
	cells         int64
	first         [2]int64 // the row and the column
	rows, columns []int64  // all that have a wrong cell, or else more than mostLines of them
}

// differences compares two sets of cells on a board.
func differences(a, b field.Field, board field.Rect) (d difference) {
	nextOfB, stop := iter.Pull2(field.PlaneRows(b, board.Window()))
	defer stop()
	words := field.Words(board.W)
	for y, rowOfA := range field.PlaneRows(a, board.Window()) {
		_, rowOfB, _ := nextOfB()
		for i := range words {
			var wrong uint64
			for plane := range rowOfA {
				wrong |= rowOfA[plane][i] ^ rowOfB[plane][i]
			}
			for ; wrong != 0; wrong &= wrong - 1 {
				d.add(y, 64*i+int64(bits.TrailingZeros64(wrong)))
			}
		}
	}
	slices.Sort(d.columns)
	return d
}

func (d *difference) add(row, column int64) {
	if d.cells == 0 {
		d.first = [2]int64{row, column}
	}
	d.cells++
	if len(d.rows) <= mostLines && !slices.Contains(d.rows, row) {
		d.rows = append(d.rows, row)
	}
	if len(d.columns) <= mostLines && !slices.Contains(d.columns, column) {
		d.columns = append(d.columns, column)
	}
}

// String names the rows or the columns of the wrong cells if they are few, as they are where parts meet.
func (d difference) String() string {
	first := fmt.Sprintf("row %d, column %d", d.first[0], d.first[1])
	if d.cells == 1 {
		return "the cell in " + first + " is wrong"
	}
	name, lines := "row", d.rows
	if len(d.columns) < len(d.rows) {
		name, lines = "column", d.columns
	}
	count := spell.Count(big.NewInt(d.cells))
	if len(lines) > mostLines {
		return fmt.Sprintf("%s cells are wrong, the first in %s", count, first)
	}
	if len(lines) > 1 {
		name += "s"
	}
	return fmt.Sprintf("%s cells are wrong, all in %s %s", count, name, strings.ReplaceAll(strings.Trim(fmt.Sprint(lines), "[]"), " ", ", "))
}

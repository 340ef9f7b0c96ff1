package job

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A table is the population and the bounds at each sample, as CSV. With more than two states it has a count for each too.
type table struct {
	name    string
	file    *safefile.File
	text    *bufio.Writer // it keeps the first error for Flush
	sampled bool
}

const firstColumns = "generation,population,x,y,width,height"

func tableHeader(r rule.Rule) string {
	columns := []string{firstColumns}
	if states := automaton.Of(r).States(); states > 2 {
		for state := 1; state < states; state++ {
			columns = append(columns, fmt.Sprint("state_", state))
		}
	}
	return strings.Join(columns, ",")
}

func (t *table) String() string                   { return t.name }
func (t *table) needsCanvas(picture.Options) bool { return false }
func (t *table) check(*pass) error                { return nil }

func (t *table) open(ctx context.Context, p *pass) (err error) {
	isContinued, err := t.isContinued(p)
	if errors.Is(err, errReshaped) {
		old := t.name
		t.name = safefile.NumberedName(old)
		p.Warn(fmt.Sprintf("%s is kept, and the new rows go to %s, since %v", old, t.name, err))
	} else if err != nil {
		return fmt.Errorf("cannot go on with %s: %w", t.name, err)
	}
	t.file, err = safefile.Create(ctx, t.name)
	if err != nil {
		return err
	}
	t.text = bufio.NewWriter(t.file)
	fmt.Fprintln(t.text, tableHeader(p.world.Rule))
	if !isContinued {
		return nil
	}
	if err := t.copyEarlierRows(p); err != nil {
		t.file.Discard()
		return fmt.Errorf("cannot go on with %s: %w", t.name, err)
	}
	return nil
}

// tableRow returns the row of a world's present generation.
func tableRow(w *world.World) string {
	cells, bounds := w.Cells(), ",,0,0" // no cell has no place
	if b := cells.Bounds(); !b.Empty() {
		bounds = fmt.Sprintf("%v,%v,%v,%v", b.X, b.Y, b.Width, b.Height)
	}
	row := fmt.Appendf(nil, "%v,%v,%s", w.Generation, cells.Population(), bounds)
	for _, count := range w.StateCounts() {
		row = fmt.Appendf(row, ",%v", count)
	}
	return string(row)
}

func (t *table) sample(_ context.Context, p *pass) error {
	row := tableRow(p.world)
	if err := p.world.Cells().Err(); err != nil {
		return err
	}
	t.sampled = true
	_, err := fmt.Fprintln(t.text, row)
	return err
}

func (t *table) secure() error {
	if !t.sampled || safefile.IsStream(t.name) { // a stream could block, and cannot be continued
		return nil
	}
	if err := t.text.Flush(); err != nil {
		return err
	}
	return t.file.Publish()
}

func (t *table) close(*pass) error {
	defer t.file.Discard()
	if !t.sampled {
		return nil
	}
	if err := t.text.Flush(); err != nil {
		return err
	}
	return t.file.Commit(true)
}

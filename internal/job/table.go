package job

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/sys/stopwatch"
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
	cells, zero := w.Cells(), new(big.Int)
	numbers := []*big.Int{w.Generation, cells.Population(), nil, nil, zero, zero} // no cell has no place
	if b := cells.Bounds(); !b.Empty() {
		numbers = append(numbers[:2], b.X, b.Y, b.Width, b.Height)
	}
	row := make([]byte, 0, 128)
	for _, n := range append(numbers, w.StateCounts()...) {
		if n != nil && n.IsInt64() { // which is several times as fast
			row = strconv.AppendInt(row, n.Int64(), 10)
		} else if n != nil {
			row = n.Append(row, 10)
		}
		row = append(row, ',')
	}
	return string(row[:len(row)-1])
}

func (t *table) sample(ctx context.Context, p *pass) error {
	watch := stopwatch.Of(ctx)
	defer watch.Enter(watch.Enter(stopwatch.Counting))
	row := tableRow(p.world)
	if err := p.world.Cells().Err(); err != nil {
		return err
	}
	t.sampled = true
	_, err := fmt.Fprintln(t.text, row)
	return err
}

func (t *table) secure(context.Context) error {
	if !t.sampled || safefile.IsStream(t.name) { // a stream could block, and cannot be continued
		return nil
	}
	if err := t.text.Flush(); err != nil {
		return err
	}
	return t.file.Publish()
}

func (t *table) close(context.Context, *pass) error {
	defer t.file.Discard()
	if !t.sampled {
		return nil
	}
	if err := t.text.Flush(); err != nil {
		return err
	}
	return t.file.Commit(true)
}

// isContinued reports whether the old file is the table of the run that this one continues. It is if it has the present
// row. A checkpoint may fall between two rows, so a run that goes on from one only needs it to have no other in that place.
func (t *table) isContinued(p *pass) (bool, error) {
	now := p.world.Generation
	if now.Sign() == 0 || !safefile.Holds(t.name) {
		return false, nil
	}
	isOurs, present := p.Continues, tableRow(p.world)
	err := readRows(t.name, tableHeader(p.world.Rule), func(generation *big.Int, row string) {
		if generation.Cmp(now) == 0 { // a kill may have cut its last number
			isOurs = row == present || p.Continues && strings.HasPrefix(present, row)
		}
	})
	return isOurs && err == nil, err
}

// copyEarlierRows copies the old file's rows from before the present generation. Any after it will be written again.
func (t *table) copyEarlierRows(p *pass) error {
	now := p.world.Generation
	var latest *big.Int
	err := readRows(t.name, tableHeader(p.world.Rule), func(generation *big.Int, row string) {
		if generation.Cmp(now) < 0 {
			fmt.Fprintln(t.text, row)
			latest = generation
		}
	})
	if latest != nil && p.Continues && new(big.Int).Sub(now, latest).Cmp(p.Every) > 0 {
		p.Warn(fmt.Sprintf("%s has no rows between generations %s and %s", t.name, spell.Exactly(latest), spell.Exactly(now)))
	}
	return err
}

// errReshaped is the error for a table of ours that someone has worked on. To rewrite it would lose that work.
var errReshaped = errors.New("its rows or its columns have been edited")

// readRows gives take the rows of a file that has some header, as we write them: a spreadsheet may have saved it
// meanwhile. The last may have been cut short by a kill, and is then left out. Any other file has no rows.
func readRows(name, header string, take func(generation *big.Int, row string)) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, longestRow)
	plain := strings.NewReplacer(";", ",", "\t", ",", `"`, "", " ", "")
	lines.Scan()
	if plain.Replace(lines.Text()) != header {
		return checkOtherFile(lines)
	}
	for isCut := false; lines.Scan(); {
		row := plain.Replace(lines.Text())
		if strings.Trim(row, ",") == "" {
			continue
		}
		first, _, _ := strings.Cut(row, ",")
		generation, isNumber := new(big.Int).SetString(first, 10)
		commas, due := strings.Count(row, ","), strings.Count(header, ",")
		if isCut || !isNumber || commas > due || strings.Trim(row, "-,0123456789") != "" {
			return errReshaped
		}
		isCut = commas < due
		if !isCut {
			take(generation, row)
		}
	}
	return lines.Err()
}

// checkOtherFile looks at the top of a file, whose first line has been scanned and is not the header that was expected.
// It may be a table of ours all the same: under another number of states, or else reshaped.
func checkOtherFile(lines *bufio.Scanner) error {
	const topLines = 10
	if regexp.MustCompile(`^` + firstColumns + `(,state_\d+)*$`).MatchString(lines.Text()) {
		return nil
	}
	for range topLines {
		if line := strings.ToLower(lines.Text()); strings.Contains(line, "generation") && strings.Contains(line, "population") {
			return errReshaped
		}
		lines.Scan()
	}
	return nil
}

// longestRow leaves room for the counts of all states, with as many digits as a tree can need.
const longestRow = 16 << 20

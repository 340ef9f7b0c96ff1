package job

import (
	"bufio"
	"errors"
	"fmt"
	"math/big"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/spell"
)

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

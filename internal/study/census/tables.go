package census

import (
	"crypto/md5"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/sys/spell"
)

// WriteCSV writes a row for each kind of object.
func (c *Census) WriteCSV(w io.Writer) error {
	rows := [][]string{{"apgcode", "name", "count", "share"}}
	for i := range maxSamples {
		rows[0] = append(rows[0], fmt.Sprint("soup_", i+1))
	}
	for _, e := range c.Entries() {
		row := make([]string, len(rows[0]))
		copy(row, append([]string{e.Code, e.Name, fmt.Sprint(e.Objects), strconv.FormatFloat(e.Share, 'g', 6, 64)}, c.SoupNames(e.Samples)...))
		for i, cell := range row {
			row[i] = spell.Cell(cell)
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// WriteHaul writes the census as apgsearch logs a haul.
func (c *Census) WriteHaul(w io.Writer, version string) error {
	var text strings.Builder
	fmt.Fprintf(&text, "@VERSION life-%s\n@MD5 %x\n@ROOT %s\n", version, md5.Sum([]byte(c.Seed)), spell.Printable(c.Seed))
	fmt.Fprintf(&text, "@RULE %s\n@SYMMETRY %v\n", spell.Printable(automaton.Of(c.Rule).CatagolueName()), c.Symmetry)
	entries, total := c.entriesAndRecords(), c.sum(func(string) bool { return true })
	fmt.Fprintf(&text, "@NUM_SOUPS %d\n@NUM_OBJECTS %d\n\n@CENSUS TABLE\n", c.Soups, total)
	for _, e := range entries {
		fmt.Fprintln(&text, e.Code, e.Objects)
	}
	text.WriteString("\n@SAMPLE_SOUPIDS\n")
	for _, e := range entries {
		fmt.Fprintln(&text, e.Code, strings.Trim(fmt.Sprint(e.Samples), "[]"))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

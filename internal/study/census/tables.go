package census

import (
	"crypto/md5"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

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
			row[i] = inert(cell)
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// formulaStart matches a sign that starts a formula, for a spreadsheet that ends a cell at the mark before it.
var formulaStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[,;][\s"']*[=+@-]`) })

// inert escapes what in a soup's name could act on a terminal or a spreadsheet. The name itself starts with "soup:".
func inert(name string) string {
	return formulaStart().ReplaceAllStringFunc(spell.Printable(name), func(start string) string {
		last := len(start) - 1
		return fmt.Sprintf(`%s\u%04x`, start[:last], start[last])
	})
}

// WriteHaul writes the census as apgsearch logs a haul.
func (c *Census) WriteHaul(w io.Writer, version string) error {
	var text strings.Builder
	fmt.Fprintf(&text, "@VERSION life-%s\n@MD5 %x\n@ROOT %s\n", version, md5.Sum([]byte(c.Seed)), spell.Printable(c.Seed))
	fmt.Fprintf(&text, "@RULE %s\n@SYMMETRY %v\n", strings.ToLower(strings.ReplaceAll(c.Rule.String(), "/", "")), c.Symmetry)
	fmt.Fprintf(&text, "@NUM_SOUPS %d\n@NUM_OBJECTS %d\n\n@CENSUS TABLE\n", c.Soups, c.Objects())
	entries := c.Entries()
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

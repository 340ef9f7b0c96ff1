package format

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/sys/spell"
)

var (
	rleHeaderStart = regexp.MustCompile(`(?i)^(x|y|rule)[\s\x{a0}]*=`)
	// rleCellsInHeader finds the cells in a header that has lost its line break.
	rleCellsInHeader = regexp.MustCompile(`\s([\w.]*\$|[\dbo]*o[\dbo]*(!|\s|$)|[\d.p-y]*[A-X][\d.A-Xp-y]*!)`)
)

// IsRLEHeader reports whether line starts as the header of RLE does.
func IsRLEHeader(line string) bool { return rleHeaderStart.MatchString(line) }

// IsBareRLE reports whether a text starts with RLE's cells. A ! at the start of a line may be a picture's comment.
func IsBareRLE(text string) bool {
	cells, _, ended := strings.Cut(text, "!")
	return HasBareStates(text) || scan.Only(cells, "bo$0123456789 \t\n") &&
		(strings.Contains(cells, "$") || ended && strings.Contains(cells, "o") && !strings.HasSuffix(cells, "\n"))
}

// HasBareStates reports whether a text starts with the cells of many-state RLE, up to their !. Those of one row must
// be no row of a picture.
func HasBareStates(text string) bool {
	cells, _, ended := strings.Cut(text, "!")
	return ended && scan.Only(cells, ".$0123456789ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy\n") && strings.ContainsFunc(cells, unicode.IsUpper) &&
		(strings.Contains(cells, "$") || !strings.Contains(cells, "\n") && !strings.ContainsAny(cells, "OX"))
}

// ReadRLE reads RLE, in some [Layout].
func (d *Decoder) ReadRLE() error {
	d.File.Streams = d.Layout.HasHeader
	if err := d.rleComments(d.Layout.Comments, true); err != nil {
		return err
	}
	sized, named := false, false
	if d.Layout.HasHeader {
		line, _ := d.NextLine()
		if at := rleCellsInHeader.FindStringIndex(line); at != nil && !strings.HasSuffix(line[:at[0]], "rule =") {
			d.Unread(line[at[0]:])
			line = line[:at[0]]
		}
		var err error
		sized, named, err = d.rleHeader(scan.Trim(line))
		for err == nil && bytes.HasPrefix(bytes.TrimLeft(d.Ahead(256), scan.Blanks+"\n"), []byte("#")) { // some programs put the comments here
			err = d.rleComments(1, !named)
		}
		if err != nil {
			return err
		}
	}
	isPlain := !sized && !named && !d.Layout.ManyStates
	d.SetSpans(func(s *Spanner) error {
		return (&rleCursor{Decoder: d, out: s, isPlain: isPlain}).read(sized)
	})
	return nil
}

// rleComments reads some lines that are comments or empty.
func (d *Decoder) rleComments(count int, mayNameRule bool) (err error) {
	for ; count > 0 && err == nil; count-- {
		line, _ := d.NextLine()
		line = scan.Trim(line)
		value, namesRule := d.rleRuleComment(line)
		switch {
		case namesRule && mayNameRule:
			d.nameRule(value)
		case namesRule, !scan.IsComment(line), rleOffset.MatchString(line):
		case strings.HasPrefix(line, "#CXRLE"):
			err = d.rleExtension(line)
		default:
			err = d.hashLine(line)
		}
	}
	return err
}

// rleOffset matches a position that Golly ignores, and so do we.
var rleOffset = regexp.MustCompile(`^#[PR](\s+[-+]?\d+[\s,]+[-+]?\d+|\s*$)`)

// rleRuleComment returns the rule in a line "#r 23/3" or "#R 23/3". Beside a header, #R may also be a remark.
func (d *Decoder) rleRuleComment(line string) (value string, ok bool) {
	if value, ok := tagged(line, "#r"); ok {
		return value, true
	}
	value, ok = tagged(line, "#R")
	return value, ok && !rleOffset.MatchString(line) && (!d.Layout.HasHeader || strings.Contains(value, "/"))
}

// rleExtension reads Golly's "#CXRLE Pos=-5,7 Gen=100".
func (d *Decoder) rleExtension(line string) (err error) {
	for word := range strings.FieldsSeq(strings.NewReplacer(" = ", "=", ", ", ",").Replace(line)) {
		switch {
		case err != nil:
		case scan.HasPrefixFold(word, "Pos="):
			err = d.setPosition(word[4:])
		case scan.HasPrefixFold(word, "Gen="):
			err = d.setGeneration(word[4:])
		case word == ownRuleWord:
			d.Ref.IsOwn = true
		}
	}
	return err
}

// rleHeader reads "x = 3, y = 3, rule = B3/S23". A value can hold commas, so it ends where the next key starts.
// It reports whether the line gives both sizes, and whether it names the rule.
func (d *Decoder) rleHeader(line string) (sized, named bool, err error) {
	sizes := 0
	parts := strings.Split(line, "=")
	key := parts[0]
	for i, value := range parts[1:] {
		nextKey := ""
		if value = strings.TrimSpace(value); i+2 < len(parts) {
			if cut := strings.LastIndexAny(value, ", \t;"); cut >= 0 {
				value, nextKey = value[:cut], value[cut+1:]
			}
		}
		value = strings.TrimRight(value, ", \t;")
		switch key = strings.ToLower(strings.TrimSpace(key)); key {
		case "rule":
			d.nameRule(value)
			named = value != ""
		case "x", "y":
			size, err := spell.ParseBig(value)
			if err != nil || size.Sign() < 0 {
				return false, false, d.Errorf("expected a size after %q, found %.30q", key+" =", value)
			}
			*map[string]*int64{"x": &d.Width, "y": &d.Height}[key] = field.AtMost(size, field.Reach)
			sizes++
		}
		key = nextKey
	}
	return sizes > 1, named, nil
}

// An rleCursor is the state of reading RLE's cells.
type rleCursor struct {
	*Decoder
	out         *Spanner
	isPlain     bool // only b, o and $ are cells
	x, y, count int64
	width       int64
	// One of the letters p to y, whose meaning is still open. Before a capital it adds to the state; alone it is state 1.
	prefix byte
}

// rleLetters is the number of states that the capitals stand for.
const rleLetters = 24

// feed reads cells up to a character that is not one: a line break, a ! or a #. It returns the bytes that it used.
func (c *rleCursor) feed(data []byte) (used int, err error) {
	for i := 0; i < len(data); i++ {
		char := data[i]
		if c.prefix != 0 && char > ' ' && (char < 'A' || char > 'X') {
			c.endPrefix()
		}
		if scan.IsDigit(char) {
			if c.count > field.Reach/10 {
				return i, c.Errorf("a count is larger than 2^60")
			}
			c.count = 10*c.count + int64(char-'0')
			continue
		}
		count := max(c.count, 1)
		switch char {
		case 'b':
		case 'o':
			c.out.run(c.x, c.y, count)
		case '$':
			c.width = max(c.width, c.x)
			c.x, c.y = -count, c.y+count
		case '\n', '!', '#':
			return i, nil
		case ' ', '\t', 0xc2, 0xa0, 0x1a: // with the two bytes of a no-break space, and the end mark of DOS
			continue
		default:
			if 'p' <= char && char <= 'y' && !c.isPlain && c.x+count <= field.Reach {
				c.prefix = char
				continue
			}
			if err := c.otherCell(char, count); err != nil {
				return i, err
			}
		}
		if c.x, c.count = c.x+count, 0; c.x > field.Reach || c.y > field.Reach {
			return i, c.Errorf("the pattern is more than 2^60 cells across")
		}
		if (char == 'b' || char == 'o') && c.x < field.Reach-64 {
			cells, length, used := shortRuns(data[i+1:])
			c.out.word(c.x, c.y, cells)
			c.x, i = c.x+length, i+used
		}
	}
	return len(data), nil
}

// shortRuns reads as many runs of b and o as fit into a word. In a soup no character can be foreseen, so it tells them
// apart by arithmetic and does not branch.
func shortRuns(data []byte) (cells uint64, length int64, used int) {
	const plain = uint64(1<<10 - 1 | 1<<('b'-'0') | 1<<('o'-'0'))
	var count, filled uint64
	for i, char := range data {
		isLetter, isLive := -uint64(char>>6&1), -uint64(char&1)
		run := max(count, 1) & isLetter
		count = (10*count + uint64(char-'0')) &^ isLetter
		if plain>>(char-'0')&1 == 0 || max(filled+run, count) > 63 {
			break
		}
		cells |= (1<<(run%64) - 1) << (filled % 64) & isLive
		filled, used = filled+run, max(used, (i+1)&int(isLetter))
	}
	return cells, int64(filled), used
}

// endPrefix takes a prefix that no capital follows, if there is one, for live cells.
func (c *rleCursor) endPrefix() {
	if c.prefix != 0 {
		count := max(c.count, 1)
		c.out.run(c.x, c.y, count)
		c.x, c.count, c.prefix = c.x+count, 0, 0
	}
}

func (c *rleCursor) otherCell(char byte, count int64) error {
	switch {
	case c.isPlain:
	case char == '.':
		return nil
	case 'a' <= char && char <= 'z':
		c.out.run(c.x, c.y, count)
		return nil
	case 'A' <= char && char <= 'X':
		state := int(char-'A') + 1
		if c.prefix != 0 {
			state, c.prefix = state+rleLetters*int(c.prefix-'p'+1), 0
		}
		if state >= c.States() {
			return c.lacks(state)
		}
		c.out.Paint(c.x, c.y, count, uint8(state))
		return nil
	}
	return c.Errorf("expected a count, b, o, $ or !, found %q", []byte{char})
}

// read reads the cells, which come after a header with both sizes or not.
func (c *rleCursor) read(sized bool) error {
	for data := c.Available(); len(data) > 0 && !c.out.stopped; data = c.Available() {
		used, err := c.feed(data)
		if err != nil {
			return err
		}
		if used == len(data) {
			c.Pass(data)
			continue
		}
		stop := data[used]
		c.Pass(data[:used+1])
		switch stop {
		case '!':
			if !c.Layout.HasHeader {
				c.Width, c.Height = max(c.width, c.x), c.y+min(c.x, 1)
			}
			return c.rleTrailer()
		case '#':
			comment, _ := c.NextLine()
			if err := c.hashLine("#" + comment); err != nil {
				return err
			}
		}
	}
	c.endPrefix()
	switch rows := c.y + min(c.x, 1); {
	case c.Layout.HasHeader && !sized && rows == 0:
		return c.Errorf("this is not a pattern: it starts as RLE does, but has neither a whole header nor cells")
	case c.isPlain:
		return c.Errorf("expected ! at the end of RLE that has no whole header; is the file cut short?")
	case rows < c.Height:
		return c.Errorf("the file ends after %d of %d rows; is it cut short?", rows, c.Height)
	}
	const doubt = "the closing ! is missing, so the last row may be cut short"
	if c.IsStrict {
		return fmt.Errorf("%s: %s", c.Label, doubt)
	}
	c.Warn(doubt)
	return nil
}

// rleTrailer keeps what follows the cells as comments, unless it is the rule's file or leads up to another pattern.
func (d *Decoder) rleTrailer() error {
	own, inRule := d.Meta, false
	for line := range d.Lines {
		if name, isHeading := RuleNamedBy(line); isHeading {
			inRule = strings.EqualFold(name, automaton.Of(d.Rule).String()) || strings.EqualFold(name, d.cellRule.String())
		}
		if inRule {
			continue
		}
		if startsPattern(line) {
			d.Meta, d.More = own, true
			return nil
		}
		if line == "" {
			continue
		}
		if line[0] != '#' {
			line = "#C " + line
		}
		if err := d.hashLine(line); err != nil {
			return err
		}
	}
	return nil
}

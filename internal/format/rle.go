package format

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/life/life/internal/field"
)

func isRLEHeader(line string) bool {
	key, _, ok := strings.Cut(line, "=")
	key = strings.ToLower(strings.TrimSpace(key))
	return ok && (key == "x" || key == "y" || key == "rule")
}

func (d *Document) readRLE(in *input) error {
	for len(in.pending) > 0 {
		line, _ := in.next()
		if err := d.rleComment(in, line); err != nil {
			return err
		}
	}
	head, _ := in.Peek(sniffBytes)
	first, _, _ := strings.Cut(strings.TrimLeft(string(head), blanks), "\n")
	if d.Streams = isRLEHeader(first); d.Streams {
		line, _ := in.next()
		if err := d.rleHeader(in, line); err != nil {
			return err
		}
		for in.startsWith("#") || in.afterCR && in.startsWith("\n#") { // some programs put the comments here
			line, _ := in.next()
			if err := d.rleComment(in, line); err != nil {
				return err
			}
		}
	}
	d.setSpans(func(s *spanner) error { return d.rleCells(in, s) })
	return nil
}

func (d *Document) rleComment(in *input, line string) (err error) {
	switch words := strings.Fields(line); {
	case len(words) == 0, words[0] == "#P", words[0] == "#R":
	case words[0] == "#r":
		d.setRule(in, line[2:])
	case words[0] == "#CXRLE":
		for _, word := range strings.Fields(strings.NewReplacer(" = ", "=", ", ", ",").Replace(line)) {
			if hasPrefixFold(word, "Pos=") && err == nil {
				err = d.setPosition(in, word[4:])
			} else if hasPrefixFold(word, "Gen=") && err == nil {
				err = d.setGeneration(in, word[4:])
			}
		}
	default:
		err = d.hashLine(in, line)
	}
	return err
}

// rleHeader reads "x = 3, y = 3, rule = B3/S23". A value can hold commas, so it ends where the next key starts.
func (d *Document) rleHeader(in *input, line string) error {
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
			if value != "" {
				d.setRule(in, value)
			}
		case "x", "y":
			size, err := ParseBig(value)
			if err != nil || size.Sign() < 0 {
				return in.errorf("expected a size after %q, found %.30q", key+" =", value)
			}
			*map[string]*int64{"x": &d.Width, "y": &d.Height}[key] = field.AtMost(size, field.Reach)
		}
		key = nextKey
	}
	return nil
}

// An rleCursor is the state of reading RLE's cells.
type rleCursor struct {
	*Document
	in          *input
	out         *spanner
	strict      bool // only b, o and $ are cells
	x, y, count int64
	width       int64
}

// feed reads cells up to a character that is not one: a line break, a ! or a #. It returns the bytes that it used.
func (c *rleCursor) feed(data []byte) (used int, err error) {
	for i, char := range data {
		if isDigit(char) {
			if c.count > field.Reach/10 {
				return i, c.in.errorf("a count is larger than 2^60")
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
		case '\r', '\n', '!', '#':
			return i, nil
		case ' ', '\t', 0xc2, 0xa0, 0x1a: // with the two bytes of a no-break space, and the end mark of DOS
			continue
		default:
			if alive, err := c.otherCell(char); err != nil {
				return i, err
			} else if alive {
				c.out.run(c.x, c.y, count)
			}
		}
		if c.x, c.count = c.x+count, 0; c.x > field.Reach || c.y > field.Reach {
			return i, c.in.errorf("the pattern is more than 2^60 cells across")
		}
	}
	return len(data), nil
}

func (c *rleCursor) otherCell(char byte) (alive bool, err error) {
	switch {
	case c.strict:
	case char == '.':
		return false, nil
	case 'a' <= char && char <= 'z':
		return true, nil
	case 'A' <= char && char <= 'X':
		return c.alive(c.in, int(char-'A')+1)
	}
	return false, c.in.errorf("expected a count, b, o, $ or !, found %q", []byte{char})
}

func (d *Document) rleCells(in *input, out *spanner) error {
	c := rleCursor{Document: d, in: in, out: out, strict: !d.Streams}
	in.line++
	for data := in.buffered(); len(data) > 0 && !out.stopped; data = in.buffered() {
		used, err := c.feed(data)
		if err != nil {
			return err
		}
		in.afterCR = in.afterCR && used == 0
		_, _ = in.Discard(used)
		if used == len(data) {
			continue
		}
		if char, _ := in.ReadByte(); char == '!' {
			if c.strict {
				d.Width, d.Height = max(c.width, c.x), c.y+min(c.x, 1)
			}
			return d.rleTrailer(in)
		} else if char == '#' {
			comment, _ := in.restOfLine()
			if err := d.hashLine(in, "#"+comment); err != nil {
				return err
			}
			in.line++
		} else if in.endsLine(char) && len(in.buffered()) > 0 {
			in.line++
		}
	}
	switch rows := c.y + min(c.x, 1); {
	case c.strict:
		return in.errorf("expected ! at the end of RLE that has no header; is the file cut short?")
	case rows < d.Height:
		return in.errorf("the file ends after %d of %d rows; is it cut short?", rows, d.Height)
	}
	d.Warn("the closing ! is missing, so the last row may be cut short")
	return nil
}

// rleTrailer keeps what follows the cells as comments.
func (d *Document) rleTrailer(in *input) error {
	in.line--
	for line := range in.lines {
		if line == "" {
			continue
		}
		if line[0] != '#' {
			line = "#C " + line
		}
		if err := d.hashLine(in, line); err != nil {
			return err
		}
	}
	return nil
}

const rleLineLength = 70

func writeRLE(w *bufio.Writer, s State, bounds field.Window) error {
	fmt.Fprintf(w, "#CXRLE Pos=%v,%v", bounds.X, bounds.Y)
	if s.Generation.Sign() != 0 {
		fmt.Fprintf(w, " Gen=%v", s.Generation)
	}
	fmt.Fprintln(w)
	s.writeNotes(w, "#N ", "#O ", "#C ")
	fmt.Fprintf(w, "x = %d, y = %d, rule = %v\n", bounds.W, bounds.H, s.Rule)

	line := make([]byte, 0, 2*rleLineLength)
	var err error
	put := func(count int64, tag byte) {
		start := len(line)
		switch {
		case count == 0:
			return
		case count >= 10:
			line = strconv.AppendInt(line, count, 10)
		case count > 1:
			line = append(line, byte('0'+count))
		}
		if line = append(line, tag); len(line) > rleLineLength {
			_, _ = w.Write(line[:start])
			err = w.WriteByte('\n')
			line = line[:copy(line, line[start:])]
		}
	}
	var x, y, live int64 // the live cells before x are not written yet: the next span may add to them
	for span := range s.Cells.Scan(bounds) {
		for start, length := range span.Runs() {
			if span.Y != y || start != x {
				put(live, 'o')
				if span.Y != y {
					put(span.Y-y, '$')
					x, y = 0, span.Y
				}
				put(start-x, 'b')
				live = 0
			}
			x, live = start+length, live+length
		}
		if err != nil {
			return err
		}
	}
	put(live, 'o')
	put(1, '!')
	_, err = w.Write(append(line, '\n'))
	return err
}

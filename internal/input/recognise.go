package input

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/format/scan"
)

// A kind is a format that can be read.
type kind int

const (
	unknownKind kind = iota
	pngKind
	zipKind
	npyKind
	netpbmKind
	rleKind
	macrocellKind
	mcellKind
	lifKind   // Life 1.05 and 1.06
	pairsKind // x y, with no header
	apgcodeKind
	bracketsKind // a matrix as a program has it
	sheetKind    // a matrix with one row to a line
	pictureKind  // plaintext and dblife
)

var (
	rawNetpbmStart   = regexp.MustCompile(`^\s*P[4-7](\s*#|\s+\d+[\s#])`)
	plainNetpbmStart = regexp.MustCompile(`^P[1-3](\s*$|\s*#|\s+\d+(\s|$))`)
)

// recognise sets the document's kind by its content, and leaves it at the start of the pattern.
func (d *Document) recognise() error {
	switch head, _ := d.Peek(64); {
	case d.StartsWith("\x89PNG"):
		d.kind = pngKind
	case d.StartsWith("PK\x03\x04"), d.StartsWith("PK\x05\x06"):
		d.kind = zipKind
	case d.StartsWith(format.NpyMagic):
		d.kind = npyKind
	case rawNetpbmStart.Match(head):
		d.kind = netpbmKind
	default:
		return d.recogniseText()
	}
	return nil
}

func (d *Document) recogniseText() (err error) {
	d.DecodeText()
	if err := d.takeSample(); err != nil {
		return err
	}
	if strings.HasPrefix(d.sample.first(), "<") {
		return d.enterPage()
	}
	if _, ok := format.RuleNamedBy(d.sample.first()); ok {
		return d.Errorf("this is a rule file, not a pattern; --rule takes it, and in RLE it goes after the cells")
	}
	d.kind, err = d.unwrap()
	return err
}

// readHeader gives the text to the reader of its kind, with the layout that the sample suggests.
func (d *Document) readHeader() error {
	switch s := d.sample; d.kind {
	case rleKind:
		d.Layout = format.Layout{
			Comments: len(s.comments), HasHeader: format.IsRLEHeader(s.first()), ManyStates: format.HasBareStates(s.start()),
		}
	case lifKind, pairsKind, pictureKind:
		d.Layout = s.pictureLayout()
		d.notation = format.LineNotation(".", d.Layout.Live, "") // blanks would not show where a board ends
		if d.Layout.Spaced {
			d.notation.Separator = " "
		}
	}
	return [...]func(*Document) error{
		pngKind: (*Document).ReadPNG, netpbmKind: (*Document).ReadNetpbm, npyKind: (*Document).ReadNpy, apgcodeKind: (*Document).ReadApgcode,
		rleKind: (*Document).ReadRLE, macrocellKind: (*Document).ReadMacrocell, mcellKind: (*Document).ReadMCell,
		lifKind: (*Document).ReadLif, pairsKind: (*Document).ReadLif, pictureKind: (*Document).ReadPicture,
		bracketsKind: (*Document).readBrackets, sheetKind: (*Document).readSheet,
	}[d.kind](d)
}

// kind tells the format of a text. Those that announce themselves come first.
func (s sample) kind() kind {
	switch first := s.first(); {
	case s.hasComment(format.LifHeader), first != "" && scan.Only(first, ".* ") && slices.ContainsFunc(s.comments, format.IsLifBlock):
		return lifKind
	case format.IsMCellHeader(first):
		return mcellKind
	case format.IsMacrocellHeader(first):
		return macrocellKind
	case plainNetpbmStart.MatchString(first):
		return netpbmKind
	case startsBrackets(s.start()):
		return bracketsKind
	case format.IsRLEHeader(first), format.IsBareRLE(s.start()):
		return rleKind
	case format.IsApgcode(first):
		return apgcodeKind
	case s.isPairs() && !s.hasComment(format.TwoColumns):
		return pairsKind
	case s.isDblife():
		return pictureKind
	case isSheetRow(first):
		return sheetKind
	case s.isPicture():
		return pictureKind
	}
	return unknownKind
}

// start returns the rows as one text.
func (s sample) start() string { return strings.TrimLeft(strings.Join(s.rows, "\n"), scan.Blanks) }

// isCertain reports whether a sample is so plainly of its kind that it is no accident, even below other text.
func (s sample) isCertain(k kind) bool {
	switch body := s.body(); k {
	case rleKind:
		return format.IsRLEHeader(s.first())
	case pictureKind:
		return len(body) > 1 && slices.ContainsFunc(body, hasLiveCell)
	case sheetKind, pairsKind:
		return len(body) > 1
	default:
		return k != unknownKind
	}
}

// notAPattern is the error for a text of no kind.
func (d *Document) notAPattern(s sample) error {
	if len(s.rows) == 0 {
		return d.Errorf("there is no pattern in it")
	}
	return d.Errorf("this is not a pattern: expected RLE, plaintext, Life 1.05 or 1.06, macrocell, a matrix or an image, found %.30q", s.first())
}

var pair = regexp.MustCompile(`^[-+]?(0|[1-9]\d*) [-+]?(0|[1-9]\d*)$`)

// isPairs reports whether a sample is a list of x and y. If all its numbers are 0 or 1, it is taken for a matrix.
func (s sample) isPairs() bool {
	plain := func(line string) string { return strings.Join(format.Coordinates(line), " ") }
	return pair.MatchString(plain(s.first())) && slices.ContainsFunc(s.rows, func(line string) bool {
		line = plain(line)
		return pair.MatchString(line) && (len(line) > len("0 1") || !scan.Only(line, "01 "))
	})
}

// mayBePairs reports whether a matrix could as well be a list of x and y: it has two columns, and no row twice.
func (s sample) mayBePairs() bool {
	const mostPlaces = 4 // whose x and y are 0 or 1
	rows := s.body()
	if len(rows) > mostPlaces || s.hasComment(format.TwoColumns) {
		return false
	}
	for i, row := range rows {
		if rows[i] = strings.Join(format.Coordinates(row), " "); !pair.MatchString(rows[i]) || slices.Contains(rows[:i], rows[i]) {
			return false
		}
	}
	return true
}

// A sample is the start of a text, from which its format and its layout are told before it is read.
type sample struct {
	comments  []string // the lines at the start that are empty or begin as comments do, however many there are
	rows      []string // the lines in the next [sampleBytes]
	hadLabels bool     // those of a table were taken off before it
}

const sampleBytes = scan.BufferBytes

// takeSample looks ahead, and leaves the input where it was.
func (d *Document) takeSample() error {
	var s sample
	var count scan.CommentCount
	for drawn := 0; drawn < sampleBytes; { // so many rows of # are no comments
		start, _, _ := bytes.Cut(d.Ahead(4096), []byte("\n"))
		if !format.IsAside(string(start)) {
			break
		}
		line, ok := d.NextLine()
		if !ok {
			break
		}
		if err := count.Add(d.Reader, line); err != nil {
			return err
		}
		s.comments = append(s.comments, line)
		if format.IsHashRow(line) {
			drawn += len(line)
		} else if scan.Trim(line) != "" {
			drawn = 0
		}
	}
	if text := d.Ahead(sampleBytes); len(text) > 0 {
		s.rows = strings.Split(string(text), "\n")
		if last := len(s.rows) - 1; last > 0 && (s.rows[last] == "" || len(text) == sampleBytes) {
			s.rows = s.rows[:last] // it is not a whole line
		}
	}
	d.Unread(s.comments...)
	d.sample, d.Line = s, 0
	return d.Failed()
}

// first returns the first line after the comments.
func (s sample) first() string {
	if len(s.rows) == 0 {
		return ""
	}
	return scan.Trim(s.rows[0])
}

// body returns the rows that are neither empty nor comments.
func (s sample) body() []string { return slices.DeleteFunc(slices.Clone(s.rows), format.IsAside) }

func (s sample) hasComment(prefix string) bool {
	return slices.ContainsFunc(s.comments, func(line string) bool { return scan.HasPrefixFold(scan.Trim(line), prefix) })
}

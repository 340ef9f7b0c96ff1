package input

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/life/life/fault"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// A Matrix is a board of 0 and 1, with the notation that it was written in.
type Matrix struct {
	Rows     [][]uint8
	notation format.Notation
	size     string // as an array's declaration would have given it
}

func arraySize(rows [][]uint8) string { return fmt.Sprintf("[%d][%d]", len(rows), len(rows[0])) }

// Write writes the matrix in its own notation, also if it has been given rows of another size.
func (m Matrix) Write(w *bufio.Writer) error {
	m.notation.Open = strings.Replace(m.notation.Open, m.size, arraySize(m.Rows), 1)
	return m.notation.WriteRows(w, m.Rows)
}

// looksLikeMatrix reports whether an argument that names no file is meant as a matrix.
func looksLikeMatrix(text string) bool {
	return strings.ContainsAny(text, "[{\n`") || strings.Contains(text, "((") || scan.Only(text, "0123456789.O*#,;\"' \t\r")
}

// Matrices yields the boards that an argument stands for. It is "-" for stdin, the name of a file, or else the text
// itself. A text is a picture, rows of digits, or any number of matrices in brackets.
func Matrices(argument string, stdin io.Reader, warn func(message string)) iter.Seq2[Matrix, error] {
	return matrixSource{typedLabel: "the argument", stdin: stdin, warn: warn}.open(argument)
}

// Answers is [Matrices] for what a learner's program has made of some boards. Its cells may still be encoded, so they
// may be any number that an int8 holds, and each has the bits of that int8.
func Answers(argument string, stdin io.Reader, warn func(message string)) iter.Seq2[Matrix, error] {
	return matrixSource{typedLabel: "the answer", stdin: stdin, warn: warn, isAnswer: true}.open(argument)
}

// A matrixSource says where matrices come from, and how they are read.
type matrixSource struct {
	typedLabel string // what messages call an argument that is the text itself
	stdin      io.Reader
	warn       func(message string)
	isAnswer   bool
}

// open yields the matrices that an argument stands for.
func (s matrixSource) open(argument string) iter.Seq2[Matrix, error] {
	if argument == "-" {
		return s.read(s.stdin, "standard input")
	}
	return func(yield func(Matrix, error) bool) {
		file, err := os.Open(argument)
		switch {
		case err == nil:
			defer file.Close()
			s.read(file, argument)(yield)
		case looksLikeMatrix(argument):
			s.read(strings.NewReader(argument), s.typedLabel)(yield)
		default:
			yield(Matrix{}, &fault.File{Name: argument, Err: errors.Unwrap(err)})
		}
	}
}

// read yields the matrices in a text, which messages call label.
func (s matrixSource) read(r io.Reader, label string) iter.Seq2[Matrix, error] {
	return func(yield func(Matrix, error) bool) {
		d := newDocument(r, label, Options{Memory: mem.Default()})
		d.isAnswer = s.isAnswer
		err := d.recognise()
		if d.kind == pairsKind { // a matrix of two columns, with a mistake in it
			d.kind = sheetKind
		}
		if err == nil && d.kind != npyKind && d.kind != bracketsKind && d.kind != sheetKind && d.kind != pictureKind {
			err = d.Errorf("this is a pattern with no edges or an image; expected a matrix of 0 and 1, or rows of . and O")
		}
		for {
			var m Matrix
			if err == nil {
				m, err = d.readMatrix()
			}
			for _, message := range d.Warnings {
				s.warn(message)
			}
			if !yield(m, err) || err != nil || !d.More {
				return
			}
			d.Decoder = format.Decoder{Source: &state.Source{Label: label, File: d.File}, Reader: d.Reader}
			d.notation = format.Notation{}
		}
	}
}

// readMatrix reads one board, with a byte for each cell.
func (d *Document) readMatrix() (Matrix, error) {
	if err := d.readHeader(); err != nil {
		return Matrix{}, err
	}
	if d.kind == npyKind { // which is no text
		d.notation = format.JSONNotation("")
	}
	// A picture's short rows and its counts can stand for far more cells than it has characters.
	var rows [][]uint8
	var size field.Rect
	fits := func() bool { return float64(size.W)*float64(size.H) <= float64(d.Memory) }
	grow := func(y, width int64) {
		rows = append(rows, make([][]uint8, max(y+1-int64(len(rows)), 0))...)
		rows[y] = append(rows[y], make([]uint8, max(width-int64(len(rows[y])), 0))...)
	}
	err := d.File.Spans(rule.Rule{}, func(span field.Span) bool {
		live := span.Bounds()
		size = size.Union(live).Union(field.Rect{W: 1, H: 1})
		if size.X < 0 || !fits() {
			return false
		}
		grow(live.Y, live.X+live.W)
		for x := range span.Cells() {
			rows[live.Y][x] |= 1 << span.Plane
		}
		return true
	})
	size = size.Union(field.Rect{W: d.Width, H: d.Height})
	switch {
	case err != nil:
		return Matrix{}, err
	case size.X < 0:
		return Matrix{}, d.Errorf("a row starts further left than the rows above it")
	case size.Empty():
		return Matrix{}, d.Errorf("the board has no rows")
	case !fits():
		return Matrix{}, d.Errorf("%w", &fault.Memory{Limit: d.Memory})
	}
	for y := range size.H {
		grow(y, size.W)
	}
	return Matrix{rows, d.notation, arraySize(rows)}, d.Failed()
}

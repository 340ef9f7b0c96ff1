package input

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/big"
	"math/bits"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/state"
)

// A Symmetry is one of apgsearch's ways to make a soup of the 256 bits of a hash. The zero Symmetry is C1.
//
// Most lay the bits out as a square of 16×16 cells from the origin, and copy that into other quadrants.
type Symmetry struct {
	name     string
	width    int       // of a soup that is a strip; 0 for a square
	diagonal bool      // the square is made symmetric first, from its cells with x ≥ y
	opposite bool      // the square is copied across the origin
	sides    sideImage // what lies above it, and also to its left if it has an opposite
	gapX     int       // 0 if the copies share the first column, or 1 if they lie beside it
	gapY     int       // the same for the first row
}

// A sideImage is what is reflected into the quadrants beside a soup's square.
type sideImage uint8

const (
	noImage sideImage = iota
	sameImage
	transposedImage // which, reflected, is a quarter turn
	lowerImage      // the symmetric square of the cells with x ≤ y
)

// WideC2 returns the form of C2_2 whose two squares lie side by side and share a row. That is what C2_2 itself means
// for an id that starts with "l_".
func WideC2() Symmetry { return Symmetry{name: "C2_2_wide", opposite: true, gapX: 1} }

// For returns the symmetry that shapes the soups whose ids start with some text.
func (s Symmetry) For(id string) Symmetry {
	if s.name == "C2_2" && strings.HasPrefix(id, "l_") {
		return WideC2()
	}
	return s
}

func symmetries() []Symmetry {
	return []Symmetry{
		{},
		{name: "C2_1", opposite: true},
		{name: "C2_2", opposite: true, gapY: 1},
		WideC2(),
		{name: "C2_4", opposite: true, gapX: 1, gapY: 1},
		{name: "C4_1", opposite: true, sides: transposedImage},
		{name: "C4_4", opposite: true, sides: transposedImage, gapX: 1, gapY: 1},
		{name: "D2_+1", sides: sameImage},
		{name: "D2_+2", sides: sameImage, gapY: 1},
		{name: "D2_x", diagonal: true},
		{name: "D4_+1", opposite: true, sides: sameImage},
		{name: "D4_+2", opposite: true, sides: sameImage, gapX: 1},
		{name: "D4_+4", opposite: true, sides: sameImage, gapX: 1, gapY: 1},
		{name: "D4_x1", diagonal: true, opposite: true, sides: lowerImage},
		{name: "D4_x4", diagonal: true, opposite: true, sides: lowerImage, gapX: 1, gapY: 1},
		{name: "D8_1", diagonal: true, opposite: true, sides: sameImage},
		{name: "D8_4", diagonal: true, opposite: true, sides: sameImage, gapX: 1, gapY: 1},
		{name: "8x32", width: 32},
		{name: "4x64", width: 64},
		{name: "2x128", width: 128},
		{name: "1x256", width: 256},
	}
}

// SymmetryNames lists the symmetries.
func SymmetryNames() (names []string) {
	for _, s := range symmetries() {
		names = append(names, s.String())
	}
	return names
}

// ParseSymmetry returns the symmetry of a name, in any case.
func ParseSymmetry(name string) (Symmetry, error) {
	for _, s := range symmetries() {
		if strings.EqualFold(s.String(), name) {
			return s, nil
		}
	}
	return Symmetry{}, fmt.Errorf("%.30q is not a symmetry; there are %s", name, strings.Join(SymmetryNames(), ", "))
}

// String returns the name that Catagolue uses.
func (s Symmetry) String() string { return cmp.Or(s.name, "C1") }

// A SoupRow is 16 cells side by side, from (X, Y), with the leftmost in the lowest bit.
type SoupRow struct {
	X, Y int
	Bits uint16
}

// AppendSoup appends the rows of the soup of an id. They may overlap, and a cell is alive if it is in any.
func (s Symmetry) AppendSoup(rows []SoupRow, id []byte) []SoupRow {
	s = s.For(string(id))
	hash := sha256.Sum256(id)
	var square soupSquare
	for y := range square {
		square[y] = bits.Reverse16(binary.BigEndian.Uint16(hash[2*y:]))
	}
	side := square
	switch s.sides {
	case transposedImage:
		side = square.transposed()
	case lowerImage:
		side = square.transposed().symmetric()
	}
	if s.diagonal {
		square = square.symmetric()
	}
	if s.sides == sameImage {
		side = square
	}
	width, left := cmp.Or(s.width, 16), -15-s.gapX
	for y, row := range square {
		up := -y - s.gapY
		rows = append(rows, SoupRow{16 * y % width, 16 * y / width, row})
		if s.sides != noImage {
			rows = append(rows, SoupRow{0, up, side[y]})
		}
		if s.opposite {
			rows = append(rows, SoupRow{left, up, bits.Reverse16(row)})
		}
		if s.opposite && s.sides != noImage {
			rows = append(rows, SoupRow{left, y, bits.Reverse16(side[y])})
		}
	}
	return rows
}

type soupSquare [16]uint16

func (q soupSquare) transposed() (t soupSquare) {
	for y, row := range q {
		for x := range t {
			t[x] |= row >> x & 1 << y
		}
	}
	return t
}

// symmetric keeps the cells with x ≥ y, and reflects them in the diagonal.
func (q soupSquare) symmetric() soupSquare {
	for y, row := range q.transposed() {
		below := uint16(1)<<y - 1
		q[y] = q[y]&^below | row&below
	}
	return q
}

// hashSoupPrefix starts the name of a soup, which goes on with its symmetry, a colon and its id.
const hashSoupPrefix = "soup:"

// SoupName returns the name by which [Open] opens a soup.
func (s Symmetry) SoupName(id string) string { return hashSoupPrefix + s.String() + ":" + id }

// hashSoup returns apgsearch's soup of a name such as soup:C1:k_abc123.
func hashSoup(name string, o Options) (*Document, error) {
	symmetryName, id, ok := strings.Cut(strings.TrimPrefix(name, hashSoupPrefix), ":")
	if !ok {
		return nil, fmt.Errorf("%.60q: a soup is named soup:SYMMETRY:ID, such as soup:C1:k_abc123", name)
	}
	s, err := ParseSymmetry(symmetryName)
	if err != nil {
		return nil, fmt.Errorf("%.60q: %w", name, err)
	}
	d := s.Soup(id)
	d.options = o
	return d, nil
}

// Soup returns the soup of an id as a pattern.
func (s Symmetry) Soup(id string) *Document {
	text := []byte("#Life 1.06\n")
	var frame field.Rect
	for _, row := range s.AppendSoup(nil, []byte(id)) {
		frame = frame.Union(field.Rect{X: int64(row.X), Y: int64(row.Y), W: 16, H: 1})
		for live := row.Bits; live != 0; live &= live - 1 {
			text = fmt.Appendln(text, row.X+bits.TrailingZeros16(live), row.Y)
		}
	}
	d := readOurs(string(text), s.SoupName(id))
	d.Frame = state.Frame{X: big.NewInt(frame.X), Y: big.NewInt(frame.Y), Width: frame.W, Height: frame.H}
	return d
}

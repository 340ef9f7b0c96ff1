package naive

import (
	"maps"
	"math/big"
	"slices"
	"testing"

	"github.com/life/life/internal/field"
)

// Check fails the test unless every way of reading f gives these cells.
func (c Cells) Check(t testing.TB, f field.Field) {
	t.Helper()
	if got := Of(f); !maps.Equal(got, c) {
		t.Fatalf("got %d cells in %v, want %d others", len(got), f.Bounds(), len(c))
	}
	bounds := c.bounds()
	if sum := c.sum(); f.Population().Int64() != int64(len(c)) || !field.SameBox(f.Bounds(), bounds.Box()) || f.Checksum() != sum {
		t.Fatalf("population %v, bounds %v, checksum %v; want %d, %v, %v", f.Population(), f.Bounds(), f.Checksum(), len(c), bounds.Box(), sum)
	}
	c.checkWindow(t, f, field.Rect{X: bounds.X + bounds.W/3, Y: bounds.Y + bounds.H/4, W: bounds.W/2 + 1, H: bounds.H/2 + 1})
	coarse := []int64{0, 3, 7, 10, 14, 17, 90}
	for _, unit := range []uint{0, 5, 6, 9} {
		c.checkCount(t, f, unit, coarse, field.Live, 0xff)
	}
	c.checkCount(t, f, 6, coarse, field.Plane(0), 1)
	c.checkCount(t, f, 0, []int64{0, 1, 3, 11, 14, 22, 27}, field.Live, 0xff)
}

// CheckAt fails the test unless f is these cells moved by (x, y), which can be any distance.
func (c Cells) CheckAt(t testing.TB, f field.Field, x, y *big.Int) {
	t.Helper()
	bounds := c.bounds()
	box := bounds.Box()
	box.X, box.Y = field.Plus(x, bounds.X), field.Plus(y, bounds.Y)
	got := Cells{}
	for span := range field.Spans(f, field.Window{X: box.X, Y: box.Y, W: bounds.W, H: bounds.H}) {
		for at := range span.Cells() {
			got[Cell{bounds.X + at, bounds.Y + span.Y}] |= 1 << span.Plane
		}
	}
	if !maps.Equal(got, c) || !field.SameBox(f.Bounds(), box) || f.Checksum() != c.sum().Times(field.Weight(x, y)) {
		t.Fatalf("got %v cells in %v, want %d in %v", f.Population(), f.Bounds(), len(c), box)
	}
}

func (c Cells) sum() (sum field.Sum) {
	columns, rows := map[int64]field.Sum{}, map[int64]field.Sum{}
	for span := range c.Spans {
		if columns[span.X] == 0 {
			columns[span.X] = field.Weight(big.NewInt(span.X), new(big.Int))
		}
		if rows[span.Y] == 0 {
			rows[span.Y] = field.Weight(new(big.Int), big.NewInt(span.Y))
		}
		sum = sum.Plus(columns[span.X].Times(rows[span.Y]).Times(field.PlaneWeight(span.Plane)))
	}
	return sum
}

func (c Cells) checkWindow(t testing.TB, f field.Field, window field.Rect) {
	t.Helper()
	left := maps.Clone(c)
	maps.DeleteFunc(left, func(cell Cell, _ uint8) bool { return !window.Holds(cell.X, cell.Y) })
	for span := range f.Scan(window.Window()) {
		for x := range span.Cells() {
			cell := Cell{window.X + x, window.Y + span.Y}
			if left[cell] == 0 {
				t.Fatalf("a scan of %v gave %v, which is dead, outside or repeated", window, cell)
			}
			delete(left, cell)
		}
	}
	if len(left) > 0 {
		t.Fatalf("a scan of %v missed %d cells", window, len(left))
	}
}

// checkCount counts a layer, which is the cells whose state has one of some bits, in six bins by six.
func (c Cells) checkCount(t testing.TB, f field.Field, unit uint, edges []int64, layer field.Layer, bits uint8) {
	t.Helper()
	for _, corner := range []Cell{{-10, -7}, {-8, 0}} {
		mesh := field.Mesh{Layer: layer, Unit: unit, X: big.NewInt(corner.X), Y: big.NewInt(corner.Y), Cols: edges, Rows: edges, Bins: make([]float32, 36)}
		f.Count(&mesh)
		want := make([]float32, len(mesh.Bins))
		for cell, state := range c {
			if x, y := cell.X>>unit-corner.X, cell.Y>>unit-corner.Y; state&bits != 0 && mesh.Extent().Holds(x, y) {
				want[6*field.Bin(edges, y)+field.Bin(edges, x)] += field.Share(1, int(unit))
			}
		}
		if !slices.Equal(mesh.Bins, want) {
			t.Fatalf("counted %v in blocks of 2^%d from %v, want %v", mesh.Bins, unit, corner, want)
		}
	}
}

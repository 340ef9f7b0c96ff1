package picture

import (
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/internal/field"
)

// A Painter draws one picture after another. In a theme with memory, each depends on those before.
type Painter struct {
	Theme *Theme
	Once  bool // it draws a single picture, so it need not remember it

	last     []uint8 // the shades of the last picture's samples
	spare    []uint8 // the memory of the one before
	lastGrid grid
	poll     poll
}

// Clone returns a second painter, which remembers what p does.
func (p *Painter) Clone() Painter {
	return Painter{Theme: p.Theme, Once: p.Once, last: slices.Clone(p.last), lastGrid: p.lastGrid}
}

// A grid is the samples of a view.
type grid struct {
	cols, rows axis
	unit       uint
}

const (
	faintest      = 80      // the shade of a pixel that has one live cell among very many
	bandBins      = 1 << 20 // that are counted at a time
	memorySamples = 1 << 26 // above this a picture has no memory, which would be a second copy of it
	gapPixels     = 6       // the size from which cells are drawn apart, in a theme with gaps
)

// Bytes returns the most memory that it takes to draw the pictures of a camera.
func (p *Painter) Bytes(c *Camera) int64 {
	const perLine = 32 // the tables for a column or a row of pixels
	width, height := int64(c.Width), int64(c.Height)
	bytes, samples := perLine*(width+height), width*height
	if c.mayZoomOut() {
		bytes += p.binBytes() * min(samples, max(bandBins, width))
	} else {
		step := float(c.Step)
		samples = int64(float64(width)*step+2) * int64(float64(height)*step+2)
	}
	if p.Theme.memory && !p.Once {
		bytes += 2 * min(samples, memorySamples)
	}
	return bytes
}

// binBytes returns the memory that a pixel takes in a [poll].
func (p *Painter) binBytes() int64 {
	if p.Theme.legend != nil {
		return 14
	}
	return 4
}

// Rows yields the picture's rows of shades. Each is good until the next comes.
func (p *Painter) Rows(f field.Field, v View) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		g := v.grid()
		samples := Shades(g.cells(f), g.cols.samples, 0, 255)
		if v.zoomedOut() {
			samples = p.densities(f, g)
		} else if p.Theme.legend != nil {
			samples = g.states(f, p.Theme.legend)
		}
		if p.Theme.memory {
			samples = p.remembered(samples, g)
		}
		if !g.isEnlarged() {
			samples(yield)
			return
		}
		g.enlarged(samples, v, p.hasGaps(v))(yield)
	}
}

func (v View) grid() grid { return grid{v.axis(v.X, v.Width), v.axis(v.Y, v.Height), v.unit()} }

// hasGaps reports whether the last pixel of each cell is left dead.
func (p *Painter) hasGaps(v View) bool {
	return p.Theme.gaps && v.Step.Cmp(big.NewRat(1, gapPixels)) <= 0
}

// Gather joins the rows of a picture, which have some length in all. It uses the memory of old, if that is enough.
func Gather[T any](old []T, rows iter.Seq[[]T], length int) []T {
	all := slices.Grow(old[:0], length)
	for row := range rows {
		all = append(all, row...)
	}
	return all
}

func (g grid) window() field.Window {
	return field.Window{X: g.cols.origin, Y: g.rows.origin, W: int64(g.cols.samples), H: int64(g.rows.samples)}
}

// states yields the shade of each cell's state.
func (g grid) states(f field.Field, l *legend) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		shades := make([]uint8, 64*field.Words(g.cols.samples))
		for _, row := range field.PlaneRows(f, g.window()) {
			for word := range row[0] {
				piece := (*[64]uint8)(shades[64*word:])
				row.States(word, piece)
				if *piece == [64]uint8{} {
					continue
				}
				for x, state := range piece {
					piece[x] = l.shades[state]
				}
			}
			if !yield(shades[:g.cols.samples]) {
				return
			}
		}
	}
}

// densities yields one shade for each pixel, by the share of its cells that are alive.
func (p *Painter) densities(f field.Field, g grid) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		width := g.cols.samples
		perColumn, perRow, shades := g.cols.reciprocals(), g.rows.reciprocals(), make([]uint8, width)
		for top, bandRows := 0, max(bandBins/width, 1); top < g.rows.samples; top += bandRows {
			rows := slices.Clone(g.rows.edges[top : min(top+bandRows, g.rows.samples)+1])
			for i := range rows {
				rows[i] -= g.rows.edges[top]
			}
			mesh := field.Mesh{Unit: g.unit, X: g.cols.origin, Y: field.Plus(g.rows.origin, g.rows.edges[top]), Cols: g.cols.edges, Rows: rows}
			p.poll.take(f, mesh, p.Theme.legend)
			for y := range len(rows) - 1 {
				shadeDensities(shades, p.poll.counts[y*width:][:width], perColumn, perRow[top+y])
				if p.Theme.legend != nil {
					p.Theme.legend.colour(shades, p.poll.states[y*width:])
				}
				if !yield(shades) {
					return
				}
			}
		}
	}
}

// shadeDensities shades a row of pixels by their counts of cells. The root lifts thin ash out of the background.
func shadeDensities(shades []uint8, counts, perColumn []float32, perRow float32) {
	for x, count := range counts {
		root := float32(math.Sqrt(float64(count * perColumn[x] * perRow)))
		shade := min(faintest+int((255-faintest)*root+0.01), 255)
		if math.Float32bits(count) == 0 { // as a test of integers it needs no branch, which a soup would defeat
			shade = 0
		}
		shades[x] = uint8(shade)
	}
}

// reciprocals returns one over the length of each sample.
func (a axis) reciprocals() []float32 {
	result := make([]float32, a.samples)
	for i := range result {
		result[i] = 1 / float32(a.edges[i+1]-a.edges[i])
	}
	if last := a.samples - 1; last >= 2 { // the two at the ends were rounded outwards
		result[0], result[last] = max(result[0], result[1]), max(result[last], result[last-1])
	}
	return result
}

// remembered ages each sample from what the same place showed in the last picture.
func (p *Painter) remembered(samples iter.Seq[[]uint8], g grid) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		old, oldGrid := p.last, p.lastGrid
		p.last, p.lastGrid = nil, g
		if samples := int64(g.cols.samples) * int64(g.rows.samples); !p.Once && samples <= memorySamples {
			p.last, p.spare = slices.Grow(p.spare[:0], int(samples)), old
		}
		oldCol, oldRow := g.cols.within(oldGrid.cols, g.unit, oldGrid.unit), g.rows.within(oldGrid.rows, g.unit, oldGrid.unit)
		y := 0
		for row := range samples {
			var before []uint8
			if width := oldGrid.cols.samples; len(old) == width*oldGrid.rows.samples && oldRow[y] >= 0 {
				before = old[oldRow[y]*width:][:width]
			}
			ageRow(row, before, oldCol, g.cols.edges != nil)
			y++
			if p.last != nil {
				p.last = append(p.last, row...)
			}
			if !yield(row) {
				return
			}
		}
	}
}

// ageRow ages plain shades from a row of the last picture, which has sample x at oldCol[x] if it has it at all.
func ageRow(row, before []uint8, oldCol []int, zoomedOut bool) {
	shades := agedCells()
	if zoomedOut {
		shades = agedPixels()
	}
	for x, plain := range row {
		var last uint8
		if at := oldCol[x]; uint(at) < uint(len(before)) {
			last = before[at]
		} else if plain != 0 {
			last = (oldest + newborn) / 2 // its age is not known
		}
		row[x] = shades[plain][last]
	}
}

// Shift moves what the painter remembers by some cells.
func (p *Painter) Shift(dx, dy int64) {
	if g := &p.lastGrid; g.cols.origin != nil {
		g.cols.origin, g.rows.origin = field.Plus(g.cols.origin, dx>>g.unit), field.Plus(g.rows.origin, dy>>g.unit)
	}
}

// within returns, for each sample, the sample of another axis that holds its middle, or −1.
func (a axis) within(other axis, unit, otherUnit uint) []int {
	found := slices.Repeat([]int{-1}, a.samples)
	if other.origin == nil || max(unit, otherUnit)-min(unit, otherUnit) > 8 {
		return found
	}
	scale := math.Ldexp(1, int(unit)-int(otherUnit))
	offset := float(sub(mul(rat(a.origin), new(big.Rat).SetFloat64(scale)), rat(other.origin)))
	for i, j := 0, 0; i < a.samples; i++ {
		middle := offset + scale*float64(a.edge(i)+a.edge(i+1))/2
		for j < other.samples && middle >= float64(other.edge(j+1)) {
			j++
		}
		if middle >= 0 && j < other.samples {
			found[i] = j
		}
	}
	return found
}

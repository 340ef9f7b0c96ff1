package picture

import (
	"encoding/binary"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/internal/field"
)

// A Painter draws one picture after another. In a theme with memory, each depends on those before.
type Painter struct {
	Theme *Theme

	last     []uint8 // the shades of the last picture's samples
	lastGrid grid
	bins     []float32
}

// A grid is the samples of a view.
type grid struct {
	cols, rows axis
	unit       uint
}

const (
	faintest      = 80      // the shade of a pixel that has one live cell among very many
	bandBins      = 1 << 21 // that are counted at a time
	memorySamples = 1 << 26 // above this a picture has no memory, which would be a second copy of it
	gapPixels     = 6       // the size from which cells are drawn apart, in a theme with memory
)

// TwoTone reports whether a picture will have no shades but 0 and 255.
func (p *Painter) TwoTone(v View) bool { return !p.Theme.memory && !v.zoomedOut() }

// Rows yields the picture's rows of shades. Each is good until the next comes.
func (p *Painter) Rows(f field.Field, v View) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		g := grid{v.axis(v.X, v.Width), v.axis(v.Y, v.Height), v.unit()}
		samples := g.cells(f)
		if v.zoomedOut() {
			g.rows = v.axis(sub(v.Y, whole(1)), v.Height) // as a mesh measures it
			samples = p.densities(f, g)
		}
		if p.Theme.memory {
			samples = p.remembered(samples, g)
		}
		if g.cols.sampleOf == nil && g.rows.sampleOf == nil {
			samples(yield)
			return
		}
		g.enlarged(samples, v, p.Theme.memory && v.Step.Cmp(big.NewRat(1, gapPixels)) <= 0)(yield)
	}
}

// Gather joins the rows of a picture.
func Gather(rows iter.Seq[[]uint8], width, height int) []uint8 {
	pixels := make([]uint8, 0, width*height)
	for row := range rows {
		pixels = append(pixels, row...)
	}
	return pixels
}

// cells yields one shade for each cell.
func (g grid) cells(f field.Field) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		shades := make([]uint8, 64*field.Words(g.cols.samples))
		for _, row := range field.Rows(f, field.Window{X: g.cols.origin, Y: g.rows.origin, W: int64(g.cols.samples), H: int64(g.rows.samples)}) {
			for i, word := range row {
				to := (*[64]uint8)(shades[64*i:])
				if word == 0 {
					*to = [64]uint8{}
					continue
				}
				for at := 0; at < 64; at += 8 { // bit k of a byte fills byte k of a word
					spread := word >> at & 0xff * 0x0101010101010101 & 0x8040201008040201
					binary.LittleEndian.PutUint64(to[at:], (spread+0x7f7f7f7f7f7f7f7f)>>7&0x0101010101010101*0xff)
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
			p.bins = slices.Grow(p.bins[:0], width*(len(rows)-1))[:width*(len(rows)-1)]
			clear(p.bins)
			f.Count(&field.Mesh{Unit: g.unit, X: g.cols.origin, Y: field.Plus(g.rows.origin, g.rows.edges[top]), Cols: g.cols.edges, Rows: rows, Bins: p.bins})
			for y := range len(rows) - 1 {
				for x, count := range p.bins[y*width:][:width] {
					if shades[x] = 0; count > 0 { // the root lifts thin ash out of the background
						shades[x] = faintest + uint8((255-faintest)*math.Sqrt(float64(min(count*perColumn[x]*perRow[top+y], 1)))+0.01)
					}
				}
				if !yield(shades) {
					return
				}
			}
		}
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
		if p.last, p.lastGrid = nil, g; g.cols.samples <= memorySamples/g.rows.samples {
			p.last = make([]uint8, 0, g.cols.samples*g.rows.samples)
		}
		oldCol, oldRow := g.cols.within(oldGrid.cols, g.unit, oldGrid.unit), g.rows.within(oldGrid.rows, g.unit, oldGrid.unit)
		y := 0
		for row := range samples {
			for x, plain := range row {
				var last uint8
				if len(old) == oldGrid.cols.samples*oldGrid.rows.samples && oldCol[x] >= 0 && oldRow[y] >= 0 {
					last = old[oldRow[y]*oldGrid.cols.samples+oldCol[x]]
				} else if plain != 0 {
					last = (oldest + newborn) / 2 // its age is not known
				}
				if plain|last != 0 {
					row[x] = aged(plain, last, g.cols.edges != nil)
				}
			}
			if y++; p.last != nil {
				p.last = append(p.last, row...)
			}
			if !yield(row) {
				return
			}
		}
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

// enlarged turns rows of cells into rows of pixels. With gaps, the last pixel of each cell is left dead.
func (g grid) enlarged(samples iter.Seq[[]uint8], v View, gaps bool) iter.Seq[[]uint8] {
	sampleOf := func(a axis, pixel int) int {
		if a.sampleOf == nil {
			return pixel
		}
		return int(a.sampleOf[pixel])
	}
	isGap := func(a axis, pixel int) bool {
		return gaps && pixel+1 < len(a.sampleOf) && a.sampleOf[pixel+1] != a.sampleOf[pixel]
	}
	return func(yield func([]uint8) bool) {
		pixels, blank := make([]uint8, v.Width), make([]uint8, v.Width)
		y, sample := 0, 0
		for row := range samples {
			for x := range pixels {
				if pixels[x] = row[sampleOf(g.cols, x)]; isGap(g.cols, x) {
					pixels[x] = 0
				}
			}
			for ; y < v.Height && sampleOf(g.rows, y) == sample; y++ {
				line := pixels
				if isGap(g.rows, y) {
					line = blank
				}
				if !yield(line) {
					return
				}
			}
			sample++
		}
	}
}

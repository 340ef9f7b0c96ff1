package census

import (
	"math/bits"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/sys/mem"
)

const (
	side     = kernel.TileSide
	margin   = kernel.TileMargin
	round    = margin // the generations of one step
	bandRows = kernel.BandRows

	strips    = 64 // so that one from each is the bits of a word
	zones     = 9  // of bands, from top to bottom. The first and the last are only a rim
	zoneBands = 56 // so that a word holds them with all that a window in them can wake
	rows      = zones * zoneBands * bandRows

	// A soup starts here, across the border of two strips, which hold it for longer than one in the middle of three.
	startX, startY = strips/2*side + 10, rows/2 - 2*bandRows
)

// A bandSet has a bit for each band of each strip. It has a word for each strip of each zone, whose bit i is for band i−1
// of the zone. The words of two zones overlap, and a band is in the set if it is in either.
type bandSet struct {
	words  [maxWords + 2]uint64 // at zone·strips + strip
	strips [maxZones]uint64     // by zone, those whose words are not 0
}

// These lengths are powers of two, so that an index needs no check.
const maxZones, maxWords, maxWindows = 16, 16 * strips, 1 << 13

// add puts some bands into the word of a strip in a zone.
func (s *bandSet) add(zone, strip int, bands uint64) {
	s.words[zone*strips+strip] |= bands
	s.strips[zone] |= 1 << strip
}

// rectOf returns the cells of a window. The lowest six bits of its tag are its band in a zone, and the others are the
// index of the word in a [bandSet] for the strip to its west.
func rectOf(w *kernel.Window) field.Rect {
	word := w.Tag>>6 + 1
	return field.Rect{X: int64(word % strips * side), Y: int64((word/strips*zoneBands + w.Tag%64) * bandRows), W: side, H: side}
}

// An arena is a part of the plane, as [kernel.Strips]. As a tile does in package tiles, a band sleeps while nothing in
// it or in its margin changes from one round to the next.
type arena struct {
	kernel.Stepper
	generation          int64
	awake               bandSet // for the next round
	touched             bandSet // those that were ever awake: all others are empty
	firstZone, lastZone uint    // that have any of those
	overflowed          bool    // a band at the edge woke, and the cells are no longer to be trusted

	windows []kernel.Window // of the last step
	scratch []piece
	starts  [maxWords]kernel.Window // those of the first strip, at zone·64 + the bit of their first band
}

func newArena(s *kernel.Strips) *arena {
	a := &arena{Stepper: kernel.Stepper{Strips: s}, windows: make([]kernel.Window, 0, maxWindows)}
	a.Cells = mem.Aligned[uint32](strips * s.StripWords)
	for i := 64; i < 64*(zones-1); i++ {
		band := i/64*zoneBands + i%64 - 1
		a.starts[i] = kernel.Window{Start: s.StartOfBand(band), Tag: uint64((band/zoneBands*strips-1)<<6 + band%zoneBands)}
	}
	return a
}

// now returns the cells from the present copy of the first strip on.
func (a *arena) now() []uint32 { return a.Cells[a.Copy*a.CopyWords:] }

// reset empties the arena, and goes back to generation 0.
func (a *arena) reset() {
	for _, p := range a.pieces(everywhere()) {
		one, other := a.Cells[p.start:], a.Cells[p.start+a.CopyWords:]
		for _, at := range a.RowAt[p.top:p.end] {
			one[at], other[at] = 0, 0
		}
	}
	for zone := range zones {
		for strip := range field.SetBits(a.touched.strips[zone] | a.awake.strips[zone]) {
			a.touched.words[zone*strips+strip], a.awake.words[zone*strips+strip] = 0, 0
		}
		a.touched.strips[zone], a.awake.strips[zone] = 0, 0
	}
	a.firstZone, a.lastZone, a.generation, a.overflowed = zones/2, zones/2, 0, false
}

// isAsleep reports whether the last round has changed nothing.
func (a *arena) isAsleep() bool {
	var awake uint64
	for _, strips := range a.awake.strips[:zones] {
		awake |= strips
	}
	return awake == 0
}

// set turns on up to 24 bits of a row, in one plane. The caller must then wake them.
func (a *arena) set(plane int, x, y int64, cells uint32) {
	at, shifted := int(x/side)*a.StripWords+plane*a.PlaneWords+int(a.RowAt[y]), uint64(cells)<<(margin+x%side)
	a.now()[at] |= uint32(shifted) & kernel.TileColumns
	a.now()[at+a.StripWords] |= uint32(shifted>>side) & kernel.TileColumns
}

// wake has the next round step the bands that have some of r in them or in their margin.
func (a *arena) wake(r field.Rect) {
	r = r.Grown(margin)
	for strip := int(r.X / side); strip <= int(r.X+r.W-1)/side; strip++ {
		for band := int(r.Y / bandRows); band <= int(r.Y+r.H-1)/bandRows; band++ {
			a.awake.add(band/zoneBands, strip, 2<<(band%zoneBands))
			a.touched.add(band/zoneBands, strip, 2<<(band%zoneBands))
			a.firstZone, a.lastZone = min(a.firstZone, uint(band/zoneBands)), max(a.lastZone, uint(band/zoneBands))
		}
	}
}

// stepRound runs the awake bands for one round.
func (a *arena) stepRound() {
	if a.cover() {
		a.Round(a.windows)
		a.wakeReached()
	}
	a.generation += round
}

// stepOnce runs one generation. A band that slept through rounds may not sleep through that, so for the first such step
// wakeAll must be set, and for each under a rule that alternates.
func (a *arena) stepOnce(wakeAll bool) {
	for zone := 0; wakeAll && zone < zones; zone++ {
		for strip := range field.SetBits(a.touched.strips[zone]) {
			a.awake.add(zone, strip, a.touched.words[zone*strips+strip])
		}
	}
	if a.cover() {
		a.Single(a.windows, a.generation%2 == 1)
		a.wakeReached()
	}
	a.generation++
}

// cover lays windows over the awake bands, which it puts to sleep. It reports whether there is anything to step.
func (a *arena) cover() bool {
	const edgeStrips = 1 | 1<<(strips-1)
	n, edges := uint(0), a.awake.strips[0]|a.awake.strips[zones-1]
	for zone := max(a.firstZone-1, 1); zone <= min(a.lastZone+1, zones-2); zone++ {
		if awake := a.awake.strips[zone%maxZones]; awake != 0 {
			a.firstZone, a.lastZone, edges = min(a.firstZone, zone), max(a.lastZone, zone), edges|awake&edgeStrips
			n = a.coverZone(zone%maxZones, n)
		}
	}
	a.windows, a.overflowed = a.windows[:n], a.overflowed || edges != 0
	return n > 0 && !a.overflowed
}

// coverZone adds the windows of one zone to the first n, and returns their new number.
func (a *arena) coverZone(zone, n uint) uint {
	windows, left := (*[maxWindows]kernel.Window)(a.windows[:maxWindows]), a.awake.strips[zone]
	a.awake.strips[zone], a.touched.strips[zone] = 0, a.touched.strips[zone]|left
	for ; left != 0; left &= left - 1 {
		strip := uint(bits.TrailingZeros64(left))
		index, start := (zone*strips+strip)%maxWords, a.StartOfStrip(int(strip))
		word := a.awake.words[index]
		a.awake.words[index], a.touched.words[index] = 0, a.touched.words[index]|word
		for ; word != 0; n++ {
			first, w := &a.starts[(zone*64+uint(bits.TrailingZeros64(word)))%maxWords], &windows[n%maxWindows]
			w.Start, w.Tag = first.Start+start, first.Tag+uint64(strip)<<6
			word &= -(word & -word << kernel.WindowBands)
		}
	}
	return n
}

// wakeReached ends a step. It wakes the bands that are within reach of what the windows have changed.
func (a *arena) wakeReached() {
	layout, windows := a.Strips, a.windows
	for i := range windows {
		w := &windows[i]
		reach, band, west := uint64(layout.Reach(w)), w.Tag%64, w.Tag>>6%maxWords
		a.awake.words[west] |= reach & 0xff << band
		a.awake.words[west+1] |= reach >> 8 & 0xff << band
		a.awake.words[west+2] |= reach >> 16 & 0xff << band
		a.awake.strips[west/strips] |= reach >> 24 << (west % strips)
	}
}

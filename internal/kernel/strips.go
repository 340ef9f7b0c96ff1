package kernel

import (
	"unsafe"

	"github.com/life/life/internal/kernel/asm"
)

// Strips is a layout of cells, and the routines that step it. The cells lie in upright strips, each as wide as a tile,
// with a word for each row. What is stepped is a window: a tile that may start at any band of four rows.
//
//	│      │      │      │
//	│      ├──────┤      │
//	├──────┤ ▞▚   │      │    Windows follow the cells that change up and down their strips, so fewer
//	│    ▗▖│▝▙    │      │    are needed than of tiles at fixed places. And the margin above and below
//	│    ▝▘├──────┤      │    a window is in the same strip, so it takes no work to gather.
//	├──────┤      │      │
//
// A square of 32 rows is V vectors, and vector j has the rows j, V + j, 2V + j and so on. So a strip keeps its rows in V
// arrays, row y in array y mod V, and each vector of any window is one load.
//
// Each strip has two copies, one after the other, and each copy has all its planes.
type Strips struct {
	RowAt                             []uint32 // where each row lies in a plane, in words
	PlaneWords, CopyWords, StripWords int

	kernel     *Kernel
	arrayWords int
	abreast    int // windows that are stepped together
	round      *asm.Routine
	single     []*asm.Routine // by phase
	reaches    [3][256]Reach  // by each byte of what a window has changed in its own bands
}

// The height of a band, and that of a window.
const (
	BandRows    = TileMargin
	WindowBands = TileSide / BandRows
)

// A Window is a job for [Stepper.Round].
type Window struct {
	Start   Start
	Tag     uint64 // for the caller
	changed [2]uint64
}

// A Start is where a window lies: two numbers of 32 bits, for the first words of the first two bands of its square.
// That of a window is the sum of [Strips.StartOfBand] and [Strips.StartOfStrip].
type Start uint64

// SpareWindows is how many elements after its windows [Stepper.Round] may overwrite.
const SpareWindows = 2

// Strips returns the layout of strips with some rows, and compiles its routines.
func (k *Kernel) Strips(rows int) *Strips {
	const lineWords = 16
	vectors := k.squareVectors(32)
	s := &Strips{kernel: k, abreast: 1}
	s.arrayWords = (rows/vectors/lineWords + 1 | 1) * lineWords // an odd number of lines spreads the arrays over the cache
	s.PlaneWords = vectors * s.arrayWords
	s.CopyWords = k.Planes * s.PlaneWords
	s.StripWords = 2*s.CopyWords + lineWords
	for y := range rows {
		s.RowAt = append(s.RowAt, uint32(y%vectors*s.arrayWords+laneInMemory(y/vectors)))
	}
	if k.Machine.Ternary && k.Planes == 1 { // a window alone is then too little to keep the processor busy
		s.abreast = 1 + SpareWindows
	}
	s.tabulateReach()
	s.round = s.compile(TileMargin, 0)
	for phase := range k.Phases {
		s.single = append(s.single, s.compile(1, phase))
	}
	return s
}

// StartOfBand returns its part of the start of a window. It may be neither the first band nor one of the last seven.
func (s *Strips) StartOfBand(band int) Start {
	rows, first := s.RowAt[(band-1)*BandRows:], uint32(laneInMemory(0))
	return Start(rows[0]-first) | Start(rows[BandRows]-first)<<32
}

// StartOfStrip returns its part of the start of a window. It may be neither the first strip nor the last.
func (s *Strips) StartOfStrip(strip int) Start { return Start(strip*s.StripWords) * (1<<32 + 1) }

// A Stepper runs the routines of [Strips] on some cells, for one goroutine.
type Stepper struct {
	*Strips
	Cells []uint32
	Copy  int // the one that holds the present generation

	frame     asm.Frame
	arguments asm.Arguments
	parked    [1 + SpareWindows]Tile // results, on their way to the strips
}

// Round advances one window or more by [TileMargin] generations, from an even one. Windows may overlap.
// It writes the other copy, which becomes the present one.
func (s *Stepper) Round(windows []Window) { s.run(s.round, windows) }

// Single is [Stepper.Round] for one generation, from an even or an odd one.
func (s *Stepper) Single(windows []Window, odd bool) { s.run(s.single[s.kernel.phase(odd)], windows) }

func (s *Stepper) run(r *asm.Routine, windows []Window) {
	a := &s.arguments
	a.Numbers[0] = len(windows)
	if s.abreast > 1 {
		spare := (*[SpareWindows]Window)(windows[len(windows):][:SpareWindows])
		spare[0].Start, spare[1].Start = windows[0].Start, windows[0].Start // to do it twice does no harm
		a.Numbers[0] = (len(windows) + SpareWindows) / (1 + SpareWindows)
	}
	a.Buffers[jobsBuffer], a.Buffers[parkedBuffer] = asm.Buffer(windows), unsafe.Pointer(&s.parked)
	a.Buffers[fromBuffer] = unsafe.Pointer(&s.Cells[s.Copy*s.CopyWords])
	s.Copy = 1 - s.Copy
	a.Buffers[toBuffer] = unsafe.Pointer(&s.Cells[s.Copy*s.CopyWords])
	r.Run(&s.frame, a)
}

// A Reach is the bands in which the next round may change something, because of what one window has changed.
// Its three bytes are for the strip to the west, the window's own, and that to the east. Each has a bit for each band,
// from the one above the window. The next three bits say which of those bytes are not 0.
type Reach uint32

// Reach returns that of a window which has been stepped.
func (s *Strips) Reach(w *Window) Reach {
	c := (w.changed[0] | w.changed[1]<<16) >> 4
	return s.reaches[0][uint8(c)] | s.reaches[1][uint8(c>>8)] | s.reaches[2][uint8(c>>16)]
}

// tabulateReach fills in the tables of [Strips.Reach]. What a window has changed is four bits for each band of its
// square, one for each byte of a row. A margin is half a byte, so the first and the last bit tell of the borders.
func (s *Strips) tabulateReach() {
	for bit := range 4 * WindowBands {
		band := 1 + bit/4
		if s.pointersOfWindow() == 2 { // the even bands come first
			band = band%4*2 + band/4
		}
		var r Reach
		for strip, isReached := range [3]bool{bit%4 == 0, true, bit%4 == 3} {
			if isReached {
				r |= 0b111<<(8*strip+band-1) | 1<<(24+strip)
			}
		}
		for value := range 256 {
			s.reaches[bit/8][value] |= r * Reach(value>>(bit%8)&1)
		}
	}
}

const parkedBuffer = aroundBuffer

// A windowPointers is where the code finds a window in one copy. With eight vectors, the last four have a pointer of their
// own, since the arrays that they are in depend on the window's band.
type windowPointers struct {
	*Strips
	first asm.Pointer
}

func (s *Strips) pointersOfWindow() int { return max(s.kernel.squareVectors(32)/BandRows, 1) }

// follow points at window i of the next few, in a buffer. The pointers from first on are used.
func (s *Strips) follow(p *asm.Program, first, i, buffer int) windowPointers {
	for half := range s.pointersOfWindow() {
		p.Follow(asm.Pointer(first+half), buffer, job.At(i*windowBytes+4*laneInMemory(half)), 4)
	}
	return windowPointers{s, asm.Pointer(first)}
}

// at returns where vector j of a plane lies, in the window's own strip or in one beside it.
func (w windowPointers) at(strip, plane, j int) asm.Address {
	return (w.first + asm.Pointer(j/BandRows)).At(4 * (strip*w.StripWords + plane*w.PlaneWords + j%BandRows*w.arrayWords))
}

const windowBytes, windowChangedAt = int(unsafe.Sizeof(Window{})), int(unsafe.Offsetof(Window{}.changed))

// compile returns the routine for some generations from a phase.
func (s *Strips) compile(generations, phase int) *asm.Routine {
	write := func(p *asm.Program) {
		p.IsNarrow = true
		p.Point(job, jobsBuffer)
		p.Point(result, parkedBuffer)
		p.Repeat(asm.Argument(0), func() {
			s.writeWindows(p, generations, phase)
			p.Advance(asm.Fixed(s.abreast*windowBytes), job)
		})
	}
	return s.kernel.compile(write, func(r *asm.Routine) bool { return s.passes(r, generations, phase) })
}

// writeWindows steps the next few windows.
func (s *Strips) writeWindows(p *asm.Program, generations, phase int) {
	k := s.kernel
	from, to := make([]windowPointers, s.abreast), make([]windowPointers, s.abreast)
	for i := range from {
		from[i] = s.follow(p, 2*i*s.pointersOfWindow(), i, fromBuffer)
		to[i] = s.follow(p, (2*i+1)*s.pointersOfWindow(), i, toBuffer)
	}
	// A vector also has rows of the margin, which must stay as they are.
	store := func(b *asm.Block, i, plane, j int, v asm.Value) {
		at := to[i].at(0, plane, j)
		b.Store(at, b.Blend(v, b.Load(at), k.lanesOf(j, 0, TileMargin)|k.lanesOf(j, TileMargin+TileSide, 32)))
	}
	parked := func(i, j int) asm.Address { return result.At(i*tileBytes + k.inTile(0, j)) }
	p.Block(func(b *asm.Block) {
		var sheets []rowSheet
		for _, w := range from {
			sheets = append(sheets, k.newRowSheet(b, 32, func(plane, j int) asm.Value {
				west, own, east := b.Load(w.at(-1, plane, j)), b.Load(w.at(0, plane, j)), b.Load(w.at(1, plane, j))
				return b.Or(b.Or(b.Shift(west, 32, -TileSide), own), b.Shift(east, 32, TileSide))
			}))
			sheets[len(sheets)-1].first = 1 // with four vectors or more, that needs no lanes moved, which is slow
		}
		k.stepSheets(sheets, phase, generations)
		for i, sheet := range sheets {
			changed := make([]asm.Value, s.pointersOfWindow())
			for plane, vectors := range sheet.planes {
				for j, v := range vectors {
					v = b.And(v, b.Constant(asm.Filled(TileColumns<<32|TileColumns)))
					changed[j/BandRows] = b.Or(changed[j/BandRows], b.Xor(v, b.Load(from[i].at(0, plane, j))))
					if s.abreast > 1 {
						b.Store(parked(i, j), v)
					} else {
						store(b, i, plane, j, v)
					}
				}
			}
			for half, v := range changed {
				if len(sheet.planes[0]) == 2 { // two lanes make a band
					lane := func(second int) asm.Value {
						return b.Permute(v, 32, func(band int) int { return (2*band + second) % 16 })
					}
					v = b.Or(lane(0), lane(1))
				}
				b.StoreMask(job.At(i*windowBytes+windowChangedAt+8*half), v)
			}
		}
	})
	// The margin of one window may be in another. So those that were stepped together are stored one after the other.
	for i := 0; i < s.abreast && s.abreast > 1; i++ {
		p.Block(func(b *asm.Block) {
			for j := range k.squareVectors(32) {
				store(b, i, 0, j, b.Load(parked(i, j)))
			}
		})
	}
}

// passes tries a routine on two windows that overlap, in the middle one of three strips.
func (s *Strips) passes(r *asm.Routine, generations, phase int) bool {
	const size, first, end = 32 + BandRows, BandRows, 32 // of a patch, and of the rows that the windows have
	k := s.kernel
	before, cells := k.randomPatch(size), make([]uint32, 3*s.StripWords)
	word := func(strip, which, plane, y int) *uint32 {
		return &cells[strip*s.StripWords+which*s.CopyWords+plane*s.PlaneWords+int(s.RowAt[y])]
	}
	before.eachRow(k.Planes, func(plane, y int, bits uint64) {
		for strip, part := range [3]uint64{bits << TileSide, bits, bits >> TileSide} {
			*word(strip, 0, plane, y) = uint32(part & TileColumns)
		}
		*word(1, 1, plane, y) = 1 // which shows if it is overwritten
	})
	after := before
	for g := range generations {
		after = k.stepped(after, (phase+g)%len(k.Phases))
	}
	windows := make([]Window, 2, 2+SpareWindows)
	windows[0].Start, windows[1].Start = s.StartOfStrip(1)+s.StartOfBand(2), s.StartOfStrip(1)+s.StartOfBand(1)
	(&Stepper{Strips: s, Cells: cells}).run(r, windows)

	same, reach := true, Reach(0)
	after.eachRow(k.Planes, func(plane, y int, bits uint64) {
		want := uint32(bits & TileColumns)
		if y < first || y >= end {
			want = 1
		}
		same = same && *word(1, 1, plane, y) == want
		for strip, columns := range [3]uint32{0xff, TileColumns, 0xff << 24} {
			if y >= first && y < first+TileSide && (want^*word(1, 0, plane, y))&columns != 0 {
				reach |= 0b111<<(8*strip+y/BandRows-1) | 1<<(24+strip)
			}
		}
	})
	return same && s.Reach(&windows[1]) == reach
}

package kernel

import (
	"math/rand/v2"
	"slices"

	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/kernel/circuit"
)

// A Layout says how the rows of a board lie in vectors.
//
// A row takes Span bits of each of V vectors: bit k of vector j is column k·V + j. If Span is less than a vector, the
// other bits hold as many other rows, of parts of the board that are stepped side by side. Bits that stand for columns
// beyond the width may hold anything. The planes of a row follow one another.
type Layout struct {
	Width int64
	Span  int  // a power of two
	Wrap  bool // whether the two ends of a row are neighbours; if not, dead cells lie beyond them
}

// Vectors returns V.
func (l Layout) Vectors() int { return int((l.Width-1)/int64(l.Span)) + 1 }

// Place returns the vector and the bit of a column.
func (l Layout) Place(column int64) (j, k int) {
	v := int64(l.Vectors())
	return int(column % v), int(column / v)
}

// neighbour returns the column that is some way from another, or false if it is dead.
func (l Layout) neighbour(column int64, distance int) (int64, bool) {
	column += int64(distance)
	if l.Wrap {
		column = (column%l.Width + l.Width) % l.Width
	}
	return column, 0 <= column && column < l.Width
}

// Rows is the routine that steps a board.
type Rows struct {
	Layout
	kernel          *Kernel
	routine         *asm.Routine
	rowWords, drift int
}

// MaxWindowBytes bounds the rows that one row's next generation depends on, all together.
const MaxWindowBytes = 1<<31 - 1

// Rows returns the routine for a layout. To try it, it borrows some memory that holds zeros and has room for
// three rows more than [Kernel.Drift].
func (k *Kernel) Rows(l Layout, zeros []uint64) *Rows {
	return k.rows.get(l, func() *Rows {
		r := &Rows{Layout: l, kernel: k, drift: k.Drift(l), rowWords: k.Planes * l.Vectors() * k.Machine.Lanes}
		r.routine = k.compile(r.write, func(routine *asm.Routine) bool {
			r.routine = routine
			return r.passes(zeros[:(r.drift+3)*r.rowWords])
		})
		return r
	})
}

// Drift returns how many rows away [Rows.Step] puts a row's next generation: just beyond those that are read, by all the
// rows that are stepped at once. A board needs that many spare rows, so long ones are stepped fewer at a time.
func (k *Kernel) Drift(l Layout) int {
	const abreastBytes = 1 << 20
	return max(min(k.Machine.Abreast, abreastBytes/(k.Planes*l.Vectors()*k.Machine.Bytes())), 1) + 1
}

// Step takes count rows by one generation, from row first on, in a direction that is 1 or −1. Each result goes where a
// row lay that is no longer needed: [Kernel.Drift] rows back.
func (r *Rows) Step(f *asm.Frame, cells []uint64, first, count, direction int) {
	to, furthest := first-direction*r.drift, first+direction*count
	_ = cells[min(to, furthest)*r.rowWords : (max(to, furthest)+1)*r.rowWords : len(cells)] // the routine checks nothing
	arguments := asm.Arguments{Numbers: [2]int{count, direction * 8 * r.rowWords}}
	arguments.Buffers[0], arguments.Buffers[1] = asm.Buffer(cells[(first-1)*r.rowWords:]), asm.Buffer(cells[to*r.rowWords:])
	r.routine.Run(f, &arguments)
}

const fromRows, toRow asm.Pointer = 0, 1

// blockGates is about the size of a block. Each repeats a little work at its ends, and all must fit the processor's
// cache of decoded instructions.
const blockGates = 1000

func (r *Rows) write(p *asm.Program) {
	c := r.kernel.Phases[0].Circuit(true) // the lines are columns
	vectors, size := r.Vectors(), p.Bytes()
	length := min(max(blockGates/(len(c.Gates)+1), 2), 32) &^ 1
	p.Abreast = r.drift - 1
	p.Point(fromRows, 0)
	p.Point(toRow, 1)
	p.RepeatAbreast(asm.Argument(0), asm.Argument(1), []asm.Pointer{fromRows, toRow}, func() {
		skipped := 0 // the vectors by which loops have moved the pointers
		for j := 0; j < vectors; {
			if loops := r.plainFrom(j) / length; loops >= 2 {
				p.Repeat(asm.Fixed(loops), func() {
					r.writeBlock(p, c, j, j+length, skipped)
					p.Advance(asm.Fixed(length*size), fromRows, toRow)
				})
				j, skipped = j+loops*length, skipped+loops*length
				continue
			}
			end := j + length
			if end+length/4 >= vectors {
				end = vectors
			}
			r.writeBlock(p, c, j, end, skipped)
			j = end
		}
		p.Advance(asm.Fixed(-skipped*size), fromRows, toRow)
	})
}

// plainFrom returns how many vectors, from j on, have their neighbours in the vectors beside them.
func (r *Rows) plainFrom(j int) int {
	last, _ := r.Place(r.Width - 1)
	switch {
	case j == 0:
		return 0
	case j <= last:
		return max(last-j, 0)
	}
	return max(r.Vectors()-1-j, 0)
}

func (r *Rows) writeBlock(p *asm.Program, c *circuit.Circuit, first, end, skipped int) {
	p.Block(func(b *asm.Block) {
		columns := &columnSheet{r, b, skipped}
		s := newStamp(b, c, columns)
		for j := first; j < end; j++ {
			for plane, v := range s.next(j) {
				b.Store(toRow.At(columns.offset(plane, j)), v)
			}
		}
	})
}

// A columnSheet is the rows around one row, with columns for lines.
type columnSheet struct {
	*Rows
	block   *asm.Block
	skipped int
}

func (s *columnSheet) offset(plane, j int) int {
	return (plane*s.Vectors() + j - s.skipped) * s.kernel.Machine.Bytes()
}

func (s *columnSheet) cells(plane, along, j int) asm.Value {
	return s.block.Load(fromRows.At((along+1)*8*s.rowWords + s.offset(plane, j)))
}

// A move brings bits to where they are needed, from one vector and by one shift within words.
type move struct {
	j, shift int
	lanes    [len(asm.Vector{})]int // the source of each
	bits     asm.Vector             // those that it brings
}

func (s *columnSheet) beside(j, distance int, of func(int) asm.Value) (result asm.Value) {
	if distance == 0 || s.plainFrom(j) > 0 {
		return of(j + distance)
	}
	moves, matter := s.moves(j, distance)
	for _, m := range moves {
		v := s.block.Shift(s.block.Permute(of(m.j), 64, func(lane int) int { return m.lanes[lane] }), 64, m.shift)
		strays := uint64(0)
		for lane, word := range matter {
			strays |= word &^ m.bits[lane] & (^uint64(0) << max(m.shift, 0) >> max(-m.shift, 0))
		}
		if strays != 0 {
			v = s.block.And(v, s.block.Constant(m.bits))
		}
		result = s.block.Or(result, v)
	}
	return result
}

// moves works out, bit by bit, where the columns lie that are some way from those of vector j. It also returns the bits
// of vector j that stand for columns.
func (s *columnSheet) moves(j, distance int) (moves []move, matter asm.Vector) {
	for to := range 64 * s.kernel.Machine.Lanes {
		column := int64(to%s.Span)*int64(s.Vectors()) + int64(j)
		if column >= s.Width {
			continue
		}
		matter[to/64] |= 1 << (to % 64)
		source, alive := s.neighbour(column, distance)
		if !alive {
			continue
		}
		fromJ, k := s.Place(source)
		from := to - to%s.Span + k
		shift := to%64 - from%64
		i := slices.IndexFunc(moves, func(m move) bool {
			return m.j == fromJ && m.shift == shift && (m.bits[to/64] == 0 || m.lanes[to/64] == from/64)
		})
		if i < 0 {
			i, moves = len(moves), append(moves, move{j: fromJ, shift: shift, lanes: [...]int{0, 1, 2, 3, 4, 5, 6, 7}})
		}
		moves[i].lanes[to/64] = from / 64
		moves[i].bits[to/64] |= 1 << (to % 64)
	}
	return moves, matter
}

// passes tries the routine on two rows, around their two ends and some other columns.
func (r *Rows) passes(cells []uint64) bool {
	defer clear(cells)
	k, random := r.kernel, rand.New(rand.NewPCG(1, 1))
	type spot struct {
		column   int64
		firstBit int // of the part of the board
	}
	bit := func(s spot, plane, row int) (*uint64, int) {
		j, bit := r.Place(s.column)
		return &cells[row*r.rowWords+(plane*r.Vectors()+j)*k.Machine.Lanes+(s.firstBit+bit)/64], (s.firstBit + bit) % 64
	}
	at := func(s spot, dx, row int) (state uint8) {
		var alive bool
		s.column, alive = r.neighbour(s.column, dx)
		for plane := 0; alive && plane < k.Planes; plane++ {
			word, bit := bit(s, plane, row)
			state |= uint8(*word>>bit&1) << plane
		}
		return state
	}
	spots := make([]spot, 192)
	for i := range spots {
		spots[i] = spot{[]int64{0, r.Width - 1, random.Int64N(r.Width)}[min(i%12, 2)], random.IntN(64*k.Machine.Lanes) / r.Span * r.Span}
		for n := range 3 * 4 {
			s, state := spots[i], random.IntN(k.States)
			s.column, _ = Layout{Width: r.Width, Wrap: true}.neighbour(s.column, n%3-1)
			for plane := range k.Planes {
				word, bit := bit(s, plane, r.drift-1+n/3)
				*word = *word&^(1<<bit) | uint64(state>>plane&1)<<bit
			}
		}
	}
	var want []uint8
	for i, s := range spots {
		want = append(want, k.next(0, func(dx, dy int) uint8 { return at(s, dx, r.drift+i%2+dy) }))
	}
	r.Step(new(asm.Frame), cells, r.drift, 2, 1)
	for i, s := range spots {
		if at(s, 0, i%2) != want[i] {
			return false
		}
	}
	return true
}

package kernel

import (
	"slices"

	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/kernel/circuit"
)

// A rowSheet is a square whose rows are the lanes of V vectors, of 32 or 64 bits each: lane k of vector j is row
// k·V + j. Whatever comes in over its sides spoils one more cell in each generation.
type rowSheet struct {
	block  *asm.Block
	side   int
	planes [][]asm.Value // by plane and vector
	first  int           // the vector whose next generation is written first
}

func (s rowSheet) cells(plane, along, j int) asm.Value {
	return s.block.Shift(s.planes[plane][j], s.side, -along)
}

func (s rowSheet) beside(j, distance int, of func(int) asm.Value) asm.Value {
	vectors := len(s.planes[0])
	lanes, row := s.side/vectors, j+distance+s.side
	return s.block.Permute(of(row%vectors), s.side, func(lane int) int { return (lane + row/vectors) % lanes })
}

// newRowSheet returns the square whose vectors come from a function.
func (k *Kernel) newRowSheet(b *asm.Block, side int, vector func(plane, j int) asm.Value) rowSheet {
	s := rowSheet{block: b, side: side, planes: make([][]asm.Value, k.Planes)}
	for plane := range s.planes {
		for j := range k.squareVectors(side) {
			s.planes[plane] = append(s.planes[plane], vector(plane, j))
		}
	}
	return s
}

// next returns the next generation. If done is not nil, it gets each vector as soon as that is made.
func (s rowSheet) next(c *circuit.Circuit, done func(plane, j int, v asm.Value)) rowSheet {
	next, stamp, vectors := s, newStamp(s.block, c, s), len(s.planes[0])
	next.planes = slices.Collect(slices.Chunk(make([]asm.Value, len(s.planes)*vectors), vectors))
	for i := range vectors {
		j := (s.first + i) % vectors
		for plane, v := range stamp.next(j) {
			next.planes[plane][j] = v
			if done != nil {
				done(plane, j, v)
			}
		}
	}
	return next
}

func (k *Kernel) squareVectors(side int) int { return side * side / (64 * k.Machine.Lanes) }

// order fills in where each row of a square lies.
func (k *Kernel) order(places []uint8) {
	side := len(places)
	vectors := k.squareVectors(side)
	for y := range places {
		places[y] = uint8(y%vectors*(side/vectors) + y/vectors)
	}
}

// A Square is a plane of 64×64 cells, with the leftmost in the lowest bit. Row y is the word at [Squares].Order[y].
type Square = [64]uint64

// Squares is the routine that steps a square.
type Squares struct {
	Order    [64]uint8
	routines []*asm.Routine // by phase
}

// Squares returns the routine that steps a square.
func (k *Kernel) Squares() *Squares { return k.squares() }

// Step advances the planes of a square in place. odd says whether it is at an odd generation.
func (s *Squares) Step(f *asm.Frame, planes []Square, generations int, odd bool) {
	for phase, run := 0, generations; generations > 0; generations -= run {
		if len(s.routines) > 1 {
			phase, run = 0, 1
			if odd {
				phase = 1
			}
		}
		runSquare(s.routines[phase], f, planes, run)
		odd = !odd
	}
}

func runSquare(r *asm.Routine, f *asm.Frame, planes []Square, generations int) {
	arguments := asm.Arguments{Numbers: [2]int{generations}}
	arguments.Buffers[0] = asm.Buffer(planes)
	r.Run(f, &arguments)
}

func (k *Kernel) compileSquares() *Squares {
	s := new(Squares)
	k.order(s.Order[:])
	for phase := range k.Phases {
		s.routines = append(s.routines, k.compile(func(p *asm.Program) { k.writeSquare(p, phase) }, func(r *asm.Routine) bool {
			want, planes := k.randomPatch(64), make([]Square, k.Planes)
			want.eachRow(k.Planes, func(plane, y int, bits uint64) { planes[plane][s.Order[y]] = bits })
			runSquare(r, new(asm.Frame), planes, 2)
			return k.stepped(k.stepped(want, phase), phase).matches(k.Planes, 2, func(plane, y int) uint64 { return planes[plane][s.Order[y]] })
		}))
	}
	return s
}

func (k *Kernel) writeSquare(p *asm.Program, phase int) {
	const square asm.Pointer = 0
	p.Point(square, 0)
	p.Repeat(asm.Argument(0), func() { p.Block(func(b *asm.Block) { k.writeInPlace(b, 64, square.At(0), phase) }) })
}

// writeInPlace writes one generation of a square of some side, whose planes follow each other from start on.
func (k *Kernel) writeInPlace(b *asm.Block, side int, start asm.Address, phase int) {
	at := func(plane, j int) asm.Address { return further(start, plane*side*side/8+j*k.Machine.Bytes()) }
	s := k.newRowSheet(b, side, func(plane, j int) asm.Value { return b.Load(at(plane, j)) })
	s.next(k.Phases[phase].Circuit(false), func(plane, j int, v asm.Value) { b.Store(at(plane, j), v) })
}

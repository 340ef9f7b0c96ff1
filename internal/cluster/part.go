package cluster

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/internal/dense"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/mem"
	"github.com/life/life/internal/mpi"
	"github.com/life/life/rule"
)

// A spec is what a rank needs to know to make its part.
type spec struct {
	Layout       layout
	Rule, Kernel string
	Torus        bool
	Threads      int
	Memory       int64
}

// A part is one rank's share of a board.
type part struct {
	*dense.Board
	grid       *mpi.Comm
	halo       int
	neighbours [2][2]int      // by axis: before and after
	columns    [2][2][]uint64 // to send and to receive: at the left and at the right
}

// newPart returns nil for a rank that has no part. It may return a part with an error, which must still be closed.
func newPart(world *mpi.Comm, s *spec) (*part, error) {
	l := s.Layout
	p := &part{grid: world.Cartesian(l.Columns, l.Rows, s.Torus), halo: l.Halo}
	if p.grid == nil {
		return nil, nil
	}
	// Where a rank would be its own neighbour, its board wraps by itself.
	owned := l.part(p.grid.Rank)
	shape := dense.Shape{Owned: owned, WrapX: s.Torus && l.Columns == 1, WrapY: s.Torus && l.Rows == 1}
	var margin [2][2]int64
	for axis, ranks := range [2]int{mpi.Down: l.Rows, mpi.Across: l.Columns} {
		if p.neighbours[axis] = [2]int{mpi.Nobody, mpi.Nobody}; ranks > 1 {
			p.neighbours[axis] = p.grid.Neighbours(axis)
		}
		for side, rank := range p.neighbours[axis] {
			if rank != mpi.Nobody {
				margin[axis][side] = int64(l.Halo)
			}
		}
	}
	down, across := margin[mpi.Down], margin[mpi.Across]
	shape.Held = field.Rect{X: owned.X - across[0], Y: owned.Y - down[0], W: owned.W + across[0] + across[1], H: owned.H + down[0] + down[1]}

	sets := kernel.Sets()
	i := slices.IndexFunc(sets, func(set *kernel.Set) bool { return set.Name == s.Kernel })
	if i < 0 {
		return p, fmt.Errorf("its processor cannot run rank 0's %s kernel; set LIFE_KERNEL=%s", s.Kernel, sets[0].Name)
	}
	var err error
	p.Board, err = dense.New(shape, kernel.Literal(sets[i], rule.MustParse(s.Rule)), s.Threads, mem.NewBudget(s.Memory))
	for i := 0; i < 4 && err == nil && l.Columns > 1; i++ {
		p.columns[i/2][i%2] = make([]uint64, owned.H)
	}
	return p, err
}

func (p *part) close() {
	if p.grid.Free(); p.Board != nil {
		p.Close()
	}
}

func (p *part) answer(request message) (answer message) {
	switch request.Op {
	case opSow:
		p.Sow(*request.Soup)
	case opAdd:
		p.Add(unpackSpans(request.Words))
	case opSet:
		if r := request.Rect; p.Owned.Holds(r.X, r.Y) {
			_ = p.Set(big.NewInt(r.X), big.NewInt(r.Y), request.Number == 1) // it fails for no cell of its own
		}
	case opStep:
		answer.Seconds = p.step(request.Number)
	case opPopulation:
		answer.Number = p.Population().Int64()
	case opBounds:
		answer.Rect, _ = field.RectOf(p.Bounds())
	case opChecksum:
		answer.Sum = p.Checksum()
	case opRows:
		answer.Rect = request.Rect.Intersect(p.Owned)
		answer.Words = make([]uint64, 0, field.Words(answer.Rect.W)*answer.Rect.H)
		for _, row := range field.Rows(p, answer.Rect.Window()) {
			answer.Words = append(answer.Words, row...)
		}
	case opCount: // the answer is the bins that are not empty, each behind its index
		mesh := *request.Mesh
		mesh.Bins = make([]float32, request.Number)
		p.Count(&mesh)
		for i, count := range mesh.Bins {
			if count != 0 {
				answer.Words = append(answer.Words, uint64(i)<<32|uint64(math.Float32bits(count)))
			}
		}
	}
	return answer
}

// step returns the seconds that it spent computing.
func (p *part) step(generations int64) (seconds float64) {
	for generations > 0 {
		n := min(generations, int64(p.halo))
		p.exchange(n)
		start := time.Now()
		p.Step(n)
		seconds += time.Since(start).Seconds()
		generations -= n
	}
	return seconds
}

// exchange refreshes the halos to some depth. Columns go first, so that the rows then carry the corners along.
//
// A message is tagged with the side that it leaves by: in a ring of two, both neighbours are the same rank.
func (p *part) exchange(depth int64) {
	r, batch := p.Owned, p.grid.Batch()
	const send, receive = 0, 1
	for side, rank := range p.neighbours[mpi.Across] {
		if rank != mpi.Nobody {
			p.ReadColumns([2]int64{r.X, r.X + r.W - depth}[side], int(depth), p.columns[send][side])
			batch.Receive(rank, 1-side, mpi.Bytes(p.columns[receive][side]))
			batch.Send(rank, side, mpi.Bytes(p.columns[send][side]))
		}
	}
	batch.Wait()
	for side, rank := range p.neighbours[mpi.Across] {
		if rank != mpi.Nobody {
			p.WriteColumns([2]int64{r.X - depth, r.X + r.W}[side], int(depth), p.columns[receive][side])
		}
	}

	for side, rank := range p.neighbours[mpi.Down] {
		if rank != mpi.Nobody {
			batch.Receive(rank, 3-side, mpi.Bytes(p.RawRows([2]int64{r.Y - depth, r.Y + r.H}[side], int(depth))))
			batch.Send(rank, 2+side, mpi.Bytes(p.RawRows([2]int64{r.Y, r.Y + r.H - depth}[side], int(depth))))
		}
	}
	batch.Wait()
}

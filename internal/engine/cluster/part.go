package cluster

import (
	"bytes"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/automaton/rulefile"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/seal"
	"github.com/life/life/rule"
)

// A partSpec is what a rank needs to know to make its part.
type partSpec struct {
	Layout
	Rule    string
	Source  []byte // of a rule from a file, which may be in any encoding
	Threads int
	Memory  int64
}

// automaton returns the rule. It opens no file.
func (s *partSpec) automaton() (automaton.Automaton, error) {
	if len(s.Source) > 0 {
		return rulefile.Loader{Memory: s.Memory}.Read(bytes.NewReader(s.Source), s.Rule, 1)
	}
	return automaton.Parse(s.Rule)
}

// The axes of a board.
const (
	down = iota
	across
)

// A part is one rank's share of a board.
type part struct {
	*dense.Board
	transport  Transport
	halo       int64          // in generations
	reach      int64          // of the rule
	neighbours [2][2]int      // by axis: before and after
	messages   [2][2][]uint64 // to send and to receive: before and after
}

func newPart(t Transport, s *partSpec) (*part, error) {
	a, err := s.automaton()
	if err != nil {
		return nil, err
	}
	machine, err := kernel.Choose()
	if err != nil {
		return nil, err
	}
	rank, _ := t.Place()
	p := &part{transport: t, halo: int64(s.Halo), reach: int64(a.Reach()), neighbours: [2][2]int{
		down:   {s.neighbour(rank, 0, -1), s.neighbour(rank, 0, 1)},
		across: {s.neighbour(rank, -1, 0), s.neighbour(rank, 1, 0)},
	}}
	margin := func(axis, side int) int64 {
		if p.neighbours[axis][side] == nobody {
			return 0
		}
		return p.halo * p.reach
	}
	owned := s.part(rank)
	held := owned.Moved(-margin(across, 0), -margin(down, 0))
	held.W, held.H = held.W+margin(across, 0)+margin(across, 1), held.H+margin(down, 0)+margin(down, 1)
	shape := dense.Shape{Held: held, Owned: owned, WrapX: s.Torus && s.Columns == 1, WrapY: s.Torus && s.Rows == 1}

	spec := engine.Spec{Threads: s.Threads, Budget: mem.NewBudget(s.Memory)}
	seal.Set(&spec.Rule, a)
	spec.Rule = spec.On(rule.Box(s.Board.W, s.Board.H))
	p.Board, err = dense.New(shape, kernel.For(machine, spec.Rule), spec)
	return p, err
}

// answer does a request that is about the part's cells.
func (p *part) answer(request message) (answer message, err error) {
	switch request.Op {
	case opSow:
		err = p.Sow(*request.Soup)
	case opWrite:
		err = p.Write(field.Op(request.Number), new(big.Int), new(big.Int), unpackSpans(request.Words))
	case opStep:
		answer.Seconds, err = p.step(request.Number)
	case opPopulation:
		answer.Number = p.Population().Int64()
	case opStateCounts:
		for _, count := range field.StateCounts(p.Board) {
			answer.Words = append(answer.Words, count.Uint64())
		}
	case opBounds:
		answer.Rect, _ = field.RectOf(p.Bounds())
	case opChecksum:
		answer.Sum = p.Checksum()
	case opRows:
		answer.Rect = request.Rect.Intersect(p.Owned)
		answer.Words = make([]uint64, 0, field.Words(answer.Rect.W)*answer.Rect.H)
		for _, row := range field.Rows(p, answer.Rect.Window().On(request.Layer)) {
			answer.Words = append(answer.Words, row...)
		}
	case opCount:
		mesh := *request.Mesh
		mesh.Bins = make([]float32, request.Number)
		p.Count(&mesh)
		for i, count := range mesh.Bins {
			if count != 0 {
				answer.Words = append(answer.Words, uint64(i)<<32|uint64(math.Float32bits(count)))
			}
		}
	}
	return answer, err
}

// step runs some generations, and returns the seconds that it spent computing.
func (p *part) step(generations int64) (seconds float64, err error) {
	for generations > 0 {
		n := min(generations, p.halo)
		if err := p.exchange(n * p.reach); err != nil {
			return 0, err
		}
		start := time.Now()
		p.Step(n)
		seconds += time.Since(start).Seconds()
		generations -= n
	}
	return seconds, nil
}

// exchange refreshes the halos to some depth. Columns go first, so that the rows then carry the corners along.
func (p *part) exchange(depth int64) error {
	r, planes := p.Owned, p.Planes()
	eachWord := func(x int64, words []uint64, visit func(c dense.Columns, y int64, plane int, word *uint64)) {
		for done := int64(0); done < depth; done, words = done+64, words[planes*int(r.H):] {
			columns := p.Columns(x+done, int(min(depth-done, 64)))
			for i := range planes * int(r.H) {
				visit(columns, r.Y+int64(i/planes), i%planes, &words[i])
			}
		}
	}
	err := p.swap(across, planes*int(r.H*field.Words(depth)), func(side int, words []uint64) {
		eachWord([2]int64{r.X, r.X + r.W - depth}[side], words, func(c dense.Columns, y int64, plane int, word *uint64) { *word = c.Read(y, plane) })
	}, func(side int, words []uint64) {
		eachWord([2]int64{r.X - depth, r.X + r.W}[side], words, func(c dense.Columns, y int64, plane int, word *uint64) { c.Write(y, plane, *word) })
	})
	if err != nil {
		return err
	}
	return p.swap(down, int(depth)*p.RowWords(), func(side int, words []uint64) {
		p.ReadRows([2]int64{r.Y, r.Y + r.H - depth}[side], int(depth), words)
	}, func(side int, words []uint64) {
		p.WriteRows([2]int64{r.Y - depth, r.Y + r.H}[side], int(depth), words)
	})
}

// swap exchanges messages of some words with the neighbours along an axis.
//
// A message is tagged with the side that it leaves by: in a ring of two, both neighbours are the same rank.
func (p *part) swap(axis, words int, read, write func(side int, words []uint64)) error {
	const send, receive = 0, 1
	message := func(way, side int) []uint64 {
		p.messages[way][side] = slices.Grow(p.messages[way][side][:0], words)
		return p.messages[way][side][:words]
	}
	tag := func(side int) int { return haloTag + 2*axis + side }
	for side, rank := range p.neighbours[axis] {
		if rank != nobody {
			read(side, message(send, side))
			p.transport.Receive(rank, tag(1-side), bytesOf(message(receive, side)))
			p.transport.Send(rank, tag(side), bytesOf(message(send, side)))
		}
	}
	err := p.transport.Wait()
	for side, rank := range p.neighbours[axis] {
		if rank != nobody {
			write(side, message(receive, side))
		}
	}
	return err
}

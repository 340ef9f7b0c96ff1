package cluster

import (
	"bytes"
	"cmp"
	"io/fs"
	"math"
	"math/big"
	"time"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/automaton/rulefile"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/engine/gpu"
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
	GPU     *gpu.Choice // if a device is to hold it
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

// A holder is an engine that can hold a part, with its halo.
type holder interface {
	engine.BlockCopier
	engine.Sower
	field.Field
	// Step runs exactly n generations.
	Step(n int64)
}

// A part is one rank's share of a board.
type part struct {
	holder
	dense.Shape
	transport  Transport
	layout     Layout
	rank       int
	reach      int64              // of the rule
	neighbours [2][2]int          // by axis: before and after
	rawBoards  [2][2]*dense.Board // the holder, for each neighbour with which it trades rows as they lie
	hasGreeted bool               // so rawBoards is known
	sent       []uint64
	received   [2][]uint64 // from before and from after
	found      fs.FileInfo // the file of the latest raster
}

func (c *Cluster) newPart(s *partSpec) (*part, error) {
	a, err := s.automaton()
	if err != nil {
		return nil, err
	}
	rank := c.rank
	p := &part{transport: c.transport, layout: s.Layout, rank: rank, reach: int64(a.Reach()), neighbours: [2][2]int{
		down:   {s.neighbour(rank, 0, -1), s.neighbour(rank, 0, 1)},
		across: {s.neighbour(rank, -1, 0), s.neighbour(rank, 1, 0)},
	}}
	margin := func(axis, side int) int64 {
		if p.neighbours[axis][side] == nobody {
			return 0
		}
		return int64(s.Halo) * p.reach
	}
	owned := s.part(rank)
	held := owned.Moved(-margin(across, 0), -margin(down, 0))
	held.W, held.H = held.W+margin(across, 0)+margin(across, 1), held.H+margin(down, 0)+margin(down, 1)
	p.Shape = dense.Shape{Held: held, Owned: owned, WrapX: s.Torus && s.Columns == 1, WrapY: s.Torus && s.Rows == 1}

	spec := engine.Spec{Threads: s.Threads, Budget: mem.NewBudget(s.Memory)}
	seal.Set(&spec.Rule, a)
	spec.Rule = spec.On(rule.Box(s.Board.W, s.Board.H))
	p.holder, err = c.newHolder(p.Shape, spec, s.GPU)
	return p, err
}

// newHolder returns a board on a device, if one is chosen, and else a dense one.
func (c *Cluster) newHolder(shape dense.Shape, spec engine.Spec, choice *gpu.Choice) (holder, error) {
	if choice != nil {
		if c.device == nil {
			c.device = gpu.On(*choice)
		}
		return c.device.New(shape, spec)
	}
	machine, err := kernel.Choose()
	if err != nil {
		return nil, err
	}
	return dense.New(shape, kernel.For(machine, spec.Rule), spec)
}

// answer does a request that is about the part's cells.
func (p *part) answer(request message) (answer message, err error) {
	switch request.Op {
	case opSow:
		err = p.Sow(*request.Soup)
	case opWrite:
		err = p.Write(field.Op(request.Number), new(big.Int), new(big.Int), unpackSpans(request.Words))
	case opStep:
		start := time.Now()
		answer.Computing, err = p.step(request.Number)
		answer.Seconds = time.Since(start).Seconds()
	case opPopulation:
		answer.Number = p.Population().Int64()
	case opStateCounts:
		for _, count := range field.StateCounts(p.Cells()) {
			answer.Words = append(answer.Words, count.Uint64())
		}
	case opBounds:
		answer.Rect, _ = field.RectOf(p.Bounds())
	case opChecksum:
		answer.Sum = p.Checksum()
	case opRows:
		answer.Rect = request.Rect.Intersect(p.Owned)
		answer.Words = field.AppendRows(nil, p.Cells(), answer.Rect.Window().On(request.Layer))
	case opFindRaster:
		p.found, answer.Done = request.Raster.Find()
	case opWriteRaster, opReadRaster:
		answer, err = p.shareRaster(request.Op, *request.Raster)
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
	return answer, cmp.Or(err, p.Err())
}

// step runs some generations, and returns the seconds that it spent computing.
func (p *part) step(generations int64) (seconds float64, err error) {
	for generations > 0 {
		n := min(generations, int64(p.layout.Halo))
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

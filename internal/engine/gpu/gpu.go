// Package gpu runs a torus or a box on a GPU, through OpenCL, under any rule of range one that has a circuit.
//
// Code. The rule's circuit is written out as OpenCL C (rule.go), set among the kernels of the .cl files (code.go), built
// by the driver (program.go), and held against the dense engine before it is trusted (trial.go). Gates of three inputs, and
// the way in which work items reach their neighbours, differ from maker to maker (dialect.go).
//
// Layout. A cell is a bit in each plane, and a work item has a word of 64: see words.cl. The board stays on the device,
// twice, since a launch reads one copy and writes the other. It is filled with soup, counted and summed there (reduce.go).
//
// Stepping. Memory is too slow to read the board once a generation. So a work item walks down a column of words, and
// takes each row through up to 12 generations before it writes it, with what the next rows need in registers:
//
//	memory ─▶ row y ─▶ generation 1 ─▶ row y−1 ─▶ generation 2 ─▶ … ─▶ row y−12 ─▶ memory
//
// Each cell then costs its gates and little else. What is computed twice is a halo around each patch: a word at either
// side, and as many rows above and below as there are generations. See step.cl.
//
// Edges. Rows wrap by their number, and words by theirs. A torus whose width does not fill its words has spare columns,
// which get copies of the opposite edge before each launch. Beyond a dead edge, cells are masked in every generation.
//
// Starting takes about a second, and a launch some microseconds. So this engine loses on a small board or a short run.
package gpu

import (
	"errors"
	"fmt"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/field"
)

// Name is the engine's.
const Name = "gpu"

// Kind returns the kind of engine that runs on the device.
func (d *Device) Kind() engine.Kind {
	return engine.Kind{
		Name:    Name,
		Pricing: engine.PerCell,
		Check:   Check,
		New:     func(s engine.Spec) (engine.Engine, error) { return d.New(dense.Whole(s), s) },
	}
}

// Check returns why no device can run a spec, if none can.
func Check(s engine.Spec) error {
	switch grid := s.Grid(); {
	case !s.Finite():
		return errors.New("the gpu engine needs a finite board; give a --torus or a --box")
	case !field.TorusOrBox(grid):
		return fmt.Errorf("the gpu engine runs a plain torus or a box, and not %s; dense can", grid.String()[1:])
	case s.Automaton().Reach() > 1:
		return errors.New("the gpu engine cannot run a rule that reaches past the next cell; dense can")
	}
	return nil
}

// New returns a board of dead cells. Its shape has no twisted edges.
func (d *Device) New(shape dense.Shape, s engine.Spec) (*Board, error) {
	d.building.Lock()
	defer d.building.Unlock()
	if err := d.open(); err != nil {
		return nil, err
	}
	if err := d.checkSize(shape, s.Automaton().Planes()); err != nil { // at once, before a build
		return nil, err
	}
	p, err := d.programFor(shape, s)
	if err != nil {
		return nil, err
	}
	return p.newBoard(shape, s.Budget)
}

package automaton

import (
	"math/bits"
	"slices"
)

// A Diagram is any rule of reach one, as a decision diagram. It asks for the states of some cells in turn, and each
// answer leads from a node of one level to a node of the next. No two nodes of a level are alike, and it asks only for
// cells that can matter, but for at least one.
type Diagram struct {
	States int
	// Cells are the places in the 3×3 square, in reading order from 0, that the levels ask for.
	Cells []int
	// Levels[i][node*States+state] is a node of the next level or, on the last, the next state. The root is node 0.
	Levels [][]uint32
	// List is nil, unless it takes the place of the levels.
	List *List
}

// Planes returns the number of bits that hold a state.
func (d *Diagram) Planes() int { return bits.Len(uint(d.States - 1)) }

// Next returns the next state of the middle one of nine cells.
func (d *Diagram) Next(square []uint8) uint8 {
	if d.List != nil {
		return d.firstMatch(square)
	}
	var node uint32
	for i, level := range d.Levels {
		node = level[int(node)*d.States+int(square[d.Cells[i]])]
	}
	return uint8(node)
}

// A Diagrammed family is one that is run from its diagram.
type Diagrammed interface {
	Family
	// Diagram returns the diagram, which must not be changed. It may take some milliseconds to make.
	Diagram() *Diagram
}

// A Fold gives a rule of reach one by what must be remembered of the cells seen so far.
// The fewer such summaries there are, the sooner its diagram is made.
type Fold[Summary comparable] struct {
	States int
	Cells  []int // as in a [Diagram]
	Start  Summary
	See    func(before Summary, cell int, state uint8) Summary
	Result func(Summary) uint8
}

// Next returns the next state of the middle one of nine cells.
func (f Fold[Summary]) Next(square []uint8) uint8 {
	summary := f.Start
	for _, cell := range f.Cells {
		summary = f.See(summary, cell, square[cell])
	}
	return f.Result(summary)
}

// Diagram makes a node of each summary, and then merges those that turn out alike.
func (f Fold[Summary]) Diagram() *Diagram {
	d := &Diagram{States: f.States, Cells: slices.Clone(f.Cells)}
	summaries := []Summary{f.Start}
	for _, cell := range f.Cells {
		var next []Summary
		nodes := map[Summary]uint32{}
		level := make([]uint32, 0, len(summaries)*f.States)
		for _, before := range summaries {
			for state := range f.States {
				after := f.See(before, cell, uint8(state))
				node, known := nodes[after]
				if !known {
					node = uint32(len(next))
					nodes[after], next = node, append(next, after)
				}
				level = append(level, node)
			}
		}
		d.Levels, summaries = append(d.Levels, level), next
	}
	results := make([]uint32, len(summaries))
	for node, summary := range summaries {
		results[node] = uint32(f.Result(summary))
	}
	d.reduce(results)
	return d
}

// reduce merges the nodes that are alike, from the last level up, and drops each level whose cell changes nothing.
// The last level's answers are still places in results.
func (d *Diagram) reduce(results []uint32) {
	renamed := results
	for i, level := range slices.Backward(d.Levels) {
		for at, node := range level {
			level[at] = renamed[node]
		}
		renamed = nil
		if d.matters(level) || len(d.Levels) == 1 {
			d.Levels[i], renamed = d.merged(level)
			continue
		}
		for answers := range slices.Chunk(level, d.States) {
			renamed = append(renamed, answers[0])
		}
		d.Cells, d.Levels = slices.Delete(d.Cells, i, i+1), slices.Delete(d.Levels, i, i+1)
	}
}

func (d *Diagram) matters(level []uint32) bool {
	for answers := range slices.Chunk(level, d.States) {
		if slices.Min(answers) != slices.Max(answers) {
			return true
		}
	}
	return false
}

// merged returns a level with one of each kind of node, and the new number of each old node.
func (d *Diagram) merged(level []uint32) (distinct, renamed []uint32) {
	nodes := map[frozen[uint32]]uint32{}
	for answers := range slices.Chunk(level, d.States) {
		key := freeze(answers)
		node, known := nodes[key]
		if !known {
			node = uint32(len(nodes))
			nodes[key], distinct = node, append(distinct, answers...)
		}
		renamed = append(renamed, node)
	}
	return distinct, renamed
}

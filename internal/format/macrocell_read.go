package format

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/mem"
	"github.com/life/life/internal/quad"
)

// A macrocell file has squares of 8×8 cells at the bottom, or of 2×2 if it was made for more than two states.
const blockLevel = 3

// An mcNode is a line of a macrocell file.
type mcNode struct {
	level uint16
	used  bool
	// Up to blockLevel: a block of 8×8 cells by rows, in the first two. At the next level: the lines of the quarters.
	// From the level of a leaf: the ID in the store, in the first.
	data [4]uint32
}

func (n mcNode) block() uint64 { return uint64(n.data[0]) | uint64(n.data[1])<<32 }

func blockNode(level int, cells uint64) mcNode {
	return mcNode{level: uint16(level), data: [4]uint32{uint32(cells), uint32(cells >> 32)}}
}

func (d *Document) readMacrocell(in *input) error {
	d.X, d.Y = d.Corner()
	first := ""
	for line := range in.lines {
		var err error
		switch {
		case line == "", strings.HasPrefix(line, "[M2]"):
		case strings.HasPrefix(line, "#R "):
			d.setRule(in, line[2:])
		case strings.HasPrefix(line, "#G "):
			err = d.setGeneration(in, line[2:])
		case line[0] == '#', line[0] == '!':
			err = d.hashLine(in, line)
		default:
			first = line
		}
		if err != nil {
			return err
		}
		if first != "" {
			in.pending, in.line = []string{first}, in.line-1
			break
		}
	}
	d.tree = func(s *quad.Store) (*quad.Tree, error) {
		r := &mcReader{Document: d, in: in, store: s}
		defer r.room.Free(s.Budget())
		return r.read()
	}
	return nil
}

type mcReader struct {
	*Document
	in    *input
	store *quad.Store
	nodes []mcNode          // by line number; 0 is the empty square
	room  mem.Array[mcNode] // holds them; they can take more than the tree does
	leaf  quad.Leaf
}

func (r *mcReader) add(node mcNode) error {
	count := len(r.nodes)
	if count == len(r.room.S) {
		if err := r.room.Resize(r.store.Budget(), count+count/4+256); err != nil {
			return err
		}
	}
	r.room.S[count], r.nodes = node, r.room.S[:count+1]
	return nil
}

func (r *mcReader) read() (t *quad.Tree, err error) {
	defer quad.Catch(&err)
	if err := r.add(mcNode{used: true}); err != nil {
		return nil, err
	}
	for line := range r.in.lines {
		var node mcNode
		switch {
		case line == "":
			continue
		case line[0] == '#':
			if err := r.hashLine(r.in, line); err != nil {
				return nil, err
			}
			continue
		case isDigit(line[0]):
			node, err = r.parent(line)
		default:
			node, err = r.block(line)
		}
		if err == nil {
			err = r.add(node)
		}
		if err != nil {
			return nil, err
		}
	}
	root := r.nodes[len(r.nodes)-1]
	if slices.ContainsFunc(r.nodes[:len(r.nodes)-1], func(n mcNode) bool { return !n.used }) {
		r.Warn("the last node does not use all the earlier ones; is the file cut short?")
	}
	if root.level > quad.LeafLevel {
		return &quad.Tree{Store: r.store, Root: quad.ID(root.data[0]), Level: int(root.level)}, nil
	}
	r.leaf = quad.Leaf{}
	r.paint(root, 0, 0)
	half := int64(1) << root.level / 2
	return r.store.Build(big.NewInt(-half), big.NewInt(1-half), func(yield func(field.Span) bool) {
		for y, row := range r.leaf {
			if !yield(field.Span{Y: int64(y), Bits: []uint64{uint64(row)}}) {
				return
			}
		}
	})
}

func (r *mcReader) block(line string) (mcNode, error) {
	var cells uint64
	x, y := 0, 0
	for i := range len(line) {
		switch char := line[i]; {
		case char == '$':
			x, y = 0, y+1
		case char != '.' && char != '*':
			return mcNode{}, r.in.errorf("expected a node or a block of . * and $, found %.30q", line)
		case x >= 8 || y >= 8:
			return mcNode{}, r.in.errorf("a block is larger than 8x8 cells")
		default:
			if char == '*' {
				cells |= 1 << (8*y + x)
			}
			x++
		}
	}
	return blockNode(blockLevel, cells), nil
}

func (r *mcReader) parent(line string) (mcNode, error) {
	var numbers [5]uint32
	count := 0
	for word := range strings.FieldsSeq(line) {
		n, err := strconv.ParseUint(word, 10, 32)
		if err != nil || count == len(numbers) {
			count = 0
			break
		}
		numbers[count], count = uint32(n), count+1
	}
	level, kids := int(numbers[0]), [4]uint32(numbers[1:])
	if count != len(numbers) || level < 1 || level > quad.MaxLevel {
		return mcNode{}, r.in.errorf("expected a level from 1 to %d and four node numbers, found %.40q", quad.MaxLevel, line)
	}
	if level == 1 {
		return r.states(kids)
	}
	var cells uint64
	var ids [4]quad.ID
	for i, kid := range kids {
		if int64(kid) >= int64(len(r.nodes)) {
			return mcNode{}, r.in.errorf("node %d refers to node %d, which does not come before it", len(r.nodes), kid)
		}
		if kid != 0 && int(r.nodes[kid].level) != level-1 {
			return mcNode{}, r.in.errorf("a node of level %d refers to node %d, which has level %d", level, kid, r.nodes[kid].level)
		}
		r.nodes[kid].used, ids[i] = true, quad.ID(r.nodes[kid].data[0])
		if level <= blockLevel {
			cells |= r.nodes[kid].block() << ((i%2 + i/2*8) << (level - 1))
		}
	}
	node := mcNode{level: uint16(level), data: kids}
	switch {
	case level <= blockLevel:
		node = blockNode(level, cells)
	case level == quad.LeafLevel:
		r.leaf = quad.Leaf{}
		r.paintQuarters(node, 0, 0)
		node.data[0] = uint32(r.store.Intern(&r.leaf))
	case level > quad.LeafLevel:
		node.data[0] = uint32(r.store.Join(quad.KidsOf(ids)))
	}
	return node, nil
}

func (r *mcReader) states(states [4]uint32) (mcNode, error) {
	var cells uint64
	for i, state := range states {
		if alive, err := r.alive(r.in, int(min(state, 1<<16))); err != nil {
			return mcNode{}, err
		} else if alive {
			cells |= 1 << (i%2 + i/2*8)
		}
	}
	return blockNode(1, cells), nil
}

// paint draws a node that is no larger than a leaf into r.leaf.
func (r *mcReader) paint(n mcNode, x, y int) {
	switch {
	case n.level == quad.LeafLevel:
		r.leaf = *r.store.Leaf(quad.ID(n.data[0]))
	case n.level > blockLevel:
		r.paintQuarters(n, x, y)
	default:
		for cells := n.block(); cells != 0; cells, y = cells>>8, y+1 {
			r.leaf[y] |= uint32(uint8(cells)) << x
		}
	}
}

func (r *mcReader) paintQuarters(n mcNode, x, y int) {
	for i, kid := range n.data {
		r.paint(r.nodes[kid], x+i%2<<(n.level-1), y+i/2<<(n.level-1))
	}
}

package hashlife

import (
	"encoding/binary"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/quad"
)

// Under a rule table a cell can cost hundreds of gates, and squares of 64×64 cells repeat too seldom to pay for that.
// So the recursion goes on down to 8×8 cells, whose states are looked up one by one.
//
// That takes a second tree, the fine one, whose leaves have 4×4 cells of one byte each. To the rest of the engine it is
// the same pattern magnified eight times, in space and in time.
const (
	zoom     = 3 // as log2
	fineSide = quad.LeafSide >> zoom
)

// A fineBase steps the squares of a fine tree.
type fineBase struct{ diagram *automaton.Diagram }

// A fineSquare is the states of four fine leaves, in reading order.
type fineSquare [fineRow * fineRow]uint8

const fineRow = 2 * fineSide

func (s *fineSquare) fill(store *quad.Store, leaves [4]quad.ID) {
	for i, id := range leaves {
		for y, row := range store.Leaf(id)[0][:fineSide] {
			binary.LittleEndian.PutUint32(s[(i/2*fineSide+y)*fineRow+i%2*fineSide:], row)
		}
	}
}

func (fineBase) seconds(generations int) float64 { return 15e-9 * float64(generations) }

func (b fineBase) step(store *quad.Store, leaves [4]quad.ID, generations int, _ bool, centre quad.Leaf) {
	var squares [3]fineSquare // by generation
	squares[0].fill(store, leaves)
	generations >>= zoom
	for g := range generations {
		// All from the first cell that is still of use to the last are taken as one line.
		first, around := (g+1)*(fineRow+1), [9][]uint8{}
		for i := range around {
			around[i] = squares[g][first+(i/3-1)*fineRow+i%3-1:]
		}
		b.diagram.NextAll(squares[g+1][first:len(fineSquare{})-first], &around)
	}
	for y := range fineSide {
		centre[0][y] = binary.LittleEndian.Uint32(squares[generations][(fineSide/2+y)*fineRow+fineSide/2:])
	}
}

func (b fineBase) centre(store *quad.Store, leaves [4]quad.ID, centre quad.Leaf) {
	b.step(store, leaves, 0, false, centre)
}

// magnify makes a fine tree hold the cells of a plain one. It returns how many plain leaves that took.
func magnify(fine, plain *quad.Tree) (leaves int, err error) {
	defer quad.Catch(&err)
	made := make(quad.Leaf, 1)
	var part func(leaf quad.Leaf, x, y, side int) quad.ID
	part = func(leaf quad.Leaf, x, y, side int) quad.ID {
		if side > fineSide {
			side /= 2
			return fine.Join(quad.KidsOf([4]quad.ID{part(leaf, x, y, side), part(leaf, x+side, y, side), part(leaf, x, y+side, side), part(leaf, x+side, y+side, side)}))
		}
		for row := range fineSide {
			made[0][row] = 0
			for p := range leaf {
				made[0][row] |= leaf[p][y+row] >> x & 0xf * 0x204081 & 0x01010101 << p // a bit to each byte
			}
		}
		return fine.Intern(made)
	}
	root := quad.Fold(plain, func(leaf quad.Leaf) quad.ID {
		leaves++
		return part(leaf, 0, 0, quad.LeafSide)
	}, func(_ int, quarters [4]quad.ID) quad.ID { return fine.Join(quad.KidsOf(quarters)) })
	fine.Root, fine.Level = root, plain.Level+zoom
	return leaves, nil
}

// reduce is the reverse of magnify.
func reduce(plain, fine *quad.Tree) (leaves int, err error) {
	defer quad.Catch(&err)
	whole := *fine
	for whole.Level <= quad.LeafLevel+zoom {
		whole.Expand()
	}
	made, known := make(quad.Leaf, plain.Planes()), map[quad.ID]quad.ID{quad.Empty: quad.Empty}
	var paint func(id quad.ID, x, y, side int)
	paint = func(id quad.ID, x, y, side int) {
		switch {
		case id == quad.Empty:
		case side > fineSide:
			for i, kid := range fine.Node(id).All() {
				paint(kid, x+i%2*side/2, y+i/2*side/2, side/2)
			}
		default:
			for row, states := range fine.Leaf(id)[0][:fineSide] {
				for p := range made {
					made[p][y+row] |= states >> p & 0x01010101 * 0x10204080 >> 28 << x // a bit from each byte
				}
			}
		}
	}
	var visit func(id quad.ID, level int) quad.ID
	visit = func(id quad.ID, level int) quad.ID {
		result, ok := known[id]
		if ok {
			return result
		}
		if level == quad.LeafLevel {
			leaves++
			clear(made)
			paint(id, 0, 0, quad.LeafSide)
			result = plain.Intern(made)
		} else {
			quarters := fine.Node(id).All()
			for i, kid := range quarters {
				quarters[i] = visit(kid, level-1)
			}
			result = plain.Join(quad.KidsOf(quarters))
		}
		known[id] = result
		return result
	}
	root := visit(whole.Root, whole.Level-zoom)
	plain.Root, plain.Level = root, whole.Level-zoom
	return leaves, nil
}

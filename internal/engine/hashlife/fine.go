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

// fill sets a patch to the states of four fine leaves.
func fill(patch *automaton.Patch, store *quad.Store, leaves [4]quad.ID) {
	for half := range 2 {
		west, east := &store.Leaf(leaves[2*half])[0], &store.Leaf(leaves[2*half+1])[0]
		for y := range fineSide {
			binary.LittleEndian.PutUint64(patch[(half*fineSide+y)*automaton.PatchSide:], uint64(west[y])|uint64(east[y])<<32)
		}
	}
}

// insides lists the places of a patch that are at least one cell from its sides, and those that are at least two.
var insides = func() (places [2][]uint8) {
	const side = automaton.PatchSide
	for place := range uint8(side * side) {
		x, y := place%side, place/side
		for margin := range min(x, y, side-1-x, side-1-y, 2) {
			places[margin] = append(places[margin], place)
		}
	}
	return places
}()

func (fineBase) seconds(generations int) float64 { return 15e-9 * float64(generations) }

func (b fineBase) step(store *quad.Store, leaves [4]quad.ID, generations int, _ bool, centre quad.Leaf) {
	var patches [3]automaton.Patch // by generation
	fill(&patches[0], store, leaves)
	generations >>= zoom
	for g := range generations {
		b.diagram.NextAt(&patches[g+1], &patches[g], insides[g])
	}
	for y := range fineSide {
		centre[0][y] = binary.LittleEndian.Uint32(patches[generations][(fineSide/2+y)*automaton.PatchSide+fineSide/2:])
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

// A reducer remembers the plain squares of fine ones, so that after a step it goes through those alone that have changed.
type reducer struct {
	known    map[quad.ID]quad.ID
	editions [2]quad.Edition // of the two stores
}

// mostRemembered bounds what a reducer keeps from one step to the next, since that memory is outside the budget.
const mostRemembered = 1 << 17

// reduce is the reverse of magnify.
func (r *reducer) reduce(plain, fine *quad.Tree) (leaves int, err error) {
	defer quad.Catch(&err)
	whole := *fine
	for whole.Level <= quad.LeafLevel+zoom {
		whole.Expand()
	}
	if editions := [2]quad.Edition{plain.Edition(), fine.Edition()}; editions != r.editions || len(r.known) > mostRemembered {
		r.known, r.editions = map[quad.ID]quad.ID{quad.Empty: quad.Empty}, editions
	}
	made, known := make(quad.Leaf, plain.Planes()), r.known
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

package hashlife

import (
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
)

// Streams. A pattern that constructs itself sends long streams of gliders past each other, in opposite directions. Each
// stream alone repeats, as it only moves. Together they never do, since every part of one meets every part of the other.
//
// Adam P. Goucher's StreamLife mends that by holding a square as a pair of layers: the ships that go south, and all the
// rest. Where each layer only moves, and on lanes of its own, the two cannot meet, and each has its plain result. Other
// pairs go through the usual two rounds, both layers at once. At the base the layers are stepped together, and the cells
// are sorted into layers anew.
//
// It is exact however the cells are sorted, since layers are stepped apart only with proof: see [worker.course]. The
// sorting decides the speed alone. Each step starts with all cells in one layer and ends by merging the two, so nothing
// outside a step knows of layers.

// The questions about squares whose answers the store remembers.
const (
	pairQuestion    = quad.FirstFreeQuestion + iota // the results of two layers, as another such pair
	trafficQuestion                                 // see [worker.traffic]
	courseQuestion                                  // and one more for each further heading: see [worker.course]
)

// mergeLevel is that of the squares in which machinery runs as one layer, which costs a third as much as a pair.
const mergeLevel = 9

const findingSeconds = 1.5e-6 // the work of finding the ships in a base square

// resolveLayers is [worker.resolve] for two lists in one: first some squares, and then the southward layer of each.
func (w *worker) resolveLayers(layers, results []quad.ID, t task) {
	n, height := len(layers)/2, w.stack.mark
	pairs, pairResults := w.stack.push(n), w.stack.push(n)
	w.pair(layers, pairs)
	t.paired = true
	w.resolve(pairs, pairResults, t)
	w.unpair(pairResults, results)
	w.stack.mark = height
}

// pair makes the pairs of layers, which are listed as [worker.resolveLayers] takes them.
func (w *worker) pair(layers, pairs []quad.ID) {
	for at := 0; at < len(pairs); at += quad.Group {
		kids := w.kids[:min(quad.Group, len(pairs)-at)]
		for i := range kids {
			kids[i] = pairQuestion.About(layers[at+i], layers[len(pairs)+at+i])
		}
		w.hand.JoinAll(kids, pairs[at:])
	}
}

// unpair is the reverse of [worker.pair].
func (w *worker) unpair(pairs, layers []quad.ID) {
	w.store.Fetch(pairs)
	for i, pair := range pairs {
		layers[i], layers[len(pairs)+i] = w.layersOf(pair)
	}
}

func (w *worker) layersOf(pair quad.ID) (rest, south quad.ID) {
	both := w.store.Node(pair).North
	return both.West(), both.East()
}

// computePairs works out and remembers the results of some pairs.
func (w *worker) computePairs(pairs []quad.ID, t task) {
	n, height := len(pairs), w.stack.mark
	apart, machines, mixed := w.stack.push(n)[:0], w.stack.push(n)[:0], w.stack.push(n)[:0]
	for _, pair := range pairs {
		switch rest, south := w.layersOf(pair); {
		case t.level == mergeLevel && w.traffic(w.hand.Combine(field.Set, rest, south), t.level) == notShips:
			machines = append(machines, pair)
		case w.areApart(rest, south, t.level):
			apart = append(apart, pair)
			if rest != quad.Empty && south != quad.Empty {
				w.tally.parted++
			}
		default:
			mixed = append(mixed, pair)
		}
	}
	w.tally.pairs += n

	plain := task{level: t.level, how: t.how}
	w.stepPairs(apart, t, func(layers, results []quad.ID) { w.resolve(layers, results, plain) })
	w.stepPairs(machines, t, func(layers, results []quad.ID) {
		merged := layers[:len(machines)]
		for i, south := range layers[len(machines):] {
			merged[i] = w.hand.Combine(field.Set, merged[i], south)
		}
		w.resolve(merged, results, plain)
	})
	w.stepPairs(mixed, t, func(layers, results []quad.ID) {
		if t.level > baseLevel {
			w.descend(layers, results, plain, (*worker).resolveLayers)
			return
		}
		for i, south := range layers[len(mixed):] {
			results[i], results[len(mixed)+i] = w.stepAndSort(w.hand.Combine(field.Set, layers[i], south), t.how)
		}
	})
	w.work += float64(n) * nodeSeconds
	w.stack.mark = height
}

// stepPairs remembers the results of some pairs, which step works out from their layers.
func (w *worker) stepPairs(pairs []quad.ID, t task, step func(layers, results []quad.ID)) {
	if len(pairs) == 0 {
		return
	}
	layers, results, pairResults := w.stack.push(2*len(pairs)), w.stack.push(2*len(pairs)), w.stack.push(len(pairs))
	w.unpair(pairs, layers)
	step(layers, results)
	w.pair(results, pairResults)
	w.store.Remember(pairs, pairResults, w.tagFor(t.how))
}

// stepAndSort returns the result of a base square as two layers.
func (w *worker) stepAndSort(square quad.ID, how round) (rest, south quad.ID) {
	f, generations := w.ships, w.generationsAtBase(how)
	f.lookAt(w.store, square)
	var ships sheet
	for h := range w.axes.all() {
		f.addShips(&ships, h)
	}
	f.advance(&ships, generations)
	f.advance(&f.cells, generations)
	restLeaf, southLeaf := w.leaf(0), w.leaf(1)
	for y := range quad.LeafSide {
		all, moving := uint32(f.cells[inset+y]>>inset), uint32(ships[inset+y]>>inset)
		restLeaf[0][y], southLeaf[0][y] = all&^moving, all&moving
	}
	w.work += findingSeconds + 2*w.base.seconds(generations)
	return w.hand.Intern(restLeaf), w.hand.Intern(southLeaf)
}

// areApart reports whether two layers of a square hold only ships, which go opposite ways and cannot meet.
func (w *worker) areApart(rest, south quad.ID, level int) bool {
	for h := range w.axes.all() {
		one := w.course(rest, level, h.opposite())
		if one == offCourse {
			continue
		}
		other := w.course(south, level, h)
		if other == offCourse {
			continue
		}
		var shared uint32
		for i, row := range w.store.Leaf(one)[0] {
			shared |= row & w.store.Leaf(other)[0][i]
		}
		if shared == 0 {
			return true
		}
	}
	return false
}

var offCourse = quad.Constant(0)

// course returns the leaf of the lanes that a square uses, if all its cells move on heading h, or else offCourse.
//
// It tests each base square in it, those that straddle others too. If they all only move for one period, so does the
// whole square as far as it fixes its own future, and therefore it does so in each further period as well. Whatever lives
// in it, or has a live neighbour, stays on those lanes. Two layers with no lane in common have no neighbourhood in common.
func (w *worker) course(square quad.ID, level int, h heading) quad.ID {
	return w.hand.Answer(courseQuestion+quad.Question(h), square, quad.Empty, func() quad.ID {
		var used lanes
		w.work += 2 * nodeSeconds
		if level == baseLevel {
			w.work += findingSeconds
			w.ships.lookAt(w.store, square)
			if w.ships.misfits(new(sheet), h) {
				return offCourse
			}
			w.ships.addLanes(&used, h)
			return w.hand.Intern(quad.Leaf{quad.Plane(used)})
		}
		w.check()
		quarters := w.store.Node(square).All()
		for _, quarter := range quarters { // most squares fail here, before any that straddle have to be made
			if w.course(quarter, level-1, h) == offCourse {
				return offCourse
			}
		}
		var nine [9]quad.ID
		w.overlapping([]quad.ID{square}, nine[:])
		pitch := 1 << min(level-2, 20) // between the nine; the lanes repeat long before 2^20
		for i, part := range nine {
			course := w.course(part, level-1, h)
			if course == offCourse {
				return offCourse
			}
			if course != quad.Empty {
				used.addMoved(&w.store.Leaf(course)[0], h.lane(i%3, i/3)*pitch)
			}
		}
		return w.hand.Intern(quad.Leaf{quad.Plane(used)})
	})
}

// traffic returns the headings of the ships in a square, or notShips if it holds anything else too. It is no proof: it
// overlooks the cells along the sides of each base square.
func (w *worker) traffic(square quad.ID, level int) headings {
	if square == quad.Empty {
		return 0
	}
	return headings(quad.Number(w.hand.Answer(trafficQuestion, square, quad.Empty, func() quad.ID {
		if level == baseLevel {
			w.work += findingSeconds
			w.ships.lookAt(w.store, square)
			return quad.Constant(uint(w.ships.traffic()))
		}
		w.check()
		w.work += nodeSeconds / 2
		var found headings
		for _, quarter := range w.store.Node(square).All() {
			found |= w.traffic(quarter, level-1)
			if found >= notShips {
				return quad.Constant(uint(notShips))
			}
		}
		return quad.Constant(uint(found))
	})))
}

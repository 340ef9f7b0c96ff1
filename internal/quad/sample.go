package quad

import "math/rand/v2"

// Sample returns what [Tree.Leaves] does, and the leaves of some squares of 64×64 cells. Each leaf of the pattern is as
// likely as any other to be in one.
func (t *Tree) Sample(count int, random *rand.Rand) (expanded, distinct float64, squares [][4]ID) {
	leaves := folder(t.Store,
		func(Leaf) float64 { distinct++; return 1 },
		func(_ int, q [4]float64) float64 { return min(q[0]+q[1]+q[2]+q[3], 1e300) })
	expanded = leaves(t.Root, t.Level)
	for len(squares) < count && t.Root != Empty {
		id := t.Root
		for level := t.Level - 1; level > LeafLevel; level-- {
			var sum float64
			for _, kid := range t.Node(id).All() {
				weight := leaves(kid, level)
				sum += weight
				if random.Float64()*sum < weight {
					id = kid
				}
			}
		}
		squares = append(squares, t.Node(id).All())
	}
	return expanded, distinct, squares
}
